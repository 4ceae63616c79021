"""A semi-Markov CRF (Sarawagi and Cohen 2004) that finds the boundaries of a target's roles.

A span scores its own features, and those of its words under their places B, I, E or S. A word
outside every span scores 0. Positions count from 1, and a span includes its `last` word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import inner, kernel
from ...features.templates.kernel import (
    PADDING,
    Encoded,
    Hashes,
    Parts,
    Plan,
    feature_slots,
    label_scores,
    part_scores,
)
from ..learning.logspace import log_add
from ..learning.online import Learner
from ..learning.spans import BEGIN, END, INSIDE, SINGLE
from .likelihood import KEPT, Flags, ascend, drop_templates

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

SPAN_ROLES = ("target", "first", "last", "head", "near", "far", "before", "after")
SPAN_MEASURES = ("size", "roots", "strays")
TARGET, FIRST, LAST, HEAD, NEAR, FAR, BEFORE, AFTER, SIZE, ROOTS, STRAYS = range(11)
PART_ROWS = 11
PLACE_COUNT = 4
LONGEST_ROLE = 60  # words
_CUTOFF = 20.0  # a probability that is e**20 times smaller than a sum is not worth adding
_SIZES = np.array([0, 1, 2, 3, 4, 5, 5, 7, 7, 7] + [10] * 5 + [15] * 10 + [25])


class Batch(NamedTuple):
    """Encoded windows. `parents` runs through them all; it and `targets` count from 0."""

    words: Encoded
    targets: Ints
    parents: Ints


@inner
def _describe(parents: Ints, target: int, first: int, last: int, part: Ints) -> None:
    """`head` is the last word whose parent is outside, `roots` counts such words, and `strays`
    the words outside whose parent is inside."""
    head, roots, strays = last, 0, 0
    for word in range(1, len(parents) + 1):
        inside, below = first <= word <= last, first <= parents[word - 1] + 1 <= last
        strays += below and not inside
        if inside and not below:
            roots += 1
            head = word
    part[TARGET], part[FIRST], part[LAST], part[HEAD] = target, first, last, head
    part[NEAR], part[FAR] = (last, first) if last < target else (first, last)
    part[BEFORE], part[AFTER] = first - 1, last + 1
    part[SIZE] = _SIZES[min(last - first + 1, len(_SIZES) - 1)]
    part[ROOTS], part[STRAYS] = min(roots, 4), min(strays, 3)


@kernel
def span_parts(batch: Batch, window: int, spans: Ints) -> Parts:
    """The parts of these (first, last) rows."""
    start = batch.words.bounds[window] - PADDING * window
    parents = batch.parents[start : batch.words.bounds[window + 1] - PADDING * (window + 1)]
    parts = np.empty((PART_ROWS, len(spans)), np.int32)
    for span in range(len(spans)):
        _describe(
            parents, batch.targets[window] + 1, spans[span, 0], spans[span, 1], parts[:, span]
        )
    return parts


@kernel
def word_parts(count: int, target: int) -> Parts:
    parts = np.empty((2, count), np.int32)
    for word in range(count):
        parts[0, word], parts[1, word] = target + 1, word + 1
    return parts


@kernel
def candidates(count: int, target: int) -> Ints:
    """Rows of (first, last), in order, for each span that lacks the target."""
    spans, filled = np.empty((count * min(count, LONGEST_ROLE), 2), np.int32), 0
    for first in range(1, count + 1):
        for last in range(first, min(first + LONGEST_ROLE, count + 1)):
            if last == target + 1:
                break
            spans[filled, 0], spans[filled, 1] = first, last
            filled += 1
    return spans[:filled]


@kernel
def span_marginals(spans: Ints, scores: Floats, count: int) -> Floats:
    """Each span's probability, over all sets of spans that do not overlap.

    α[j] = α[j − 1] + Σ over spans (i, j) of α[i − 1] · exp(score), and β likewise from the right.
    """
    forward, backward = np.full(count + 1, -1e30), np.full(count + 2, -1e30)
    forward[0], backward[count + 1], span = 0.0, 0.0, 0
    for word in range(1, count + 1):
        forward[word] = log_add(forward[word], forward[word - 1], _CUTOFF)
        while span < len(spans) and spans[span, 0] == word:
            last = spans[span, 1]
            forward[last] = log_add(forward[last], forward[word - 1] + scores[span], _CUTOFF)
            span += 1
    marginals = np.empty(len(spans))
    for word in range(count, 0, -1):
        backward[word] = backward[word + 1]
        while span and spans[span - 1, 0] == word:
            span -= 1
            onward = scores[span] + backward[spans[span, 1] + 1]
            backward[word] = log_add(backward[word], onward, _CUTOFF)
            marginals[span] = np.exp(forward[word - 1] + onward - forward[count])
    return marginals


@kernel
def _infer(
    word_plan: Plan,
    span_plan: Plan,
    weights: NDArray[np.number],
    scale: float,
    batch: Batch,
    window: int,
) -> tuple[Ints, Floats, Hashes, Hashes]:
    """One window's candidates and their probabilities, with the slots of its words and spans."""
    words = batch.words.values[batch.words.bounds[window] : batch.words.bounds[window + 1]]
    count, target = len(words) - PADDING, np.int64(batch.targets[window])
    spans = candidates(count, target)
    word_slots = feature_slots(word_plan, words, word_parts(count, target))
    span_slots = feature_slots(span_plan, words, span_parts(batch, window, spans))
    placed, own = (
        label_scores(weights, word_slots, np.int64(PLACE_COUNT)),
        part_scores(weights, span_slots),
    )
    scores, opened = np.empty(len(spans)), 0.0
    for span in range(len(spans)):
        first, last = spans[span, 0] - 1, spans[span, 1] - 1
        if first == last:
            scores[span], opened = placed[last, SINGLE], placed[last, BEGIN]
        else:
            scores[span], opened = opened + placed[last, END], opened + placed[last, INSIDE]
        scores[span] = scale * (scores[span] + own[span])
    return spans, span_marginals(spans, scores, count), word_slots, span_slots


