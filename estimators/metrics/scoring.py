"""Scores by the name of a metric, and scorers for scikit-learn's `scoring=`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from numpy.typing import ArrayLike
from sklearn.utils.metadata_routing import MetadataRequest

from ...data.schemes.conversion import match_scheme, scheme_of
from ...data.types.samples import as_list
from ..transformed import source_of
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


@dataclass(unsafe_hash=True)
class Scorer:
    """A picklable `scorer(estimator, X, y=None)`. Without `y`, the gold is in `X`.

    A search passes it `sample_weight`.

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
    _weight_request: bool | str | None = field(default=True, init=False, repr=False, compare=False)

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
        gold = as_list(source_of(X) if y is None else y, "The gold")
        gold = match_scheme(gold, scheme_of(predicted))
        return get_metric(self.metric)(gold, predicted, sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether metadata routing passes weights to this scorer, as by default it does.

        Parameters
        ----------
        sample_weight : bool, str or None
            A string is the name under which the weights are given.

        Returns
        -------
        self
        """
        self._weight_request = sample_weight
        return self

    def get_metadata_routing(self) -> MetadataRequest:
        """Tell scikit-learn what this scorer asks for.

        Returns
        -------
        MetadataRequest
        """
        request: Any = MetadataRequest(owner=self)
        request.score.add_request(param="sample_weight", alias=self._weight_request)
        return request

    def _accept_sample_weight(self) -> bool:
        """scikit-learn asks this of each scorer in a dict."""
        return True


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
