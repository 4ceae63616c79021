"""The contract of every estimator, and the task that each declares for the tools to read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils import Tags, TransformerTags
from sklearn.utils.validation import check_is_fitted

from ..data.errors import InputError, SampleError
from ..data.files import StrPath, source_name
from ..data.formats.conll import read_conllu
from ..data.text.carry import carry_over
from ..data.types.confidence import without_confidence
from ..data.types.samples import as_list, as_sentences, as_targets
from ..data.types.sentence import Sentence, is_known, unchecked
from ..features.templates.groups import Templates
from .batching import map_batches
from .fitting import all_or_nothing
from .metrics.scoring import Scorer
from .steps import thawed_steps
from .transformed import Transformed, source_of
from .validation import Constraint, check_constraints, training_weights

Samples = Iterable[Any]  # a list, array, Series or iterator
Gold = tuple[Sequence[Any], Sequence[Any] | None]  # X and y. Without y, the gold is in X.

CLASSIFIER_METRICS = ("accuracy", "macro_f1")


class Stage(IntEnum):
    """A step's place in a pipeline over sentences."""

    SEGMENTER = 0
    TAGGER = 1
    PARSER = 2


def read_treebank(path: StrPath, encoding: str = "utf-8") -> tuple[list[Sentence], None]:
    """X and y from CoNLL-U, which must hold a sentence."""
    sentences = read_conllu(path, encoding=encoding)
    if not sentences:
        raise InputError(f"{source_name(path)} holds no sentences.")
    return sentences, None


@dataclass(frozen=True)
class Task:
    """What the commands and studies know of an estimator. `task_of` gives it.

    Attributes
    ----------
    metrics : tuple of str
        The metrics to report when none are named. The first decides between systems.
    read_gold : callable
        From a path and an encoding to X and y.
    stage : Stage or None
        None if it is no step over sentences.
    reads_text : bool
        Whether it takes raw text.
    ablates : str
        The parameter whose units an ablation varies when none is named.
    seeds : int
        How many seeds a comparison needs, lest its verdict be one on a seed.
    complete_templates : callable
        From the templates that are given to those that `fit` would use.
    """

    metrics: tuple[str, ...] = ()
    read_gold: Callable[[StrPath, str], Gold] = read_treebank
    stage: Stage | None = None
    reads_text: bool = False
    ablates: str = "templates"
    seeds: int = 1
    complete_templates: Callable[[Templates], Templates] = Templates


@runtime_checkable
class HasTemplates(Protocol):
    """An estimator or a transformer with a `templates` parameter."""

    def check_templates(self) -> Templates: ...


