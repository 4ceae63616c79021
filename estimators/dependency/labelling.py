"""Name each arc of a finished tree."""

import numpy as np
from numpy.typing import NDArray

from ...features.jit import inner, kernel
from ...features.templates.kernel import PADDING, Encoded, Plan, feature_slots, label_scores
from ...features.templates.language import PartKind
from ..learning.online import Learner, drop_values, labelled_slots, mistake_cost, update
from ..learning.viterbi import Scores
from .graph import Ints
from .trees import ARC_ROLES, tree_parts

LABEL_KIND = PartKind("label", ARC_ROLES, prefixed=True, salt="label")


@inner
def _choose(scores: Scores, heads: Ints, barred: Scores, labels: Ints) -> None:
    """`barred` has a row for arcs from the root, and one for the others."""
    for word in range(len(heads)):
        best, top, row = 0, -np.inf, barred[min(heads[word], 1)]
        for label in range(len(row)):
            if scores[word, label] + row[label] > top:
                best, top = label, scores[word, label] + row[label]
        labels[word] = best


@kernel
def predict_labels(
    plan: Plan, weights: NDArray[np.number], batch: Encoded, heads: Ints, barred: Scores
) -> Ints:
    labels = np.empty(len(heads), np.int32)
    for sentence in range(len(batch.bounds) - 1):
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first = batch.bounds[sentence] - PADDING * sentence
        tree = heads[first : first + len(words) - PADDING]
        slots = feature_slots(plan, words, tree_parts(tree))
        _choose(label_scores(weights, slots, barred.shape[1]), tree, barred, labels[first:])
    return labels


@kernel
def train_labels(
    order: NDArray[np.int64],
    learner: Learner,
    plan: Plan,
    batch: Encoded,
    heads: Ints,
    gold: Ints,
    barred: Scores,
) -> None:
    for sentence in order:
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first, count = batch.bounds[sentence] - PADDING * sentence, len(words) - PADDING
        tree, right = heads[first : first + count], gold[first : first + count]
        slots = feature_slots(plan, drop_values(learner, words), tree_parts(tree))
        scores, labels = label_scores(learner.weights, slots, barred.shape[1]), np.empty_like(tree)
        for word in range(count):
            scores[word, right[word]] -= mistake_cost(learner)
        _choose(scores, tree, barred, labels)
        mistakes = 0.0
        for word in range(count):
            mistakes += labels[word] != right[word]
        good = labelled_slots(slots, right, labels)
        update(learner, good, labelled_slots(slots, labels, right), mistakes)
