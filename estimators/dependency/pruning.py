"""A cheap first pass over all arcs, which leaves each word a few candidate heads."""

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
    part_scores,
)
from ..learning.online import Learner, update
from .graph import Ints

_MOST_RIVALS = 12


class Pruner(NamedTuple):
    plan: Plan
    weights: NDArray[np.signedinteger]
    margin: float  # a head that scores this far under a word's best is dropped
    most: int  # heads a word


@kernel
def all_arcs(count: int) -> Parts:
    """Rows of head and dep, dependent after dependent. Each word also stands as its own head."""
    parts = np.empty((2, count * (count + 1)), np.int32)
    for word in range(count):
        heads, deps = parts[0][word * (count + 1) :], parts[1][word * (count + 1) :]
        for head in range(count + 1):
            heads[head], deps[head] = head, word + 1
    return parts


@inner
def _best(scores: NDArray[np.float32]) -> int:
    best, top = 0, scores[0]
    for index in range(1, len(scores)):
        best, top = (index, scores[index]) if scores[index] > top else (best, top)
    return best


@kernel
def allowed_arcs(pruner: Pruner, words: Hashes) -> NDArray[np.bool_]:
    """[dep, head]. The word before is always allowed, so that some projective tree exists."""
    size = len(words) - PADDING + 1
    scores = part_scores(pruner.weights, feature_slots(pruner.plan, words, all_arcs(size - 1)))
    allowed = np.zeros((size, size), np.bool_)
    for dep in range(1, size):
        row, floor = scores[(dep - 1) * size : dep * size], -np.inf
        row[dep] = -np.inf
        for _ in range(min(pruner.most, size - 1)):
            head = _best(row)
            floor = max(floor, row[head] - pruner.margin)
            if row[head] < floor:
                break
            allowed[dep, head], row[head] = True, -np.inf
        allowed[dep, dep - 1] = True
    return allowed


@kernel
def train_pruner(
    order: NDArray[np.int64], learner: Learner, plan: Plan, batch: Encoded, gold: Ints
) -> None:
    """Rank each word's head above its strongest rivals, with no regard for the tree."""
    for sentence in order:
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first, size = batch.bounds[sentence] - PADDING * sentence, len(words) - PADDING + 1
        slots = feature_slots(plan, words, all_arcs(size - 1))
        scores = part_scores(learner.weights, slots)
        good = np.empty(_MOST_RIVALS * len(slots), np.uint32)
        bad = np.empty_like(good)
        for word in range(size - 1):
            row, right = scores[word * size : (word + 1) * size], gold[first + word]
            bar, filled = row[right] - 1, 0
            row[word + 1] = row[right] = -np.inf
            for _ in range(_MOST_RIVALS):
                rival = _best(row)
                if row[rival] <= bar:
                    break
                row[rival] = -np.inf
                for template in range(len(slots)):
                    good[filled] = slots[template, word * size + right]
                    bad[filled] = slots[template, word * size + rival]
                    filled += 1
            update(learner, good[:filled], bad[:filled], filled / len(slots))
