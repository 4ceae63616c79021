"""One unpruned C4.5 tree (Quinlan 1993), over columns of small integers.

A category's integer is its index, and a number's is its rank among the training values.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.text.units import Indices
from ...features.jit import inner, kernel
from ...features.types import Floats
from ..storage.state import check_range, check_shape, require

_TINY = 1e-9


class DecisionTree(NamedTuple):
    """A row for each node. The children of node i are `children[i]` up to `children[i + 1]`."""

    column: Indices  # the one that the node tests, or -1 at a leaf
    children: Indices
    highest: Indices  # the highest value of the parent's column among the node's cases
    counts: Floats  # the node's cases in each class
    gain: Floats  # of its test, in bits over all its cases

    def check(self, place: str, columns: int, classes: int) -> None:
        """Refuse a stored one unless each node but the first is the child of an earlier one."""
        check_shape(f"{place}.column", self.column, None)
        size = len(self.column)
        check_shape(f"{place}.children", self.children, size + 1)
        check_shape(f"{place}.highest", self.highest, size)
        check_shape(f"{place}.counts", self.counts, size, classes)
        check_shape(f"{place}.gain", self.gain, size)
        check_range(f"{place}.column", self.column, -1, columns)
        check_range(f"{place}.children", self.children[:-1], np.arange(size) + 1, size + 1)
        branches = np.diff(self.children)
        fits = np.where(self.column >= 0, branches > 0, branches == 0).all()
        whole = (self.children[0], self.children[-1]) == (1, size)
        require(fits and whole, f"{place}.children is not a tree with tests at its branches.")


@inner
def _plogp(count: float) -> float:
    return count * np.log2(count) if count > 0 else 0.0


@inner
def _information(counts: Floats) -> float:
    """The entropy of these counts, times their sum."""
    total = bits = 0.0
    for count in counts:
        total += count
        bits -= _plogp(count)
    return bits + _plogp(total)


@kernel
def _best_test(
    values: Indices, labels: Indices, counts: Floats, categorical: bool, min_cases: int
) -> tuple[float, float, int]:
    """From cases sorted by value: the gain, the split information, and where a number is cut.

    A category gets a branch for each value. A number is cut where the gain is highest, less
    the bits that it takes to name the cut (Quinlan 1996). Two branches need `min_cases` each.
    """
    size = len(values)
    before = _information(counts)
    seen = np.zeros(len(counts))
    unseen = counts.copy()
    gain = before if categorical else 0.0
    split = _plogp(size)
    cut = start = large = cuts = 0
    for end in range(1, size + 1):
        seen[labels[end - 1]] += 1
        unseen[labels[end - 1]] -= 1
        if end < size and values[end] == values[end - 1]:
            continue
        if categorical:
            gain -= _information(seen)
            split -= _plogp(end - start)
            large += end - start >= min_cases
            seen.fill(0)
            start = end
        elif min_cases <= end <= size - min_cases:
            cuts += 1
            found = before - _information(seen) - _information(unseen)
            if found > gain + _TINY:
                gain, cut = found, end
    if categorical:
        return (gain if large >= 2 else 0.0), split, 0
    return gain - np.log2(max(cuts, 1)), split - _plogp(cut) - _plogp(size - cut), cut


@inner
def _choose(gains: Floats, splits: Floats) -> int:
    """The highest gain ratio among the tests whose gain is at least average, or -1."""
    total, useful, best = 0.0, 0, -1
    for gain in gains:
        if gain > _TINY:
            total += gain
            useful += 1
    for test in range(len(gains)):
        eligible = gains[test] > _TINY and gains[test] * useful >= total - _TINY
        if eligible and (
            best < 0 or gains[test] / splits[test] > gains[best] / splits[best] + _TINY
        ):
            best = test
    return best


@kernel
def _partition(orders: Indices, start: int, end: int, child: Indices, starts: Indices) -> None:
    """In each column's order, move the cases to their children's slices, keeping them sorted."""
    for order in orders:
        free = starts.copy()
        for case in order[start:end].copy():
            order[free[child[case]]] = case
            free[child[case]] += 1


@kernel
def _grow(
    table: Indices,
    orders: Indices,
    labels: Indices,
    categorical: NDArray[np.bool_],
    min_cases: int,
    tree: DecisionTree,
) -> int:
    """Fill in the tree, breadth first, and return its size. A node's cases lie in one slice."""
    width, cases = table.shape
    starts, ends = np.zeros(2 * cases, np.int64), np.zeros(2 * cases, np.int64)
    gains, splits, cuts = np.zeros(width), np.zeros(width), np.zeros(width, np.int64)
    values, classes, child = labels.copy(), labels.copy(), labels.copy()
    ends[0] = cases
    node = 0
    size = 1
    while node < size:
        start, end, counts = starts[node], ends[node], tree.counts[node]
        for case in orders[0, start:end]:
            counts[labels[case]] += 1
        for column in range(width):
            for place, case in enumerate(orders[column, start:end]):
                values[place], classes[place] = table[column, case], labels[case]
            gains[column], splits[column], cuts[column] = _best_test(
                values[: end - start], classes, counts, categorical[column], min_cases
            )
        best = _choose(gains, splits)
        first_child = size
        tree.column[node] = best
        tree.children[node] = first_child
        if best >= 0:
            tree.gain[node] = gains[best]
            for place, case in enumerate(orders[best, start:end]):
                value = table[best, case]
                new_category = categorical[best] and value != tree.highest[size - 1]
                if place == 0 or place == cuts[best] or new_category:
                    starts[size] = start + place
                    size += 1
                ends[size - 1] = start + place + 1
                tree.highest[size - 1] = value
                child[case] = size - 1 - first_child
            _partition(orders, start, end, child, starts[first_child:size])
        node += 1
    tree.children[size] = size
    return size


def grow_tree(
    table: Indices, labels: Indices, n_classes: int, categorical: NDArray[np.bool_], min_cases: int
) -> DecisionTree:
    """`table` has a row for each case."""
    table = np.ascontiguousarray(table.T)
    room = 2 * len(labels)
    column, children, highest = np.zeros((3, room), np.int64)
    tree = DecisionTree(column, children, highest, np.zeros((room, n_classes)), np.zeros(room))
    size = _grow(table, table.argsort(1), labels, categorical, min_cases, tree)
    return DecisionTree(
        column=tree.column[:size].copy(),
        children=tree.children[: size + 1].copy(),
        highest=tree.highest[:size].copy(),
        counts=tree.counts[:size].copy(),
        gain=tree.gain[:size].copy(),
    )


def descend(tree: DecisionTree, table: Indices, categorical: NDArray[np.bool_]) -> Indices:
    """The node at which each case stops: a leaf, or a node with no branch for its category."""
    parents = np.repeat(np.arange(len(tree.column)), np.diff(tree.children))
    branches = (parents << 32) + tree.highest[1:]  # sorted, for nodes 1, 2, ...
    nodes = np.zeros(len(table), np.int64)
    moving = np.arange(len(table))
    while len(moving := moving[tree.column[nodes[moving]] >= 0]):
        here = nodes[moving]
        values = table[moving, tree.column[here]]
        below = 1 + np.searchsorted(branches, (here << 32) + values)
        below = below.clip(tree.children[here], tree.children[here + 1] - 1)
        found = ~categorical[tree.column[here]] | (tree.highest[below] == values)
        moving = moving[found]
        nodes[moving] = below[found]
    return nodes
