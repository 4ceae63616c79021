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
    left: NDArray[np.uint8] | None  # of a test's training weight, the 256ths that went left

    @classmethod
    def of(cls, forest: Any) -> FlatForest:
        trees = [estimator.tree_ for estimator in forest.estimators_]
        column, exact, values = (
            np.concatenate([getattr(tree, name) for tree in trees])
            for name in ("feature", "threshold", "value")
        )
        right = np.concatenate([t.children_right - np.arange(t.node_count) for t in trees])
        leaves = column < 0
        weights = np.concatenate([tree.weighted_n_node_samples for tree in trees])
        left = (256 * np.roll(weights, -1) / weights * ~leaves).clip(0, 255).astype(np.uint8)
        shares, rows = np.unique(values[leaves, 0].astype(np.float32), axis=0, return_inverse=True)
        column[leaves], right[leaves] = -1, rows.ravel()
        # Features are float32, so rounding a threshold down changes no comparison.
        threshold = exact.astype(np.float32)
        threshold = np.where(threshold > exact, np.nextafter(threshold, -np.inf), threshold)
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32)
        return cls(roots, column.astype(np.int16), threshold, right.astype(np.int32), shares, left)

    def check(self, place: str, columns: int, classes: int) -> None:
        """Refuse a stored one unless every path leads forwards to a leaf, within the arrays."""
        check_shape(f"{place}.roots", self.roots, None)
        check_shape(f"{place}.column", self.column, None)
        size = len(self.column)
        check_shape(f"{place}.threshold", self.threshold, size)
        check_shape(f"{place}.right", self.right, size)
        check_shape(f"{place}.shares", self.shares, None, classes)
        if self.left is not None:
            check_shape(f"{place}.left", self.left, size)
        check_range(f"{place}.roots", self.roots, 0, size)
        check_range(f"{place}.column", self.column, -1, columns)
        tests = np.flatnonzero(self.column >= 0)
        check_range(f"{place}.right", self.right[tests], 2, size - tests)
        check_range(f"{place}.right", self.right[self.column < 0], 0, len(self.shares))
        are_shares = self.shares.min() >= 0 and self.shares.any(axis=1).all()
        require(are_shares, f"{place}.shares has a row that is negative or empty.")

    def predict_proba(self, table: NDArray[np.float32]) -> NDArray[np.float64]:
        totals = np.zeros((len(table), self.shares.shape[1]))
        _add_shares(self._replace(left=None), np.ascontiguousarray(table), totals)
        return totals / totals.sum(1, keepdims=True)

    def _contributions(self, row: NDArray[np.float32]) -> tuple[np.ndarray, np.ndarray]:
        """The classes' shares at the roots, and how far each column's tests then move them.

        Together they sum to the row's probabilities (Saabas 2014). A forest that does not know
        how its training pairs went takes each test to halve them.
        """
        left = np.full(len(self.column), 0.5) if self.left is None else (self.left + 0.5) / 256
        expected = _expected_shares(self.column, self.right, self.shares, left)
        moves = np.zeros((len(row), self.shares.shape[1]))
        for node in self.roots.tolist():
            while (column := self.column[node]) >= 0:
                child = node + (1 if row[column] <= self.threshold[node] else self.right[node])
                moves[column] += expected[child] - expected[node]
                node = child
        return expected[self.roots].mean(0), moves / len(self.roots)


@kernel
def _expected_shares(
    column: NDArray[np.int16], right: NDArray[np.int32], shares: np.ndarray, left: np.ndarray
) -> np.ndarray:
    """At each node, the mean of the leaves below it."""
    expected = np.zeros((len(column), shares.shape[1]))
    for node in range(len(column) - 1, -1, -1):
        for label in range(shares.shape[1]):
            if column[node] < 0:
                expected[node, label] = shares[right[node], label]
            else:
                expected[node, label] = left[node] * expected[node + 1, label]
                expected[node, label] += (1 - left[node]) * expected[node + right[node], label]
    return expected


@kernel
def _add_shares(forest: FlatForest, table: NDArray[np.float32], totals: np.ndarray) -> None:
    roots, column, threshold, right, shares, _ = forest
    for start in range(0, len(table), _BLOCK):
        for root in roots:
            for row in range(start, min(start + _BLOCK, len(table))):
                node = root
                while column[node] >= 0:
                    node += 1 if table[row, column[node]] <= threshold[node] else right[node]
                for label in range(shares.shape[1]):
                    totals[row, label] += shares[right[node], label]
