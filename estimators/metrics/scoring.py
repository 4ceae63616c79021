"""Scores by the name of a metric, and scorers for scikit-learn's `scoring=`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import ArrayLike

from ...data.schemes.conversion import match_scheme, scheme_of
from ...data.types.samples import as_list
from .table import get_metric


class Predictor(Protocol):
    """A fitted estimator or Pipeline."""

    def predict(self, X: Any, /) -> Any: ...


def evaluate(gold: Iterable[Any], predicted: Iterable[Any], *names: str) -> dict[str, float]:
    """Score predictions on the named metrics.

    Gold trees in GSD's scheme are converted to that of the predictions, with a warning.

    Parameters
    ----------
    gold, predicted : list
        Sentences, trees, frames or labels, as the metrics need.
    *names : str
        By default "uas" and "las".

    Returns
    -------
    dict
        Each metric's score, from 0 to 1.

    Examples
    --------
    >>> evaluate([["北京", "大学", "好"]], [["北京大学", "好"]], "words")
    {'words': 0.4}
    """
    predicted = as_list(predicted, "The prediction")
    gold = match_scheme(as_list(gold, "The gold"), scheme_of(predicted))
    return {name: get_metric(name)(gold, predicted) for name in names or ("uas", "las")}


@dataclass(frozen=True)
class Scorer:
    """A picklable `scorer(estimator, X, y=None)`. Without `y`, the gold is in `X`.

    Parameters
    ----------
    metric : str
        The name of a metric.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> X, y = [[0], [1], [2], [3]], ["a", "a", "a", "b"]
    >>> Scorer("accuracy")(DummyClassifier().fit(X, y), X, y)
    0.75
    """

    metric: str

    def __post_init__(self) -> None:
        get_metric(self.metric)

    def __call__(
        self,
        estimator: Predictor,
        X: Iterable[Any],
        y: Iterable[Any] | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> float:
        X = list(X) if isinstance(X, Iterator) else X
        predicted = estimator.predict(X)
        gold = match_scheme(as_list(X if y is None else y, "The gold"), scheme_of(predicted))
        return get_metric(self.metric)(gold, predicted, sample_weight)


def scorers(*names: str) -> dict[str, Scorer]:
    """Make the dict for `scoring=` in `cross_validate` or `GridSearchCV`.

    Parameters
    ----------
    *names : str
        The names of metrics.

    Returns
    -------
    dict
        A `Scorer` for each name.

    Examples
    --------
    >>> scorers("las", "uas")
    {'las': Scorer(metric='las'), 'uas': Scorer(metric='uas')}
    """
    return {name: Scorer(name) for name in names}
