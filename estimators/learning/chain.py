"""A linear chain over template features, for the segmenter and the tagger.

Its weights are 2**bits hashed slots, room for the last slot's labels, and then the transitions.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import kernel
from ...features.templates.kernel import (
    PADDING,
    Encoded,
    Hashes,
    Parts,
    Plan,
    feature_slots,
    label_scores,
)
from .online import Learner, drop_values, labelled_slots, mistake_cost, update
from .viterbi import Scores, viterbi

Labels = NDArray[np.int32]


class Limits(NamedTuple):
    """Which labels are ruled out. Each array adds 0 or minus infinity to a score."""

    transitions: Scores  # [label before or start, label]
    choices: Scores  # [choice, label]
    chosen: Labels  # each item's row of `choices`


def barring(allowed: NDArray[np.bool_]) -> Scores:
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
def transition_scores(weights: NDArray[np.number], barred: Scores) -> Scores:
    scores = np.empty(barred.shape, np.float32)
    flat, stored = scores.reshape(-1), weights[len(weights) - barred.size :]
    for cell, penalty in enumerate(barred.reshape(-1)):
        flat[cell] = penalty + np.float32(stored[cell])
    return scores


@kernel
def emission_scores(
    weights: NDArray[np.number], slots: Hashes, limits: Limits, first: int
) -> Scores:
    scores = label_scores(weights, slots, limits.choices.shape[1])
    for item in range(len(scores)):
        choice = limits.chosen[first + item]
        for label in range(scores.shape[1]):
            scores[item, label] += limits.choices[choice, label]
    return scores


@kernel
def predict_chain(
    plan: Plan, weights: NDArray[np.number], batch: Encoded, limits: Limits
) -> Labels:
    """The best labels of every sentence, end to end."""
    labels = np.empty(len(limits.chosen), np.int32)
    transitions = transition_scores(weights, limits.transitions)
    for sentence in range(len(batch.bounds) - 1):
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first = batch.bounds[sentence] - PADDING * sentence
        slots = feature_slots(plan, words, positions(len(words) - PADDING))
        for item, label in enumerate(
            viterbi(emission_scores(weights, slots, limits, first), transitions)
        ):
            labels[first + item] = label
    return labels


@kernel
def path_slots(slots: Hashes, path: Labels, other: Labels, labels: int, size: int) -> Hashes:
    """The slots of a path's features and transitions, wherever it differs from the other."""
    emitted = labelled_slots(slots, path, other)
    found, filled = np.empty(len(emitted) + len(path), np.uint32), len(emitted)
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
    order: NDArray[np.int64],
    learner: Learner,
    plan: Plan,
    batch: Encoded,
    limits: Limits,
    gold: Labels,
) -> None:
    labels, size, cost = limits.choices.shape[1], len(learner.weights), mistake_cost(learner)
    for sentence in order:
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first, count = batch.bounds[sentence] - PADDING * sentence, len(words) - PADDING
        slots = feature_slots(plan, drop_values(learner, words), positions(count))
        right = gold[first : first + count]
        scores = emission_scores(learner.weights, slots, limits, first)
        for item in range(count):
            scores[item, right[item]] -= cost
        path = viterbi(scores, transition_scores(learner.weights, limits.transitions))
        mistakes = 0.0
        for item in range(count):
            mistakes += path[item] != right[item]
        good = path_slots(slots, right, path, labels, size)
        update(learner, good, path_slots(slots, path, right, labels, size), mistakes)
