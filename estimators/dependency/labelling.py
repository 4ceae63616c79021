"""Name each arc of a finished tree."""

import numpy as np

from ...features.jit import inner, kernel
from ...features.templates.kernel import Encoded, Plan, feature_slots, label_scores
from ...features.templates.language import PartKind
from ...features.types import Ints, Order, Scores, WeightTable
from ..learning.online import (
    Learner,
    drop_values,
    hamming_loss,
    labelled_slots,
    mistake_cost,
    update,
)
from .trees import ARC_ROLES, tree_parts

LABEL_KIND = PartKind("label", ARC_ROLES, prefixed=True, salt="label")


@inner
def _choose(scores: Scores, heads: Ints, mask: Scores, labels: Ints) -> None:
    """`mask` has a row for arcs from the root, and one for the others."""
    for word in range(len(heads)):
        best = 0
        top = -np.inf
        row = mask[min(heads[word], 1)]
        for label in range(len(row)):
            if scores[word, label] + row[label] > top:
                best = label
                top = scores[word, label] + row[label]
        labels[word] = best


@kernel
def predict_labels(
    plan: Plan, weights: WeightTable, batch: Encoded, heads: Ints, mask: Scores
) -> Ints:
    labels = np.empty(len(heads), np.int32)
    for sentence in range(batch.n_sentences()):
        span = batch.span(sentence)
        tree = heads[span]
        slots = feature_slots(plan, batch.sentence(sentence), tree_parts(tree))
        _choose(label_scores(weights, slots, mask.shape[1]), tree, mask, labels[span])
    return labels


@kernel
def train_labels(
    order: Order,
    learner: Learner,
    plan: Plan,
    batch: Encoded,
    heads: Ints,
    gold: Ints,
    mask: Scores,
) -> None:
    for sentence in order:
        span = batch.span(sentence)
        tree = heads[span]
        right = gold[span]
        words = drop_values(learner, batch.sentence(sentence))
        slots = feature_slots(plan, words, tree_parts(tree))
        scores = label_scores(learner.weights, slots, mask.shape[1])
        labels = np.empty_like(tree)
        for word in range(len(tree)):
            scores[word, right[word]] -= mistake_cost(learner)
        _choose(scores, tree, mask, labels)
        good = labelled_slots(slots, right, labels)
        bad = labelled_slots(slots, labels, right)
        update(learner, good, bad, hamming_loss(right, labels))
