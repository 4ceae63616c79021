"""A fitted scikit-learn forest as plain arrays, which can be stored and predicted from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import kernel
from ..storage.state import check_range, check_shape, require

_BLOCK = 1024  # rows that stay in the cache while every tree reads them


class FlatForest(NamedTuple):
    """The trees' nodes end to end, each followed by its left child."""

    roots: NDArray[np.int32]
    column: NDArray[np.int16]  # the one that the node tests, or -1 at a leaf
    threshold: NDArray[np.float32]
    right: NDArray[np.int32]  # how far ahead the right child is; at a leaf, its row of `shares`
    shares: NDArray[np.float32]  # of each class

    @classmethod
    def of(cls, forest: Any) -> "FlatForest":
        trees = [estimator.tree_ for estimator in forest.estimators_]
        column, exact, values = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("feature", "threshold", "value")
        )
        right = np.concatenate([t.children_right - np.arange(t.node_count) for t in trees])
        leaves = column < 0
        shares, rows = np.unique(values[leaves, 0].astype(np.float32), axis=0, return_inverse=True)
        column[leaves], right[leaves] = -1, rows.ravel()
        # Features are float32, so rounding a threshold down changes no comparison.
        threshold = exact.astype(np.float32)
        threshold = np.where(threshold > exact, np.nextafter(threshold, -np.inf), threshold)
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32)
        return cls(roots, column.astype(np.int16), threshold, right.astype(np.int32), shares)

    def check(self, place: str, columns: int, classes: int) -> None:
        """Refuse a stored one unless every path leads forwards to a leaf, within the arrays."""
        check_shape(f"{place}.roots", self.roots, None)
        check_shape(f"{place}.column", self.column, None)
        size = len(self.column)
        check_shape(f"{place}.threshold", self.threshold, size)
        check_shape(f"{place}.right", self.right, size)
        check_shape(f"{place}.shares", self.shares, None, classes)
        check_range(f"{place}.roots", self.roots, 0, size)
        check_range(f"{place}.column", self.column, -1, columns)
        tests = np.flatnonzero(self.column >= 0)
        check_range(f"{place}.right", self.right[tests], 2, size - tests)
        check_range(f"{place}.right", self.right[self.column < 0], 0, len(self.shares))
        are_shares = self.shares.min() >= 0 and self.shares.any(axis=1).all()
        require(are_shares, f"{place}.shares has a row that is negative or empty.")

    def predict_proba(self, table: NDArray[np.float32]) -> NDArray[np.float64]:
        totals = np.zeros((len(table), self.shares.shape[1]))
        _add_shares(self, np.ascontiguousarray(table), totals)
        return totals / totals.sum(1, keepdims=True)


@kernel
def _add_shares(forest: FlatForest, table: NDArray[np.float32], totals: np.ndarray) -> None:
    roots, column, threshold, right, shares = forest
    for start in range(0, len(table), _BLOCK):
        for root in roots:
            for row in range(start, min(start + _BLOCK, len(table))):
                node = root
                while column[node] >= 0:
                    node += 1 if table[row, column[node]] <= threshold[node] else right[node]
                for label in range(shares.shape[1]):
                    totals[row, label] += shares[right[node], label]
