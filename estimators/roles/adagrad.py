"""Steps up a log-likelihood by AdaGrad with dropout, on the online learner's averaged weights."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from ...features.jit import inner, kernel
from ...features.templates.kernel import Hashes
from ...features.types import Bools, Floats, Order
from ..learning.online import PRECISION, TIMED_CHANGE, Learner, Weights

RATE = 0.07
DAMPING = 0.1
KEPT = 0.5  # the share of templates that one training step sees
NEGLIGIBLE = 0.005  # a gradient that is not worth a step


class Trainer(NamedTuple):
    """What the parts of a role labeler are trained with."""

    learn: Callable[..., Weights]  # the estimator's loop over epochs
    random: np.random.RandomState
    l2: float
    max_iter: int
    verbose: bool

    def run(
        self,
        train: Callable[..., None],
        arguments: Sequence[object],
        size: int,
        templates: int,
        weights: Floats,
        what: str,
        start: Weights | None = None,
    ) -> Weights:
        """Learn by `train(order, kept, learner, *arguments)`, from any weights in `start`.

        `kept[turn, template]` says which of the templates each step sees.
        """

        def train_with_dropout(order: Order, learner: Learner) -> None:
            kept = self.random.random_sample((len(order), templates)) < KEPT
            train(order, kept, learner, *arguments)

        return self.learn(
            train_with_dropout, (), size, weights, self.random, start=start, what=what
        )


def shrunk[T](part: T, steps: float, least: float) -> T:
    """A part of a labeler, with all the `Weights` in it rounded to one byte each."""
    if isinstance(part, Weights):
        return cast(T, part.shrink(steps, least))
    if not is_dataclass(part) or isinstance(part, type):
        return part
    return replace(part, **{name: shrunk(own, steps, least) for name, own in vars(part).items()})


@inner
def step(learner: Learner, slot: int, gradient: float) -> None:
    """AdaGrad (Duchi, Hazan and Singer 2011): w += rate · g / √(damping + Σ g²)."""
    learner.history[slot, PRECISION] += gradient * gradient
    change = RATE * gradient / np.sqrt(DAMPING + learner.history[slot, PRECISION])
    learner.weights[slot] += change
    learner.history[slot, TIMED_CHANGE] += learner.clock[0] * change


@inner
def ascend(learner: Learner, slots: Hashes, gradient: Floats) -> None:
    """`gradient[part, label]` is the gold count less the expected count."""
    for part in range(len(gradient)):
        for label in range(gradient.shape[1]):
            if abs(gradient[part, label]) > NEGLIGIBLE:
                for template in range(len(slots)):
                    step(learner, slots[template, part] + label, gradient[part, label])


@kernel
def drop_templates(slots: Hashes, kept: Bools) -> Hashes:
    """Dropout: a step that sees only some templates keeps the model from leaning on a few."""
    rows = np.empty(len(slots), np.int64)
    count = 0
    for template in range(len(slots)):
        rows[count] = template
        count += kept[template]  # the next one overwrites a template that is dropped
    found = np.empty((slots.shape[1], count), np.uint32)
    for part in range(len(found)):
        for column in range(count):
            found[part, column] = slots[rows[column], part]
    return found.T
