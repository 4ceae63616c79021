"""Metrics as counts for each sample, and scorers for scikit-learn's `scoring=`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data.errors import InputError, unknown_name
from ...data.types.samples import as_list
from ..base import check_weights

Counts = NDArray[np.float64]


def _ratio(part: Counts, whole: Counts) -> Counts:
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)


def f1(totals: Counts) -> Counts:
    """From totals whose last axis is (right, gold, predicted), like the next two."""
    return _ratio(2 * totals[..., 0], totals[..., 1] + totals[..., 2])


def recall(totals: Counts) -> Counts:
    return _ratio(totals[..., 0], totals[..., 1])


def precision(totals: Counts) -> Counts:
    return _ratio(totals[..., 0], totals[..., 2])


@dataclass(frozen=True)
class Metric:
    """A score that is a function of counts summed over samples, so that it can be resampled.

    Parameters
    ----------
    count : callable
        From the gold and the predictions to an array with one row of counts a sample.
    value : callable, default=f1
        From summed rows to a score. It works along the last axis.
    """

    count: Callable[[Sequence[Any], Sequence[Any]], Counts]
    value: Callable[[Counts], Counts] = f1

    def counts(self, gold: Any, predicted: Any) -> Counts:
        gold, predicted = as_list(gold, "The gold"), as_list(predicted, "The prediction")
        if len(gold) != len(predicted) or not gold:
            raise InputError(f"Cannot score {len(predicted)} predictions against {len(gold)} gold.")
        return np.asarray(self.count(gold, predicted), np.float64)

    def wrong(self, gold: Any, predicted: Any) -> list[int]:
        """The positions of the samples that score less than the gold itself would."""
        scores = (self.value(self.counts(gold, side)) for side in (predicted, gold))
        return np.flatnonzero(np.less(*scores)).tolist()

    def __call__(self, gold: Any, predicted: Any, sample_weight: Any = None) -> float:
        counts = self.counts(gold, predicted)
        return float(self.value(check_weights(sample_weight, len(counts)) @ counts))


@cache
def all_metrics() -> dict[str, Metric]:
    """Every metric by name. Each task's module has its own, in `METRICS`."""
    from . import constituency, dependency, entailment, labels, roles

    modules = (labels, constituency, dependency, entailment, roles)
    return {name: metric for module in modules for name, metric in module.METRICS.items()}


def get_metric(name: str) -> Metric:
    metrics = all_metrics()
    if str(name).lower() not in metrics:
        raise unknown_name("metric", str(name).lower(), metrics)
    return metrics[name.lower()]


def evaluate(gold: Any, predicted: Any, *names: str) -> dict[str, float]:
    """Score predictions on the named metrics (by default UAS and LAS), from 0 to 1.

    >>> evaluate([["北京", "大学", "好"]], [["北京大学", "好"]], "words")
    {'words': 0.4}
    """
    gold, predicted = as_list(gold, "The gold"), as_list(predicted, "The prediction")
    return {name: get_metric(name)(gold, predicted) for name in names or ("uas", "las")}


@dataclass(frozen=True)
class Scorer:
    """A picklable `scorer(estimator, X, y=None)`. Without `y`, the gold is in `X`."""

    metric: str

    def __post_init__(self) -> None:
        get_metric(self.metric)

    def __call__(self, estimator: Any, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        X = list(X) if isinstance(X, Iterator) else X
        gold = X if y is None else y
        return get_metric(self.metric)(gold, estimator.predict(X), sample_weight)


def scorers(*names: str) -> dict[str, Scorer]:
    """The dict for `scoring=` in `cross_validate` or `GridSearchCV`.

    >>> scorers("las", "uas")
    {'las': Scorer(metric='las'), 'uas': Scorer(metric='uas')}
    """
    return {name: Scorer(name) for name in names}
