"""What every estimator over sentences shares: the contract on X, y and batches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils import Tags, TransformerTags
from sklearn.utils.validation import check_is_fitted

from ..data.errors import InputError
from ..data.limits import MAX_LABELS
from ..data.types.samples import as_sentences
from ..data.types.sentence import Sentence, unchecked
from .batching import map_batches

T = TypeVar("T")


class SentenceEstimator(BaseEstimator):
    """Base of the estimators that add a layer to sentences.

    A subclass names the layers that it `_learns` and those that it `_hides` (its own and every
    later one), and implements `_fit` and `_predict`.
    """

    _learns: ClassVar[tuple[str, ...]]  # training needs at least one of these
    _hides: ClassVar[tuple[str, ...]]
    _metric: ClassVar[str]

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn from gold sentences: `y`, or `X` itself when `y` is left out.

        `sample_weight` is how often, on average, an epoch visits each sample.
        """
        self._fit_gold(X, y, sample_weight)
        return self

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> list[Sentence]:
        """Fit, and return the gold sentences for the next step to train on."""
        return self._fit_gold(X, y, sample_weight)

    def predict(self, X: Any) -> list[Sentence]:
        """Fill in this step's layer. That layer and later ones are never read from `X`."""
        check_is_fitted(self)
        sentences = as_sentences(X)
        self._check_input(sentences)
        return map_batches(self._predictor(), sentences, getattr(self, "n_jobs", None))

    def transform(self, X: Any) -> list[Sentence]:
        """The same as `predict`."""
        return self.predict(X)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Word F1, tag F1 or LAS as the official UD scorer has it, from 0 to 1."""
        from .metrics.metric import Scorer

        return Scorer(self._metric)(self, X, y, sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.one_d_array = tags.input_tags.string = True
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags

    def _fit_gold(self, X: Any, y: Any, sample_weight: Any) -> list[Sentence]:
        gold = self._gold(X, y)
        with all_or_nothing(self):
            self._fit(gold, check_weights(sample_weight, len(gold)))
        return gold

    def _fit(self, gold: list[Sentence], weights: np.ndarray) -> None:
        raise NotImplementedError

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        """The function that predicts one batch. Several threads may call it at once."""
        raise NotImplementedError

    def _check_input(self, sentences: list[Sentence]) -> None:
        for row, sentence in enumerate(sentences):
            if sentence.words is None:
                raise InputError(
                    f"Sample {row} is raw text, but {type(self).__name__} needs words. Pass "
                    "a list of words for each sample, or put a Segmenter before it."
                )

    def _gold(self, X: Any, y: Any) -> list[Sentence]:
        samples = as_sentences(X)
        if not samples:
            raise InputError(f"{type(self).__name__} cannot be fitted on no samples.")
        gold = samples
        if y is not None:
            targets = as_sentences(y, "y")
            if len(targets) != len(samples):
                raise InputError(f"X has {len(samples)} samples but y has {len(targets)}.")
            gold = list(map(self._merge, range(len(samples)), samples, targets))
        for row, sentence in enumerate(gold):
            if all(getattr(sentence, layer) is None for layer in self._learns):
                raise InputError(
                    f"Sample {row} has no gold {' or '.join(self._learns)} for "
                    f"{type(self).__name__} to learn from. Pass annotated sentences as X or y."
                )
        if not any(gold):
            raise InputError(f"{type(self).__name__} cannot be fitted on empty sentences.")
        return gold

    def _merge(self, row: int, sample: Sentence, target: Sentence) -> Sentence:
        """Features from the sample, and the layers to learn from the target."""
        if sample.words is None or "words" in self._hides:
            if "".join(sample.surface.split()) != "".join(target.surface.split()):
                raise InputError(f"Sample {row} has different text in X and y.")
            return (
                target if sample.text in (None, target.text) else target.replace(text=sample.text)
            )
        if sample.words != target.words:
            raise InputError(f"Sample {row} has different words in X and y.")
        return unchecked(sample, **{layer: getattr(target, layer) for layer in self._hides})


@contextmanager
def all_or_nothing(estimator: BaseEstimator) -> Iterator[None]:
    """A fit that is refused or interrupted leaves the estimator as it was."""
    before = dict(vars(estimator))
    try:
        yield
    except BaseException:
        estimator.__dict__ = before
        raise


def steps_of(model: Any) -> list[Any]:
    """A Pipeline's steps, or any other estimator alone. A subclass may have rules of its own."""
    if type(model) is not Pipeline:
        return [model]
    return [step for _, step in model.steps if step not in (None, "passthrough")]


def check_weights(sample_weight: Any, count: int) -> np.ndarray:
    weights = np.ones(count) if sample_weight is None else np.asarray(sample_weight, np.float64)
    if weights.shape != (count,):
        raise InputError(f"sample_weight needs {count} values; got shape {weights.shape}.")
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        raise InputError("sample_weight must be finite, not negative, and not all zero.")
    return weights


def index_labels(labels: Sequence[T], kind: str) -> tuple[list[T], np.ndarray]:
    """The distinct labels in order, and each label's index among them."""
    classes = sorted(set(labels), key=repr)
    if len(classes) > MAX_LABELS:
        raise InputError(
            f"Found {len(classes):,} distinct {kind}, over the limit of {MAX_LABELS:,}. "
            f"Is a column shifted? Some are {classes[:: len(classes) // 3][:3]}."
        )
    index = {label: number for number, label in enumerate(classes)}
    return classes, np.fromiter(map(index.__getitem__, labels), np.int32, len(labels))


def epoch_order(weights: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """A shuffled epoch in which each sample occurs, on average, as often as its weight."""
    visits = np.floor(weights + random.random_sample(len(weights))).astype(np.int64)
    return random.permutation(np.repeat(np.arange(len(weights)), visits))
