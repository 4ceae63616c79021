"""Steps up a log-likelihood, on the online learner's averaged weights."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.progress import progress
from ...features.jit import inner, kernel
from ...features.templates.kernel import Hashes, Plan
from ..base import epoch_order
from ..learning.online import Learner, Weights

Flags = NDArray[np.bool_]
Gradient = NDArray[np.float64]

RATE = 0.07
DAMPING = 0.1
KEPT = 0.5  # the share of templates that one training step sees
NEGLIGIBLE = 0.005  # a gradient that is not worth a step
_STEP = 2_000  # samples between two looks at the progress bar, and at Ctrl-C


class Trainer(NamedTuple):
    epochs: int
    random: np.random.RandomState
    verbose: bool

    def run(
        self,
        train: Callable[..., None],
        arguments: Iterable[Any],
        size: int,
        templates: int,
        weights: np.ndarray,
        what: str,
    ) -> Weights:
        """Call `train(order, kept, learner, *arguments)` over shuffled epochs, and average."""
        learner = Learner.start(size, "perceptron")  # `step` takes the place of its rule
        order = np.concatenate([epoch_order(weights, self.random) for _ in range(self.epochs)])
        for start in progress(
            range(0, len(order), _STEP), f"RoleLabeler {what}", show=self.verbose
        ):
            visited = order[start : start + _STEP]
            kept = self.random.random_sample((len(visited), templates)) < KEPT
            train(visited, kept, learner, *arguments)
        return learner.finish()


@inner
def step(learner: Learner, slot: int, gradient: float) -> None:
    """AdaGrad (Duchi, Hazan and Singer 2011): w += rate · g / √(damping + Σ g²)."""
    learner.history[slot, 1] += gradient * gradient
    change = RATE * gradient / np.sqrt(DAMPING + learner.history[slot, 1])
    learner.weights[slot] += change
    learner.history[slot, 0] += learner.clock[0] * change


@inner
def ascend(learner: Learner, slots: Hashes, gradient: Gradient) -> None:
    """`gradient[part, label]` is the gold count less the expected count."""
    for part in range(len(gradient)):
        for label in range(gradient.shape[1]):
            if abs(gradient[part, label]) > NEGLIGIBLE:
                for template in range(len(slots)):
                    step(learner, slots[template, part] + label, gradient[part, label])


@kernel
def drop_templates(plan: Plan, kept: Flags) -> Plan:
    """Dropout: a step that sees only some templates keeps the model from leaning on a few."""
    templates, count = np.empty_like(plan.templates), 0
    for template in range(len(templates)):
        for column in range(3):
            templates[count, column] = plan.templates[template, column]
        count += kept[template]
    return Plan(plan.atoms, plan.terms, templates[:count], plan.shift)
