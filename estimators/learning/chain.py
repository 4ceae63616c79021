"""A linear chain over template features, for the segmenter and the tagger.

Its weights are 2**bits hashed slots, room for the last slot's labels, and then the transitions.
"""

from typing import NamedTuple

import numpy as np

from ...features.jit import kernel
from ...features.templates.kernel import (
    Encoded,
    Hashes,
    Parts,
    Plan,
    feature_slots,
    label_scores,
)
from ...features.types import Bools, Ints, Order, Scores, WeightTable
from .online import Learner, drop_values, hamming_loss, labelled_slots, mistake_cost, update
from .viterbi import viterbi


class ChainMasks(NamedTuple):
    """Which labels are ruled out. See `log_mask`."""

    transitions: Scores  # [label before or start, label]
    choices: Scores  # [choice, label]
    chosen: Ints  # each item's row of `choices`


def log_mask(allowed: Bools) -> Scores:
    """What to add to scores so that only the allowed choices can win: 0 or minus infinity."""
    return np.where(allowed, np.float32(0), np.float32(-np.inf))


def table_size(bits: int, labels: int) -> int:
    return 2**bits + labels + (labels + 1) * labels


@kernel
def positions(count: int) -> Parts:
    parts = np.empty((1, count), np.int32)
    for item in range(count):
        parts[0, item] = item + 1
    return parts


@kernel
def transition_scores(weights: WeightTable, mask: Scores) -> Scores:
    scores = np.empty(mask.shape, np.float32)
    flat = scores.reshape(-1)
    stored = weights[len(weights) - mask.size :]
    for cell, penalty in enumerate(mask.reshape(-1)):
        flat[cell] = penalty + np.float32(stored[cell])
    return scores


@kernel
def emission_scores(weights: WeightTable, slots: Hashes, masks: ChainMasks, first: int) -> Scores:
    scores = label_scores(weights, slots, masks.choices.shape[1])
    for item in range(len(scores)):
        choice = masks.chosen[first + item]
        for label in range(scores.shape[1]):
            scores[item, label] += masks.choices[choice, label]
    return scores


@kernel
def predict_chain(plan: Plan, weights: WeightTable, batch: Encoded, masks: ChainMasks) -> Ints:
    """The best labels of every sentence, end to end."""
    labels = np.empty(len(masks.chosen), np.int32)
    transitions = transition_scores(weights, masks.transitions)
    for sentence in range(batch.n_sentences()):
        span = batch.span(sentence)
        slots = feature_slots(plan, batch.sentence(sentence), positions(span.stop - span.start))
        path = viterbi(emission_scores(weights, slots, masks, span.start), transitions)
        for item, label in enumerate(path):
            labels[span.start + item] = label
    return labels


@kernel
def path_slots(slots: Hashes, path: Ints, other: Ints, labels: int, size: int) -> Hashes:
    """The slots of a path's features and transitions, wherever it differs from the other."""
    emitted = labelled_slots(slots, path, other)
    found = np.empty(len(emitted) + len(path), np.uint32)
    filled = len(emitted)
    for index in range(filled):
        found[index] = emitted[index]
    for item in range(len(path)):
        if path[item] != other[item] or (item and path[item - 1] != other[item - 1]):
            before = path[item - 1] if item else labels
            found[filled] = size - (labels + 1 - before) * labels + path[item]
            filled += 1
    return found[:filled]


@kernel
def train_chain(
    order: Order,
    learner: Learner,
    plan: Plan,
    batch: Encoded,
    masks: ChainMasks,
    gold: Ints,
) -> None:
    labels = masks.choices.shape[1]
    size = len(learner.weights)
    cost = mistake_cost(learner)
    for sentence in order:
        span = batch.span(sentence)
        right = gold[span]
        words = drop_values(learner, batch.sentence(sentence))
        slots = feature_slots(plan, words, positions(len(right)))
        scores = emission_scores(learner.weights, slots, masks, span.start)
        for item in range(len(right)):
            scores[item, right[item]] -= cost
        path = viterbi(scores, transition_scores(learner.weights, masks.transitions))
        good = path_slots(slots, right, path, labels, size)
        bad = path_slots(slots, path, right, labels, size)
        update(learner, good, bad, hamming_loss(right, path))
