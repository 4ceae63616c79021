"""Metrics as counts for each sample, from which scores can be resampled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...data.errors import InputError, SampleError
from ...data.types.samples import as_list
from ..validation import check_weights

Counts = NDArray[np.float64]


def ratio(part: Counts, whole: Counts) -> Counts:
    """The quotient, or 0 where `whole` is 0."""
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)


def f1(totals: Counts) -> Counts:
    """From totals whose last axis is (right, gold, predicted), like the next two."""
    return ratio(2 * totals[..., 0], totals[..., 1] + totals[..., 2])


def recall(totals: Counts) -> Counts:
    return ratio(totals[..., 0], totals[..., 1])


def precision(totals: Counts) -> Counts:
    return ratio(totals[..., 0], totals[..., 2])


def check_paired(gold: Sequence[object], predicted: Sequence[object]) -> None:
    if len(gold) != len(predicted) or not gold:
        raise InputError(f"Cannot score {len(predicted)} predictions against {len(gold)} gold.")


def count_each[T](
    count: Callable[[T, T], tuple[int, int, int]], gold: Sequence[T], predicted: Sequence[T]
) -> Counts:
    """A row of (right, gold, predicted) for each sample. An error names its sample."""
    counts = np.empty((len(gold), 3))
    for row, pair in enumerate(zip(gold, predicted, strict=True)):
        try:
            counts[row] = count(*pair)
        except InputError as error:
            raise SampleError(row, f": {error}", "Cannot score sample") from None
    return counts


@dataclass(frozen=True)
class Metric:
    """A score that is a function of counts summed over samples, so that it can be resampled.

    Parameters
    ----------
    count : callable
        From the gold and the predictions to an array with one row of counts a sample.
    value : callable, default=f1
        From summed rows to a score. It works along the last axis.

    Examples
    --------
    >>> def count_initials(gold, predicted):
    ...     return [(one[0] == other[0], 1, 1) for one, other in zip(gold, predicted)]
    >>> Metric(count_initials)(["NN", "VV"], ["NR", "AD"])
    0.5
    """

    count: Callable[[Sequence[Any], Sequence[Any]], ArrayLike]
    value: Callable[[Counts], Counts] = f1

    def counts(self, gold: Iterable[Any], predicted: Iterable[Any]) -> Counts:
        """Count each sample.

        Parameters
        ----------
        gold, predicted : list
            Equally long.

        Returns
        -------
        ndarray of shape (samples, columns)
            For most metrics, the columns are the right, the gold and the predicted items.
        """
        gold = as_list(gold, "The gold")
        predicted = as_list(predicted, "The prediction")
        check_paired(gold, predicted)
        return np.asarray(self.count(gold, predicted), np.float64)

    def wrong(self, gold: Iterable[Any], predicted: Iterable[Any]) -> list[int]:
        """Find the samples that score less than the gold itself would.

        Parameters
        ----------
        gold, predicted : list
            Equally long.

        Returns
        -------
        list of int
            Their positions.
        """
        scores = self.value(self.counts(gold, predicted))
        best = self.value(self.counts(gold, gold))
        return np.flatnonzero(scores < best).tolist()

    def __call__(
        self, gold: Iterable[Any], predicted: Iterable[Any], sample_weight: ArrayLike | None = None
    ) -> float:
        counts = self.counts(gold, predicted)
        return float(self.value(check_weights(sample_weight, len(counts)) @ counts))
