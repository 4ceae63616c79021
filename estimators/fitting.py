"""What many estimators do inside `fit`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from sklearn.base import BaseEstimator

from ..data.errors import InputError
from ..data.limits import MAX_LABELS


@contextmanager
def all_or_nothing(estimator: BaseEstimator) -> Iterator[None]:
    """A fit that is refused or interrupted leaves the estimator as it was."""
    before = dict(vars(estimator))
    try:
        yield
    except BaseException:
        estimator.__dict__ = before
        raise


def index_labels[T](
    labels: Sequence[T], kind: str, limit: int = MAX_LABELS, *, earlier: Sequence[T] = ()
) -> tuple[list[T], np.ndarray]:
    """The distinct labels in order, after any `earlier` ones, and each label's index among them."""
    classes = [*earlier, *sorted(set(labels).difference(earlier), key=repr)]
    if len(classes) > limit:
        raise InputError(
            f"Found {len(classes):,} distinct {kind}, over the limit of {limit:,}. "
            f"Is a column shifted? Some are {classes[:: len(classes) // 3][:3]}."
        )
    index = {label: number for number, label in enumerate(classes)}
    return classes, np.fromiter(map(index.__getitem__, labels), np.int32, len(labels))


def epoch_order(weights: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """A shuffled epoch in which each sample occurs, on average, as often as its weight."""
    visits = np.floor(weights + random.random_sample(len(weights))).astype(np.int64)
    return random.permutation(np.repeat(np.arange(len(weights)), visits))
