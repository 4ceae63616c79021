"""What a step's `transform` returns, so that the end of a Pipeline can still be scored."""

from collections.abc import Iterable
from typing import Any


class Transformed[T](list[T]):
    """Predictions that remember the samples that entered the first step.

    A Pipeline gives its last step only what the earlier ones returned, and they drop the gold.
    The memory is in the list and not in its items, and `predict` starts by copying the items.
    """

    def __init__(self, predictions: Iterable[T], source: Iterable[Any]) -> None:
        super().__init__(predictions)
        self._source = source


def source_of(X: Iterable[Any]) -> Iterable[Any]:
    """The samples as they were before any `transform`, with their gold."""
    return X._source if isinstance(X, Transformed) else X
