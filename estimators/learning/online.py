"""The one online learner: an averaged perceptron, MIRA or AROW over hashed features."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import inner, kernel
from ...features.templates.kernel import Hashes
from ...features.types import Ints

LEARNERS = ("perceptron", "mira", "arow")
PERCEPTRON, MIRA, AROW = range(3)
UNKNOWN = -1  # a gold head or label that is not given
REGULARIZATION = 30.0  # AROW's r, unless an estimator has its own

# The columns of `Learner.history`: Σ clock × change, for averaging; the precision that AROW has
# gained; and the slot's value in Δ during an update.
TIMED_CHANGE, PRECISION, DELTA = range(3)


@dataclass(frozen=True, eq=False)
class Weights:
    """Averaged weights as small integers: a weight is `scale * table[slot]`.

    Sums of them are exact, so a result never depends on the order of addition.
    """

    table: NDArray[np.signedinteger]
    scale: float

    @property
    def fill(self) -> float:
        """The share of the hash table that holds a weight."""
        return np.count_nonzero(self.table) / len(self.table)

    @cached_property
    def spread(self) -> tuple[float, float]:
        """The weights' Euclidean norm and `fill`. Each takes a pass over the table."""
        squares = np.einsum("i,i", self.table, self.table, dtype=np.int64)
        return self.scale * float(np.sqrt(squares)), self.fill

    def shrink(self, steps: float, least: float) -> Weights:
        """One byte a weight, `steps` to the typical weight. Those under `least` steps become 0."""
        used = self.table[self.table != 0].astype(np.float32)
        step = max(float(np.sqrt(np.mean(used**2))) / steps, 1.0) if len(used) else 1.0
        coarse = self.table / np.float32(step)
        coarse[np.abs(coarse) < least] = 0
        return Weights(np.clip(np.rint(coarse), -127, 127).astype(np.int8), self.scale * step)


class Prior(NamedTuple):
    """Weights to go on from, and how firmly each is held."""

    weights: Weights
    precision: NDArray[np.float32]
    epochs: float = 0  # in the average, the weights count as this many epochs of the new samples


class Learner(NamedTuple):
    """The weights in training, and what `update` needs to move them."""

    weights: NDArray[np.float32]
    history: NDArray[np.float32]  # [slot, column]
    clock: NDArray[np.int64]  # one cell: the samples seen
    rule: int
    regularization: float  # AROW's r: the larger, the smaller each step
    dropout: float

    @classmethod
    def start(
        cls, size: int, rule: str, regularization: float = REGULARIZATION, dropout: float = 0
    ) -> Learner:
        return cls(
            weights=np.zeros(size, np.float32),
            history=np.zeros((size, 3), np.float32),
            clock=np.zeros(1, np.int64),
            rule=LEARNERS.index(rule),
            regularization=float(regularization) if rule == "arow" else 1e-9,
            dropout=float(dropout),
        )

    def resume(self, earlier: Weights | Prior, samples: float) -> None:
        """Start from these weights. The slots of any new labels come after them."""
        if isinstance(earlier, Prior):
            self.history[: len(earlier.precision), PRECISION] = earlier.precision
            self.clock[0] = round(earlier.epochs * samples)
            earlier = earlier.weights
        np.multiply(earlier.table, np.float32(earlier.scale), self.weights[: len(earlier.table)])

    def finish(self) -> Weights:
        """The mean of the weights over all samples seen."""
        mean = self.weights - self.history[:, TIMED_CHANGE] / np.float32(max(self.clock[0], 1))
        scale = float(np.abs(mean).max()) / 32767 or 1.0
        return Weights(np.rint(mean / np.float32(scale)).astype(np.int16), scale)


@inner
def mistake_cost(learner: Learner) -> float:
    """What to add to each wrong choice's score before decoding, to train for a margin."""
    return 0.0 if learner.rule == PERCEPTRON else 1.0


@inner
def mix(first: int, second: int) -> np.int64:
    """32 pseudo-random bits from two counters."""
    state = np.uint64(first) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(second)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(state >> np.uint64(32))


@kernel
def drop_values(learner: Learner, words: Hashes) -> Hashes:
    """A copy of a sentence with some attributes blanked, so that no one feature is relied on."""
    noisy = words.copy()
    if learner.dropout:
        cells = noisy.reshape(-1)
        for cell in range(len(cells)):
            if mix(learner.clock[0], cell) < learner.dropout * 2.0**32:
                cells[cell] = 1
    return noisy


@kernel
def update(learner: Learner, good: Hashes, bad: Hashes, loss: float) -> None:
    """Move towards the slots in `good` and away from those in `bad`. Call it once a sample.

    With Δ the difference of the two feature vectors, the perceptron adds Δ. MIRA adds τΔ with
    τ = (loss − w·Δ) / ‖Δ‖² (Crammer et al. 2006). AROW also keeps a variance σ for each slot, and
    adds τσΔ with τ = (loss − w·Δ) / (Σ σΔ² + r) (Crammer, Kulesza and Dredze 2009).
    """
    weights = learner.weights
    history = learner.history
    for slot in good:
        history[slot, DELTA] += 1
    for slot in bad:
        history[slot, DELTA] -= 1
    margin = 0.0
    norm = 0.0
    for sign, slots in ((1, good), (-1, bad)):
        for slot in slots:
            margin += sign * weights[slot]
            norm += sign * history[slot, DELTA] / (1 + history[slot, PRECISION])
    if learner.rule == PERCEPTRON:
        step = 1.0
    else:
        step = max(loss - margin, 0.0) / (norm + learner.regularization)
    for slots in (good, bad):
        for slot in slots:
            delta = history[slot, DELTA]
            history[slot, DELTA] = 0
            change = step * delta / (1 + history[slot, PRECISION])
            weights[slot] += change
            history[slot, TIMED_CHANGE] += learner.clock[0] * change
            if learner.rule == AROW and step:
                history[slot, PRECISION] += delta * delta / learner.regularization
    learner.clock[0] += 1


@kernel
def labelled_slots(slots: Hashes, labels: Ints, others: Ints) -> Hashes:
    """The slots of each part under its label, for the parts whose two labels differ."""
    found = np.empty(slots.size, np.uint32)
    filled = 0
    for part in range(len(labels)):
        if labels[part] != others[part]:
            for template in range(len(slots)):
                found[filled] = slots[template, part] + labels[part]
                filled += 1
    return found[:filled]


@inner
def hamming_loss(gold: Ints, predicted: Ints) -> float:
    """The number of wrong labels or heads, among those that the gold gives."""
    mistakes = 0.0
    for item in range(len(gold)):
        mistakes += gold[item] != UNKNOWN and predicted[item] != gold[item]
    return mistakes
