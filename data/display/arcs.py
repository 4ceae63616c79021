"""A dependency tree: words in a row, with arcs above them."""

from typing import Any

from ..types.sentence import Sentence
from .canvas import (
    FAINT,
    INK,
    LABEL_SIZE,
    LINE,
    WORD_SIZE,
    WRONG,
    Canvas,
    centres,
    character_spans,
    text_width,
)

_LEVEL = 22


def _facts(sentence: Sentence) -> list[tuple[Any, ...]]:
    """For each word: its span, that with its tag, and that with its arc."""
    spans, blank = character_spans(sentence.words or ()), ("",) * len(sentence)
    heads = [head and spans[head - 1] for head in sentence.heads or ()] or blank
    rows = zip(
        spans,
        sentence.upos or sentence.xpos or blank,
        heads,
        sentence.relations or blank,
        strict=True,
    )
    return [(span, (span, tag), (span, head, relation)) for span, tag, head, relation in rows]


def _levels(heads: Any) -> list[int]:
    """Each arc stands above the shorter ones that it shares a gap with; the root's above all."""
    levels, over_gap = [0] * len(heads), [0] * len(heads)
    for word in sorted(range(len(heads)), key=lambda word: abs(heads[word] - 1 - word)):
        if heads[word]:
            low, high = sorted((word, heads[word] - 1))
            levels[word] = 1 + max(over_gap[low:high])
            over_gap[low:high] = [levels[word]] * (high - low)
    return [level or max(levels) + 1 for level in levels]


def draw_sentence(sentence: Sentence, other: Sentence | None) -> Canvas:
    canvas, blank = Canvas(), ("",) * len(sentence)
    if not sentence.words:
        canvas.text(
            text_width(sentence.surface, WORD_SIZE) / 2, WORD_SIZE, sentence.surface, WORD_SIZE
        )
        return canvas
    words, tags = sentence.words, sentence.upos or sentence.xpos or blank
    heads, relations = sentence.heads or (), sentence.relations or blank
    shared = {fact for facts in _facts(other or sentence) for fact in facts}
    widths = [
        max(text_width(word, WORD_SIZE), text_width(tag, LABEL_SIZE), 28)
        for word, tag in zip(words, tags, strict=True)
    ]
    xs, levels = centres(widths, 14), _levels(heads)
    for word, head in enumerate(heads):  # leave each arc room for its label
        low, high = sorted((word, head - 1))
        lacking = text_width(relations[word], LABEL_SIZE) + 14 - (xs[high] - xs[low])
        if head and lacking > 0:
            xs[high:] = [x + lacking for x in xs[high:]]
    floor = _LEVEL * max(levels, default=0) + 14 * bool(heads)
    for word, (span, tag, arc) in enumerate(_facts(sentence)):
        x = xs[word]
        canvas.text(x, floor + 20, words[word], WORD_SIZE, INK if span in shared else WRONG)
        canvas.text(x, floor + 38, tags[word], colour=FAINT if tag in shared else WRONG)
        if heads:
            colour, top = LINE if arc in shared else WRONG, floor - _LEVEL * levels[word]
            start = x
            if head := heads[word]:
                start = xs[head - 1] + max(2, 11 - 2 * levels[word]) * (1 if word >= head else -1)
            canvas.line(
                [(start, floor if head else top), (start, top), (x, top), (x, floor)], colour
            )
            canvas.line([(x - 3, floor - 6), (x, floor), (x + 3, floor - 6)], colour)
            canvas.text((start + x) / 2, top - 4, relations[word], colour=colour)
    return canvas
