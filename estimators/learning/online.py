"""The one online learner: an averaged perceptron, MIRA or AROW over hashed features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import inner, kernel
from ...features.templates.kernel import Hashes

LEARNERS = ("perceptron", "mira", "arow")
PERCEPTRON, MIRA, AROW = range(3)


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

    def shrink(self, steps: float, least: float) -> "Weights":
        """One byte a weight, `steps` to the typical weight. Those under `least` steps become 0."""
        used = self.table[self.table != 0].astype(np.float32)
        step = max(float(np.sqrt(np.mean(used**2))) / steps, 1.0) if len(used) else 1.0
        coarse = self.table / np.float32(step)
        coarse[np.abs(coarse) < least] = 0
        return Weights(np.clip(np.rint(coarse), -127, 127).astype(np.int8), self.scale * step)


class Learner(NamedTuple):
    weights: NDArray[np.float32]
    history: NDArray[np.float32]  # for each slot: Σ clock × change, precision gained, scratch
    clock: NDArray[np.int64]  # one cell: the samples seen
    rule: int
    caution: float  # AROW's r: the larger, the smaller each step
    dropout: float

    @classmethod
    def start(cls, size: int, rule: str, caution: float = 30, dropout: float = 0) -> "Learner":
        weights, history = np.zeros(size, np.float32), np.zeros((size, 3), np.float32)
        settings = LEARNERS.index(rule), float(caution) if rule == "arow" else 1e-9, float(dropout)
        return cls(weights, history, np.zeros(1, np.int64), *settings)

    def finish(self) -> Weights:
        """The mean of the weights over all samples seen."""
        mean = self.weights - self.history[:, 0] / np.float32(max(self.clock[0], 1))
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
    cells = noisy.reshape(-1)
    for cell in range(len(cells) if learner.dropout else 0):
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
    weights, history = learner.weights, learner.history
    for slot in good:
        history[slot, 2] += 1
    for slot in bad:
        history[slot, 2] -= 1
    margin = norm = 0.0
    for sign, slots in ((1, good), (-1, bad)):
        for slot in slots:
            margin += sign * weights[slot]
            norm += sign * history[slot, 2] / (1 + history[slot, 1])
    step = 1.0 if learner.rule == PERCEPTRON else max(loss - margin, 0.0) / (norm + learner.caution)
    for slots in (good, bad):
        for slot in slots:
            delta, history[slot, 2] = history[slot, 2], 0
            change = step * delta / (1 + history[slot, 1])
            weights[slot] += change
            history[slot, 0] += learner.clock[0] * change
            if learner.rule == AROW and step:
                history[slot, 1] += delta * delta / learner.caution
    learner.clock[0] += 1


@kernel
def labelled_slots(slots: Hashes, labels: NDArray[np.int32], others: NDArray[np.int32]) -> Hashes:
    """The slots of each part under its label, for the parts whose two labels differ."""
    found, filled = np.empty(slots.size, np.uint32), 0
    for part in range(len(labels)):
        if labels[part] != others[part]:
            for template in range(len(slots)):
                found[filled] = slots[template, part] + labels[part]
                filled += 1
    return found[:filled]