@kernel
def likely_spans(
    word_plan: Plan,
    span_plan: Plan,
    weights: NDArray[np.number],
    scale: float,
    batch: Batch,
    least: float,
) -> tuple[Ints, Floats]:
    """Rows of (window, first, last) for the spans over a probability, and their probabilities."""
    room = int(len(batch.parents) / least) + 1  # those that start at one word sum to at most 1
    found, chances, filled = np.empty((room, 3), np.int32), np.empty(room), 0
    for window in range(len(batch.targets)):
        spans, marginals, _, _ = _infer(word_plan, span_plan, weights, scale, batch, window)
        for span in range(len(spans)):
            if marginals[span] > least and filled < room:
                found[filled, 0], chances[filled] = window, marginals[span]
                found[filled, 1], found[filled, 2] = spans[span, 0], spans[span, 1]
                filled += 1
    return found[:filled], chances[:filled]


@kernel
def train_spans(
    order: NDArray[np.int64],
    kept: Flags,
    learner: Learner,
    word_plan: Plan,
    span_plan: Plan,
    batch: Batch,
    gold: Ints,
) -> None:
    """`gold` has, for each word that starts a role, the role's last word, and otherwise 0."""
    for turn, window in enumerate(order):
        spans, marginals, word_slots, span_slots = _infer(
            drop_templates(word_plan, kept[turn]),
            drop_templates(span_plan, kept[turn, len(word_plan.templates) :]),
            learner.weights,
            1 / KEPT,
            batch,
            window,
        )
        start = batch.words.bounds[window] - PADDING * window
        of_spans, of_words = np.empty((len(spans), 1)), np.zeros((word_slots.shape[1], PLACE_COUNT))
        longer = 0.0  # the gradient of the longer spans with the same first word
        for span in range(len(spans) - 1, -1, -1):
            first, last = spans[span, 0] - 1, spans[span, 1] - 1
            of_spans[span, 0] = gradient = (gold[start + first] == last + 1) - marginals[span]
            of_words[last, SINGLE if first == last else END] += gradient
            of_words[last, BEGIN if first == last else INSIDE] += longer
            longer = 0.0 if first == last else longer + gradient
        ascend(learner, span_slots, of_spans)
        ascend(learner, word_slots, of_words)
        learner.clock[0] += 1
