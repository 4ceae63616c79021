"""What the tagger and the graph parser share to turn their scores into probabilities."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from ..data.types.samples import as_sentences
from ..data.types.sentence import Sentence
from ..features.types import Floats
from .base import Samples
from .batching import map_batches
from .learning.online import Weights
from .storage.state import OPTIONAL, require
from .templated import TemplateEstimator

_CROWDING = 0.3  # how much the collisions of a full hash table raise the temperature
_FARTHEST = 8  # `calibrate` looks within this factor of the usual temperature
_LEAST_PROBABILITY = 1e-4  # keeps the loss finite for a gold head that was pruned


class TemperatureRule(NamedTuple):
    """The temperature that suits a model, from its weights alone.

    Training for a margin puts all models' scores on nearly one scale. What is left of the
    difference grows with the log of the weights' norm. `experiments.benchmarks.confidence`
    measures how well that holds.
    """

    intercept: float
    slope: float
    perceptron_margin: float  # the perceptron has none, and its scores are this much larger

    def __call__(self, weights: Weights, learner: str) -> float:
        margin = self.perceptron_margin if learner == "perceptron" else 1
        norm, fill = weights.spread
        crowding = 1 + _CROWDING * fill**2
        return margin * crowding * (self.intercept + self.slope * math.log1p(norm / margin))


class ProbabilisticEstimator(TemplateEstimator):
    """Base of the template estimators that give each word a distribution.

    Attributes
    ----------
    temperature_ : float
        What scores are divided by. Only `calibrate` sets it.
    """

    _temperature_rule: ClassVar[TemperatureRule]

    temperature_: Annotated[float, OPTIONAL]

    def calibrate(self, X: Samples, y: Samples | None = None) -> Self:
        """Fit the temperature of `predict_proba` to held-out gold, in place.

        Without this, the temperature is estimated from the weights, for text like the training
        text. `predict` does not change.

        Parameters
        ----------
        X, y
            As for `fit`, but sentences that the model did not learn from. Fifty are enough.

        Returns
        -------
        self
        """
        from scipy.optimize import minimize_scalar

        check_is_fitted(self)
        gold = self._gold(X, y)
        self._check_input(gold)

        def log_loss(log_temperature: float) -> float:
            found = self._probabilities(gold, math.exp(log_temperature))
            right = np.concatenate(list(map(self._probability_of, gold, found, strict=True)))
            return -np.log(right + _LEAST_PROBABILITY).mean()

        usual = self._usual_temperature()
        bounds = math.log(usual / _FARTHEST), math.log(usual * _FARTHEST)
        best = minimize_scalar(log_loss, bounds=bounds, options={"xatol": 0.01})
        self.temperature_ = math.exp(best.x)  # pyright: ignore[reportAttributeAccessIssue]
        return self

    def _predict_proba(self, X: Samples) -> list[Floats]:
        check_is_fitted(self)
        sentences = as_sentences(X)
        self._check_input(sentences)
        temperature = getattr(self, "temperature_", None) or self._usual_temperature()
        return self._probabilities(sentences, temperature)

    def _usual_temperature(self) -> float:
        return self._temperature_rule(self.weights_, self.learner)

    def _probabilities(self, sentences: list[Sentence], temperature: float) -> list[Floats]:
        marginals = self._marginalizer(sentences, temperature)
        return map_batches(marginals, sentences, getattr(self, "n_jobs", None))

    def _marginalizer(
        self, sentences: Sequence[Sentence], temperature: float
    ) -> Callable[[list[Sentence]], list[Floats]]:
        """The function that gives the probabilities of one batch of these sentences."""
        raise NotImplementedError

    def _probability_of(self, sentence: Sentence, probabilities: Floats) -> Floats:
        """For each word, the probability of what the sentence gives it: 1 if that is nothing."""
        raise NotImplementedError

    def _check_state(self) -> None:
        super()._check_state()
        require(1e-6 < getattr(self, "temperature_", 1) < 1e6, "temperature_ is out of range.")
