"""CYK over a sparse chart, in log space: Viterbi, inside and outside.

An item is a node of the grammar's tables over a span of words. Items are numbered so that each
comes after all that it can be made from. With ⊕ as max for Viterbi and as sum for inside:

    score(αB, i, k) = ⊕ over j of score(α, i, j) · score(B, j, k)
    score(A, i, k) = ⊕ over rules A → α of P(A → α) · score(α, i, k)
"""

from typing import NamedTuple

import numpy as np

from ...data.errors import InputError
from ...features.jit import inner, kernel
from ...features.types import Bools, Floats, Ints
from ..learning.logspace import log_add
from .tables import Tables

MAX_ITEMS = 30_000_000
NONE = -1


class Seeds(NamedTuple):
    """The nodes that each word may be. Word i has the rows bounds[i]:bounds[i + 1]."""

    bounds: Ints
    nodes: Ints
    scores: Floats
    useless: Bools = np.zeros((0, 0), np.bool_)  # [start, node], to leave out


class Items(NamedTuple):
    cells: Ints  # [start, end]: the span's first item, and the end of its items
    nodes: Ints
    scores: Floats
    children: Ints  # [item]: the left and the right child of its best derivation, or NONE


class Cell(NamedTuple):
    """The span being filled, by node."""

    scores: Floats
    children: Ints
    found: Ints  # the nodes that have a score, in order


def fill_chart(tables: Tables, seeds: Seeds, best: bool) -> Items:
    """Every item with its Viterbi score if `best`, or else with its inside score."""
    items = _fill(tables, seeds, best, MAX_ITEMS)
    if len(items.nodes) > MAX_ITEMS:
        raise InputError(
            f"The chart of these {len(seeds.bounds) - 1:,} words is over the limit of "
            f"{MAX_ITEMS:,} items. Split the sentence."
        )
    return items


@inner
def _index(items: Items, start: int, end: int, places: Ints, present: bool) -> None:
    """Enter a span's items in `places`, by node, or take them out again."""
    for item in range(items.cells[start, end, 0], items.cells[start, end, 1]):
        places[items.nodes[item]] = item if present else NONE


@inner
def _pairs(tables: Tables, items: Items, start: int, end: int, places: Ints, out: Ints) -> int:
    """Write (sequence, left item, right item) for each way to cover a span with two items."""
    count = 0
    for split in range(start + 1, end):
        _index(items, split, end, places, True)
        for left in range(items.cells[start, split, 0], items.cells[start, split, 1]):
            node = items.nodes[left]
            for step in range(tables.step_bounds[node], tables.step_bounds[node + 1]):
                right = places[np.uint32(tables.steps[step, 0])]
                if right != NONE:
                    out[count, 0] = tables.steps[step, 1]
                    out[count, 1] = left
                    out[count, 2] = right
                    count += 1
        _index(items, split, end, places, False)
    return count


@inner
def _offer(cell: Cell, node: int, score: float, left: int, right: int, best: bool) -> None:
    if not best:
        cell.scores[node] = log_add(cell.scores[node], score)
    elif score > cell.scores[node]:
        cell.scores[node] = score
        cell.children[node, 0] = left
        cell.children[node, 1] = right


@inner
def _apply_rules(tables: Tables, cell: Cell, node: int, item: int, best: bool) -> None:
    for row in range(tables.rule_bounds[node], tables.rule_bounds[node + 1]):
        score = cell.scores[node] + tables.weights[tables.rules[row, 1]]
        _offer(cell, tables.rules[row, 0], score, item, NONE, best)


@inner
def _complete(
    tables: Tables, cell: Cell, found: int, first_item: int, best: bool, useless: Bools
) -> int:
    """Add the nonterminals to a span's terminals or sequences, and return how many nodes it has."""
    for index in range(found):
        _apply_rules(tables, cell, cell.found[index], first_item + index, best)
    for node in range(tables.first_symbol, len(cell.scores)):
        if len(useless) and useless[0, node]:
            cell.scores[node] = -np.inf
        if cell.scores[node] > -np.inf:
            _apply_rules(tables, cell, node, first_item + found, best)
            cell.found[found] = node
            found += 1
    return found


@inner
def _add_seeds(tables: Tables, seeds: Seeds, cell: Cell, word: int) -> int:
    """Enter a word's seeds in the cell, and return how many are terminals."""
    found = 0
    for seed in range(seeds.bounds[word], seeds.bounds[word + 1]):
        node = seeds.nodes[seed]
        cell.scores[node] = seeds.scores[seed]
        cell.children[node, 0] = NONE
        cell.children[node, 1] = NONE
        if node < tables.first_symbol:  # `_complete` finds the nonterminals
            cell.found[found] = node
            found += 1
    return found