class Estimator(BaseEstimator):
    """Base of jufa's estimators. A subclass declares its task and its constraints once.

    The commands and `Study` read these declarations through `task_of`:

    - `_metric` names the metric of `score`, and `_other_metrics` any that are reported beside it.
    - `_read_gold` reads a file as X and y. By default, the file is CoNLL-U.
    - `_stage` is the place in a pipeline over sentences, and `_reads_text` is true of a step that
      takes raw text.
    - `_ablates` names the parameter whose units an ablation varies, and `_complete` adds the
      templates that the estimator cannot do without.
    - `_seeds` is how many seeds a comparison uses, if the seed alone moves the score much.

    `_constraints` is one table from the names of parameters to `OneOf`, `Integer` or `Interval`,
    which are in `estimators/validation.py`. A class lists only its own parameters, since the
    tables of its bases apply too. `fit` starts with `_check_params`, which a subclass extends
    for a rule that ties two parameters together.

    Examples
    --------
    >>> from jufa.estimators.validation import Integer, OneOf
    >>> class Guesser(SentenceEstimator):
    ...     _metric = "uas"
    ...     _constraints = {"side": OneOf(("left", "right")), "beam": Integer(1, optional=True)}
    ...     def __init__(self, side="left", beam=None):
    ...         self.side = side
    ...         self.beam = beam
    >>> task_of(Guesser()).metrics
    ('uas',)
    >>> Guesser(beam=0).fit([])
    Traceback (most recent call last):
    jufa.data.errors.InputError: beam must be an integer of at least 1; got 0.
    """

    _metric: ClassVar[str]
    _other_metrics: ClassVar[tuple[str, ...]] = ()
    _stage: ClassVar[Stage | None] = None
    _ablates: ClassVar[str] = "templates"
    _constraints: ClassVar[Mapping[str, Constraint]] = {}

    def predict(self, X: Samples) -> Any:
        """Give one result for each sample. Each subclass says what these are."""
        raise NotImplementedError

    def score(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> float:
        """Score the predictions for `X` by the estimator's own metric.

        A segmenter has word F1, a tagger tag F1, and a dependency parser LAS, all as in the
        official UD scorer. A constituency parser has labelled bracket F1 as in evalb, a role
        labeler the F1 of roles with the right span and name, and a classifier accuracy.

        Parameters
        ----------
        X : list, array or Series
            The samples, as for `predict`.
        y : list, array or Series, optional
            The gold. It may be left out when `X` carries it, or did so before the earlier
            steps of a Pipeline.
        sample_weight : array-like, optional
            How much each sample counts.

        Returns
        -------
        float
            From 0 to 1.
        """
        if y is None and self._stage is Stage.SEGMENTER:  # its gold may be bare lists of words
            y = as_sentences(source_of(X))
            X = [sentence.surface for sentence in y]
        return Scorer(self._metric)(self, X, y, sample_weight)

    @staticmethod
    def _read_gold(path: StrPath, encoding: str) -> Gold:
        return read_treebank(path, encoding)

    @property
    def _reads_text(self) -> bool:
        return self._stage is Stage.SEGMENTER

    @property
    def _seeds(self) -> int:
        return 1

    def _complete(self, templates: Templates) -> Templates:
        """The templates with any that the estimator cannot do without."""
        return templates

    def _check_params(self) -> None:
        check_constraints(self)

    def _merge_gold[T](
        self,
        X: Samples,
        y: Samples | None,
        convert: Callable[[Samples, str], list[T]],
        merge: Callable[[int, T, T], T],
    ) -> list[T]:
        """The training samples: each of `X`, merged with its target if `y` is given."""
        samples = convert(X, "X")
        if not samples:
            raise InputError(f"{type(self).__name__} cannot be fitted on no samples.")
        if y is None:
            return samples
        targets = convert(as_targets(y, len(samples)), "y")
        return list(map(merge, range(len(samples)), samples, targets, strict=True))


def task_of(model: Any) -> Task:
    """The task of an estimator, of a Pipeline's last step, or of what is frozen or tuned.

    Of an estimator from another library, it is known only whether it is a classifier.
    """
    last = thawed_steps(model)[-1]
    if isinstance(last, Estimator):
        metric = getattr(last, "_metric", None)  # a user's subclass may leave it to each study
        return Task(
            metrics=(metric, *last._other_metrics) if metric else (),
            read_gold=last._read_gold,
            stage=last._stage,
            reads_text=last._reads_text,
            ablates=last._ablates,
            seeds=last._seeds,
            complete_templates=last._complete,
        )
    tuned = getattr(last, "estimator", None)
    if tuned is not None and (task := task_of(tuned)).metrics:
        return Task(task.metrics, seeds=task.seeds)
    if isinstance(last, BaseEstimator) and is_classifier(last):
        return Task(CLASSIFIER_METRICS)
    return Task()


class SentenceEstimator(Estimator):
    """Base of the estimators that add a layer to sentences.

    Besides the declarations of `Estimator`, a subclass names the layers that it `_learns` and
    those that it `_hides` (its own and every later one). It implements `_fit` and `_predictor`.
    """

    _learns: ClassVar[tuple[str, ...]]  # training needs at least one of these
    _hides: ClassVar[tuple[str, ...]]
    _takes_blanks: ClassVar[bool] = False  # whether the gold may be known for only some words
    _stage = Stage.PARSER

    def fit(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Learn from gold sentences.

        Parameters
        ----------
        X : list, array or Series
            Each sample is a `Sentence`, a string, a list of words or of (word, UPOS) pairs.
        y : list of Sentence, optional
            The gold. It may be left out when `X` carries it.
        sample_weight : array-like, optional
            How much each sample counts. Only the ratios matter, and 0 leaves a sample out.

        Returns
        -------
        self
        """
        self._fit_gold(X, y, sample_weight)
        return self

    def fit_transform(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> list[Sentence]:
        """Fit, and give the next step of a Pipeline its training data.

        Parameters
        ----------
        X, y, sample_weight
            As for `fit`.

        Returns
        -------
        list of Sentence
            The gold sentences, with their later layers.
        """
        return self._fit_gold(X, y, sample_weight)

    def check_fit(self, X: Samples, y: Samples | None = None) -> None:
        """Check the parameters and the gold as `fit` would, but learn nothing.

        Parameters
        ----------
        X, y
            As for `fit`.

        Raises
        ------
        InputError
            If a parameter or a sample is wrong.
        """
        self._check_params()
        self._gold(X, y)

    def predict(self, X: Samples) -> list[Sentence]:
        """Fill in this step's layer. That layer and later ones are never read from `X`.

        Parameters
        ----------
        X : list, array or Series
            Each sample is a `Sentence`, a string, a list of words or of (word, UPOS) pairs.

        Returns
        -------
        list of Sentence
            One for each sample, without the later layers. Comments stay, and so does the MISC
            of each word that keeps its span.
        """
        check_is_fitted(self)
        sentences = as_sentences(X)
        self._check_input(sentences)
        sentences = [without_confidence(sentence, self._hides) for sentence in sentences]
        found = map_batches(self._predictor(), sentences, getattr(self, "n_jobs", None))
        if "words" in self._hides:
            return list(map(carry_over, sentences, found, strict=True))
        return found

    def transform(self, X: Samples) -> list[Sentence]:
        """Do the same as `predict`, as a step before the last of a Pipeline.

        Parameters
        ----------
        X : list, array or Series
            As for `predict`.

        Returns
        -------
        list of Sentence
            The list remembers `X`, from which a later step's `score` takes the gold.
        """
        samples = X if isinstance(X, Transformed) else as_list(X)
        return Transformed(self.predict(samples), source_of(samples))

    def set_output(self, *, transform: str | None = None) -> Self:
        """Accept the setting of a Pipeline. Sentences stay a list, since they are no table.

        Parameters
        ----------
        transform : ignored
            Only for scikit-learn's interface.

        Returns
        -------
        self
        """
        return self

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Name the output for the next step of a Pipeline.

        Parameters
        ----------
        input_features : ignored
            Only for scikit-learn's interface.

        Returns
        -------
        ndarray of str
            The one name "sentence".
        """
        check_is_fitted(self)
        return np.array(["sentence"], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.one_d_array = tags.input_tags.string = True
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags

    def _fit_gold(
        self, X: Samples, y: Samples | None, sample_weight: ArrayLike | None
    ) -> list[Sentence]:
        self._check_params()
        gold = self._gold(X, y)
        _, kept, weights = self._weighted(gold, sample_weight)
        with all_or_nothing(self):
            self._fit(kept, weights)
        return gold

    def _weighted(
        self, gold: list[Sentence], sample_weight: ArrayLike | None
    ) -> tuple[np.ndarray, list[Sentence], np.ndarray]:
        """The rows that have some weight, their sentences and their weights."""
        rows, weights = training_weights(sample_weight, len(gold))
        kept = [gold[row] for row in rows]
        if not any(kept):
            raise InputError(f"{type(self).__name__} cannot be fitted on empty sentences.")
        return rows, kept, weights

    def _fit(self, gold: list[Sentence], weights: np.ndarray) -> None:
        """Learn from sentences whose weights are all above 0, and typically 1."""
        raise NotImplementedError

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        """The function that predicts one batch. Several threads may call it at once."""
        raise NotImplementedError

    def _check_input(self, sentences: list[Sentence]) -> None:
        for row, sentence in enumerate(sentences):
            if sentence.words is None:
                raise SampleError(
                    row,
                    f"is raw text, but {type(self).__name__} needs words. Pass "
                    "a list of words for each sample, or put a Segmenter before it.",
                )

    def _gold(self, X: Samples, y: Samples | None) -> list[Sentence]:
        if y is None and isinstance(X, Transformed) and not any(map(self._has_gold, X)):
            # A frozen step has dropped the gold. Where it cut other words, the gold's are used.
            y = as_sentences(source_of(X))
            X = [one if one.words == old.words else old for one, old in zip(X, y, strict=True)]
        gold = self._merge_gold(X, y, as_sentences, self._merge)
        is_partial = self._takes_blanks and any(map(self._has_gold, filter(len, gold)))
        for row, sentence in enumerate(gold):
            if not ((is_partial and sentence.words is not None) or self._has_gold(sentence)):
                raise SampleError(
                    row,
                    f"has no gold {' or '.join(self._learns)} for "
                    f"{type(self).__name__} to learn from. Pass annotated sentences as X or y.",
                )
        if not any(gold):
            raise InputError(f"{type(self).__name__} cannot be fitted on empty sentences.")
        return gold

    def _has_gold(self, sentence: Sentence) -> bool:
        if self._takes_blanks and sentence:
            return any(any(is_known(sentence, layer)) for layer in self._learns)
        return any(getattr(sentence, layer) is not None for layer in self._learns)

    def _merge(self, row: int, sample: Sentence, target: Sentence) -> Sentence:
        """Features from the sample, and the layers to learn from the target."""
        if sample.words is None or "words" in self._hides:
            if "".join(sample.surface.split()) != "".join(target.surface.split()):
                raise SampleError(row, "has different text in X and y.")
            if sample.misc is not None and sample.words == target.words:
                target = unchecked(target, misc=sample.misc)
            if sample.text in (None, target.text):
                return target
            return target.replace(text=sample.text)
        if sample.words != target.words:
            raise SampleError(row, "has different words in X and y.")
        return unchecked(sample, **{layer: getattr(target, layer) for layer in self._hides})
