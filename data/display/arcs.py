"""A dependency tree: words in a row, with arcs above them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..types.sentence import Sentence, Span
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


class _WordFacts(NamedTuple):
    """What is compared of a word between two analyses. Words are known by their characters."""

    span: Span
    tag: tuple[Span, str]
    arc: tuple[Span, Span | None, str]  # with the head, if that is known


def _facts(sentence: Sentence) -> list[_WordFacts]:
    if sentence.words is None:
        return []
    spans = character_spans(sentence.words)
    blank = ("",) * len(sentence)
    tags = sentence.upos or sentence.xpos or blank
    nodes = [(0, 0), *spans]  # the root has no characters
    heads = [nodes[head] for head in sentence.heads] if sentence.heads else [None] * len(spans)
    rows = zip(spans, tags, heads, sentence.relations or blank, strict=True)
    return [_WordFacts(span, (span, tag), (span, head, label)) for span, tag, head, label in rows]


def _levels(heads: Sequence[int]) -> list[int]:
    """Each arc stands above the shorter ones that it shares a gap with; the root's above all."""
    levels = [0] * len(heads)
    over_gap = [0] * len(heads)
    for word in sorted(range(len(heads)), key=lambda word: abs(heads[word] - 1 - word)):
        if heads[word]:
            low, high = sorted((word, heads[word] - 1))
            levels[word] = 1 + max(over_gap[low:high])
            over_gap[low:high] = [levels[word]] * (high - low)
    return [level or max(levels) + 1 for level in levels]


def draw_sentence(sentence: Sentence, other: Sentence | None) -> Canvas:
    canvas = Canvas()
    if not sentence.words:
        canvas.text(
            text_width(sentence.surface, WORD_SIZE) / 2, WORD_SIZE, sentence.surface, WORD_SIZE
        )
        return canvas
    blank = ("",) * len(sentence)
    words = sentence.words
    tags = sentence.upos or sentence.xpos or blank
    heads = sentence.heads or ()
    relations = sentence.relations or blank
    shared = {fact for facts in _facts(other or sentence) for fact in facts}
    widths = [
        max(text_width(word, WORD_SIZE), text_width(tag, LABEL_SIZE), 28)
        for word, tag in zip(words, tags, strict=True)
    ]
    xs = centres(widths, 14)
    levels = _levels(heads)
    for word, head in enumerate(heads):  # leave each arc room for its label
        low, high = sorted((word, head - 1))
        lacking = text_width(relations[word], LABEL_SIZE) + 14 - (xs[high] - xs[low])
        if head and lacking > 0:
            xs[high:] = [x + lacking for x in xs[high:]]
    floor = _LEVEL * max(levels, default=0) + (14 if heads else 0)
    for word, (span, tag, arc) in enumerate(_facts(sentence)):
        x = xs[word]
        canvas.text(x, floor + 20, words[word], WORD_SIZE, INK if span in shared else WRONG)
        canvas.text(x, floor + 38, tags[word], colour=FAINT if tag in shared else WRONG)
        if heads:
            colour = LINE if arc in shared else WRONG
            top = floor - _LEVEL * levels[word]
            start = x
            if head := heads[word]:
                start = xs[head - 1] + max(2, 11 - 2 * levels[word]) * (1 if word >= head else -1)
            canvas.line(
                [(start, floor if head else top), (start, top), (x, top), (x, floor)], colour
            )
            canvas.line([(x - 3, floor - 6), (x, floor), (x + 3, floor - 6)], colour, solid=True)
            canvas.text((start + x) / 2, top - 4, relations[word], colour=colour)
    return canvas