@kernel
def _resized(items: Items, count: int, size: int) -> Items:
    nodes = np.empty(size, np.int32)
    children = np.empty((size, 2), np.int32)
    scores = np.empty(size, np.float64)
    for item in range(count):
        nodes[item] = items.nodes[item]
        scores[item] = items.scores[item]
        children[item, 0] = items.children[item, 0]
        children[item, 1] = items.children[item, 1]
    return Items(items.cells, nodes, scores, children)


@kernel
def _fill(tables: Tables, seeds: Seeds, best: bool, most: int) -> Items:
    words = len(seeds.bounds) - 1
    size = len(tables.rule_bounds) - 1
    places, pairs = _workspace(tables, words)
    cell = Cell(np.full(size, -np.inf), np.empty((size, 2), np.int32), np.empty(size, np.int32))
    cells = np.zeros((words + 1, words + 1, 2), np.int32)
    count = np.int64(0)
    items = _resized(Items(cells, cell.found, cell.scores, cell.children), count, size)
    for width in range(1, words + 1):
        if count > most:
            break
        for start in range(words - width + 1):
            found = _add_seeds(tables, seeds, cell, start) if width == 1 else np.int64(0)
            for pair in range(_pairs(tables, items, start, start + width, places, pairs)):
                node = pairs[pair, 0]
                left = pairs[pair, 1]
                right = pairs[pair, 2]
                if cell.scores[node] == -np.inf:
                    cell.found[found] = node
                    found += 1
                _offer(cell, node, items.scores[left] + items.scores[right], left, right, best)
            found = _complete(tables, cell, found, count, best, seeds.useless[start:])
            if count + found > len(items.nodes):
                items = _resized(items, count, 2 * (count + found))
            cells[start, start + width, 0] = count
            cells[start, start + width, 1] = count + found
            for node in cell.found[:found]:
                items.nodes[count] = node
                items.scores[count] = cell.scores[node]
                items.children[count, 0] = cell.children[node, 0]
                items.children[count, 1] = cell.children[node, 1]
                cell.scores[node] = -np.inf
                count += 1
    return Items(cells, items.nodes[:count], items.scores[:count], items.children[:count])


@kernel
def _workspace(tables: Tables, words: int) -> tuple[Ints, Ints]:
    """Each node's item, and room for the edges of one span."""
    places = np.full(len(tables.rule_bounds) - 1, NONE, np.int32)
    return places, np.empty((words * len(tables.steps) + len(tables.rules), 4), np.int32)


@inner
def _edges(tables: Tables, items: Items, start: int, end: int, places: Ints, out: Ints) -> int:
    count = _pairs(tables, items, start, end, places, out)
    _index(items, start, end, places, True)
    for edge in range(count):
        out[edge, 0] = places[out[edge, 0]]
        out[edge, 3] = NONE
    for item in range(items.cells[start, end, 0], items.cells[start, end, 1]):
        node = items.nodes[item]
        for row in range(tables.rule_bounds[node], tables.rule_bounds[node + 1]):
            if tables.weights[tables.rules[row, 1]] > -np.inf:
                out[count, 0] = places[tables.rules[row, 0]]
                out[count, 1] = item
                out[count, 2] = NONE
                out[count, 3] = tables.rules[row, 1]
                count += 1
    _index(items, start, end, places, False)
    return count


@kernel
def span_edges(tables: Tables, items: Items, start: int, end: int) -> Ints:
    """Each way to make a span's items, children first: (item, left, right, rule), or NONEs."""
    places, edges = _workspace(tables, end - start)
    return edges[: _edges(tables, items, start, end, places, edges)]


@kernel
def outside_scores(tables: Tables, items: Items, root: int, uses: Floats) -> Floats:
    """Each item's outside score, given inside scores. Adds each rule's expected count to `uses`."""
    words = len(items.cells) - 1
    inside = items.scores
    places, edges = _workspace(tables, words)
    outside = np.full(len(inside), -np.inf)
    outside[root] = 0.0
    for width in range(words, 0, -1):
        for start in range(words - width + 1):
            for at in range(_edges(tables, items, start, start + width, places, edges) - 1, -1, -1):
                above = outside[edges[at, 0]]
                left = edges[at, 1]
                right = edges[at, 2]
                rule = edges[at, 3]
                if above == -np.inf:
                    continue
                if right == NONE:
                    outside[left] = log_add(outside[left], above + tables.weights[rule])
                    uses[rule] += np.exp(above + tables.weights[rule] + inside[left] - inside[root])
                else:
                    outside[left] = log_add(outside[left], above + inside[right])
                    outside[right] = log_add(outside[right], above + inside[left])
    return outside


def find_item(items: Items, node: int, start: int, end: int) -> int:
    """The item of a node over a span, or NONE."""
    first, last = items.cells[start, end].tolist()
    found = np.flatnonzero(items.nodes[first:last] == node)
    return first + int(found[0]) if len(found) else NONE
