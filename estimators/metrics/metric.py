"""Metrics as counts for each sample, from which scores can be resampled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data.errors import InputError
from ...data.types.samples import as_list
from ..validation import check_weights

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
