"""A dependency tree: words in a row, with arcs above them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..types.confidence import confidences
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
_SURE = 0.9  # an arc with less confidence is drawn faintly
_FAINTEST = 0.25


class _WordFacts(NamedTuple):
    """What is compared of a word between two analyses. Words are known by their characters."""

    span: Span
    tag: str
    head: Span | str
    label: str


def _facts(sentence: Sentence) -> list[_WordFacts]:
    if sentence.words is None:
        return []
    spans = character_spans(sentence.words)
    blank = ("",) * len(sentence)
    tags = sentence.upos or sentence.xpos or blank
    nodes = [(0, 0), *spans]  # the root has no characters
    heads = ["_" if head is None else nodes[head] for head in sentence.heads or ()] or blank
    return list(map(_WordFacts, spans, tags, heads, sentence.relations or blank, strict=True))


def _agree(one: object, other: object) -> bool:
    """What either analysis leaves open is no difference."""
    return one == other or "_" in (one, other)


def _levels(heads: Sequence[int | None]) -> list[int]:
    """Each arc stands above the shorter ones that it shares a gap with; the root's above all."""
    levels = [0] * len(heads)
    over_gap = [0] * len(heads)
    arcs = [(word, head - 1) for word, head in enumerate(heads) if head]
    for word, head in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        low, high = sorted((word, head))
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
    sure = confidences(sentence, "heads") or [None] * len(words)
    own = _facts(sentence)
    others = {facts.span: facts for facts in _facts(other or sentence)}
    widths = [
        max(text_width(word, WORD_SIZE), text_width(tag, LABEL_SIZE), 28)
        for word, tag in zip(words, tags, strict=True)
    ]
    xs = centres(widths, 14)
    levels = _levels(heads)
    for word, head in enumerate(heads):  # leave each arc room for its label
        if head:
            low, high = sorted((word, head - 1))
            lacking = text_width(relations[word], LABEL_SIZE) + 14 - (xs[high] - xs[low])
            if lacking > 0:
                xs[high:] = [x + lacking for x in xs[high:]]
    floor = _LEVEL * max(levels, default=0) + (14 if heads else 0)
    for word, facts in enumerate(own):
        x = xs[word]
        match = others.get(facts.span)
        same_tag = match and _agree(facts.tag, match.tag)
        same_arc = match and _agree(facts.head, match.head) and _agree(facts.label, match.label)
        canvas.text(x, floor + 20, words[word], WORD_SIZE, INK if match else WRONG)
        canvas.text(x, floor + 38, tags[word], colour=FAINT if same_tag else WRONG)
        if heads and heads[word] is not None:
            colour = LINE if same_arc else WRONG
            top = floor - _LEVEL * levels[word]
            start = x
            if head := heads[word]:
                start = xs[head - 1] + max(2, 11 - 2 * levels[word]) * (1 if word >= head else -1)
            with canvas.faded(_opacity(sure[word])):
                canvas.line(
                    [(start, floor if head else top), (start, top), (x, top), (x, floor)], colour
                )
                canvas.line(
                    [(x - 3, floor - 6), (x, floor), (x + 3, floor - 6)], colour, solid=True
                )
                canvas.text((start + x) / 2, top - 4, relations[word], colour=colour)
    return canvas


def _opacity(confidence: float | None) -> float:
    return 1 if confidence is None else max(confidence / _SURE, _FAINTEST)
