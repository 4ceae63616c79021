"""`FineTuner`: a fitted model, adapted to a little more gold."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ..data.errors import InputError
from ..data.types.samples import as_list, as_sentences
from ..data.types.sentence import Sentence, unchecked
from .base import Estimator, Samples, SentenceEstimator, Stage, task_of
from .dependency.base import TemplateParser
from .sequence.tags import fill_tags
from .steps import Wrapper, steps_of, thawed_steps
from .validation import Integer, check_weights


def _model_has(method: str) -> Any:
    return available_if(lambda tuner: hasattr(tuner._wrapped, method))


class FineTuner(Wrapper, Estimator):
    """Goes on learning from a fitted model, which stays as it was.

    It tunes a copy of each step that has `partial_fit` or `warm_start`, unless the step is in a
    `FrozenEstimator` or the gold has nothing for it. The gold may have new tags and relations, and
    may leave some of them, or some heads, blank.

    `clone` keeps `model` fitted, so every fold of a search or a study starts from it.

    Parameters
    ----------
    model : estimator
        A fitted segmenter, tagger, parser, role labeler or Pipeline, such as `jufa.load()`.
    epochs : int, default=8
        Passes over the gold. More fit it better, and cost more on other text.

    Attributes
    ----------
    model_ : estimator
        The tuned copy. Indexing a `FineTuner` indexes it, so `tuned[1:]` takes given words.

    Examples
    --------
    >>> from jufa.estimators import Tagger
    >>> tagger = Tagger().fit([[("我", "PRON"), ("来", "VERB")]])
    >>> tuned = FineTuner(tagger).fit([[("猫", "NOUN"), ("来", "VERB")]])
    >>> tuned.predict([["猫", "来"]])[0].upos, len(tagger.tags_)
    (('NOUN', 'VERB'), 2)
    """

    _constraints = {"epochs": Integer(1)}

    model_: BaseEstimator

    def __init__(self, model: Any, *, epochs: int = 8) -> None:
        self.model = model
        self.epochs = epochs

    def fit(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Tune a copy of `model`. Each call starts from `model` again.

        Parameters
        ----------
        X, y, sample_weight
            As for the model's own `fit`.

        Returns
        -------
        self
        """
        self._check_params()
        model = copy.deepcopy(self.model._wrapped if _is_tuner(self.model) else self.model)
        steps = _open_steps(model)
        if len(steps) > 1 and all(isinstance(s, SentenceEstimator) for s in thawed_steps(model)):
            self._tune_analyzer(steps, X, y, sample_weight)
        else:
            for step in steps[:-1]:
                self._tune(step, X, y, sample_weight)
                X = step.transform(X)
            self._tune(steps[-1], X, y, sample_weight)
        self.model_ = model
        return self

    def predict(self, X: Samples) -> Any:
        """Predict with the tuned model.

        Parameters
        ----------
        X : list, array or Series
            As for the model's own `predict`.

        Returns
        -------
        list
            One result for each sample.
        """
        return self._tuned.predict(X)

    @_model_has("predict_proba")
    def predict_proba(self, X: Samples) -> Any:
        """Give the tuned model's probabilities.

        Parameters
        ----------
        X : list, array or Series
            As for `predict`.

        Returns
        -------
        list of ndarray
            As the model's own `predict_proba` gives them.
        """
        return self._tuned.predict_proba(X)

    @_model_has("analyze")
    def analyze(self, X: Samples) -> Any:
        """Find predicates and their roles with the tuned labeler.

        Parameters
        ----------
        X : list, array or Series
            As for `RoleLabeler.analyze`.

        Returns
        -------
        list of list of Frame
        """
        return self._tuned.analyze(X)

    @_model_has("transform")
    def transform(self, X: Samples) -> Any:
        """Transform with the tuned model, as a step before the last of a Pipeline.

        Parameters
        ----------
        X : list, array or Series
            As for `predict`.

        Returns
        -------
        list
        """
        return self._tuned.transform(X)

    def score(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> float:
        """Score the tuned model by its own metric.

        Parameters
        ----------
        X, y, sample_weight
            As for the model's own `score`.

        Returns
        -------
        float
        """
        return self._tuned.score(X, y, sample_weight=sample_weight)

    @property
    def classes_(self) -> np.ndarray:
        """The classes of a tuned classifier."""
        return self._tuned.classes_

    def __getitem__(self, index: int | str | slice) -> Any:
        return self._tuned[index]

    def __sklearn_clone__(self) -> Self:
        return type(self)(copy.deepcopy(self.model), epochs=self.epochs)

    def __sklearn_tags__(self) -> Tags:
        tags = copy.deepcopy(get_tags(self.model))
        tags.requires_fit = True
        return tags

    @property
    def _wrapped(self) -> Any:
        return getattr(self, "model_", self.model)

    @property
    def _tuned(self) -> Any:
        check_is_fitted(self)
        return self.model_

    def _check_params(self) -> None:
        super()._check_params()
        if not isinstance(self.model, BaseEstimator):
            raise InputError(
                f"model must be a fitted estimator, such as jufa.load(); got {self.model!r:.60}."
            )
        steps = _open_steps(self.model)
        for step in steps:
            try:
                check_is_fitted(step)
            except NotFittedError:
                name = type(step).__name__
                raise InputError(f"FineTuner needs a fitted model, but {name} is not.") from None
        if not (_can_go_on(steps[-1]) or isinstance(steps[-1], FrozenEstimator)):
            name = type(steps[-1]).__name__
            raise InputError(f"{name} cannot go on learning. Fit it on the old and new gold.")
        if not any(map(_can_go_on, steps)):
            raise InputError("No step of this model can go on learning.")

    def _tune(self, step: Any, X: Samples, y: Samples | None, weights: ArrayLike | None) -> None:
        if not _can_go_on(step):
            return
        own = step.get_params(deep=False)
        changed = {"epochs": self.epochs, "warm_start": True}
        changed = {name: value for name, value in changed.items() if name in own}
        learn = getattr(step.set_params(**changed), "partial_fit", step.fit)
        learn(X, y, **({} if weights is None else {"sample_weight": weights}))
        step.set_params(**{name: own[name] for name in changed})

    def _tune_analyzer(
        self, steps: Sequence[Any], X: Samples, y: Samples | None, sample_weight: ArrayLike | None
    ) -> None:
        """Each step learns from the gold's earlier layers, where it has them."""
        samples = as_list(X)
        first = thawed_steps(steps[0])[0]
        targets = samples if y is None else as_list(y, "y")
        gold = first._merge_gold(
            samples, None if y is None else targets, as_sentences, first._merge
        )
        weights = check_weights(sample_weight, len(gold))
        learners = [s for s in steps if _can_go_on(s) and _finds_gold(s, gold)]
        if not learners:
            next(filter(_can_go_on, steps)).check_fit(gold)  # it says what is lacking
        mistagged = []
        for step in steps:
            is_tagger = task_of(step).stage is Stage.TAGGER
            if is_tagger:
                mistagged = list(map(_relations_over, gold, step.predict(gold), strict=True))
            if step in learners and isinstance(step, TemplateParser):
                both = gold + mistagged
                self._tune(step, both, None, np.resize(weights, len(both)))
            elif step in learners:
                self._tune(step, gold, targets if step is steps[-1] else None, weights)
            if is_tagger:
                gold = list(map(fill_tags, gold, step.predict(gold), strict=True))


def _is_tuner(model: object) -> bool:
    return isinstance(model, FineTuner) and hasattr(model, "model_")


def _open_steps(model: Any) -> list[Any]:
    """The steps, with those of any fitted `FineTuner` among them."""
    opened = (_open_steps(s.model_) if _is_tuner(s) else [s] for s in steps_of(model))
    return [step for own in opened for step in own]


def _can_go_on(step: Any) -> bool:
    if isinstance(step, FrozenEstimator):
        return False
    return hasattr(step, "partial_fit") or hasattr(step, "warm_start")


def _finds_gold(step: SentenceEstimator, gold: Sequence[Sentence]) -> bool:
    return not hasattr(step, "_learns") or any(map(step._has_gold, gold))


def _relations_over(gold: Sentence, tagged: Sentence) -> Sentence:
    """The gold's relations over the untuned tagger's tags, to learn them despite its errors.

    The heads are left blank: to learn those from wrong tags costs too much on other text.
    """
    return unchecked(tagged, relations=gold.relations)
