"""Eisner's algorithm over candidate arcs, at first, second and third order.

With k the candidate rank of head h's own head (always 0 below third order):

    attached[h→d, k] = max over siblings s of
        attached[h→s, k] + gap(s, d) + attachment(h, d, s, k)
    gap(s, d) = max over r of complete[s, r + 1, h] + complete[d, r, h]
    complete[h, b, k] = edge(h, b) + max over d of attached[h→d, k] + complete[d, b, h]

where complete[h, b] is the half of h's subtree that stops just short of position b. See Eisner
(1996), McDonald and Pereira (2006), and model 1 of Koo and Collins (2010).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import inner, kernel
from .graph import Graph, Ints, TreeScores, attachment, grand_options, nearest_arc


class Chart(NamedTuple):
    complete: NDArray[np.float64]  # [head, beyond, k]
    attached: NDArray[np.float64]  # [arc, k]
    gaps: NDArray[np.float64]  # [sibling, dep], under the head in hand
    outermost: Ints  # the arc that each complete span chose
    sibling: Ints  # the arc that each attached arc chose; itself for none


@inner
def _rank(graph: Graph, arc: int) -> int:
    return graph.rank[arc] if graph.order == 3 else 0


@inner
def _best_gap(graph: Graph, chart: Chart, inner_arc: int, arc: int) -> tuple[float, int]:
    """The best way for two siblings to share the words between them, and the inner one's last."""
    sibling, dep = graph.deps[inner_arc], graph.deps[arc]
    inner_rank, rank, step = _rank(graph, inner_arc), _rank(graph, arc), np.sign(dep - sibling)
    best, split = -np.inf, np.int64(sibling)
    for distance in range(abs(dep - sibling)):
        last = sibling + step * distance
        score = chart.complete[sibling, last + step, inner_rank] + chart.complete[dep, last, rank]
        if score > best:
            best, split = score, last
    return best, split


@inner
def _attach(graph: Graph, scores: TreeScores, chart: Chart, arc: int) -> None:
    head, dep = graph.heads[arc], graph.deps[arc]
    options, alone = grand_options(graph, head), chart.complete[dep, head, _rank(graph, arc)]
    for rank in range(options):
        chart.attached[arc, rank] = alone + scores.attachments[attachment(graph, arc, arc, rank)]
        chart.sibling[arc, rank] = arc
    for inner_arc in range(nearest_arc(graph, arc), arc):
        sibling = graph.deps[inner_arc]
        if graph.order == 3 or np.isnan(chart.gaps[sibling, dep]):
            chart.gaps[sibling, dep] = _best_gap(graph, chart, inner_arc, arc)[0]
        gap, cell = chart.gaps[sibling, dep], attachment(graph, arc, inner_arc, 0)
        for rank in range(options):
            score = chart.attached[inner_arc, rank] + gap + scores.attachments[cell + rank]
            if score > chart.attached[arc, rank]:
                chart.attached[arc, rank], chart.sibling[arc, rank] = score, inner_arc


@inner
def _complete(graph: Graph, scores: TreeScores, chart: Chart, head: int, beyond: int) -> None:
    options, side = grand_options(graph, head), 2 * head + (beyond > head)
    edge, width = scores.edges[head, beyond], abs(beyond - head)
    for rank in range(options):
        chart.complete[head, beyond, rank] = edge if width == 1 else -np.inf
    for arc in range(graph.first[side], graph.first[side + 1]):
        dep = graph.deps[arc]
        if abs(dep - head) >= width:
            break
        rest = edge + chart.complete[dep, beyond, _rank(graph, arc)]
        for rank in range(options if rest > -np.inf else 0):
            score = chart.attached[arc, rank] + rest
            if score > chart.complete[head, beyond, rank]:
                chart.complete[head, beyond, rank], chart.outermost[head, beyond, rank] = score, arc


@inner
def _fill(graph: Graph, scores: TreeScores, chart: Chart) -> int:
    """Fill the chart, and return the best arc from the root, or -1 if there is no tree."""
    count = len(graph.choices) - 1
    for width in range(count):
        for low in range(1, count - width + 1):
            for side in range(2):
                head, last = (low, low + width) if side else (low + width, low)
                if width and graph.arc_at[head, last] >= 0:
                    _attach(graph, scores, chart, graph.arc_at[head, last])
                _complete(graph, scores, chart, head, last + 2 * side - 1)
    best, chosen = -np.inf, -1
    for arc in range(graph.first[1], graph.first[2]):
        word, rank = graph.deps[arc], _rank(graph, arc)
        halves = chart.complete[word, 0, rank] + chart.complete[word, count + 1, rank]
        if halves + scores.attachments[graph.start[arc]] > best:
            best, chosen = halves + scores.attachments[graph.start[arc]], arc
    return chosen


@inner
def _trace(graph: Graph, chart: Chart, root_arc: int, agenda: Ints, heads: Ints) -> None:
    """Follow the choices down. The agenda holds each word's arc and its subtree's two bounds."""
    agenda[0, 0], agenda[0, 1], agenda[0, 2] = root_arc, 0, len(heads) + 1
    filled = 1
    for item in range(len(heads)):
        word, rank = graph.deps[agenda[item, 0]], _rank(graph, agenda[item, 0])
        heads[word - 1] = graph.heads[agenda[item, 0]]
        for side in range(2):
            outer, step = np.int64(agenda[item, 1 + side]), 2 * side - 1
            arc = chart.outermost[word, outer, rank] if outer != word + step else -1
            while arc >= 0:
                inner_arc = chart.sibling[arc, rank]
                split = word if inner_arc == arc else _best_gap(graph, chart, inner_arc, arc)[1]
                agenda[filled, 0], agenda[filled, 1 + side] = arc, outer
                agenda[filled, 2 - side] = split
                filled += 1
                arc, outer = -1 if inner_arc == arc else inner_arc, split + step


@kernel
def decode_eisner(graph: Graph, scores: TreeScores) -> Ints:
    """Each word's head in the best projective tree with one root; all 0 if there is none."""
    size, arcs = len(graph.choices), len(graph.heads)
    options = graph.candidates.shape[1] if graph.order == 3 else 1
    chart = Chart(
        np.empty((size, size + 1, options)),
        np.empty((arcs, options)),
        np.full((size, size), np.nan),
        np.empty((size, size + 1, options), np.int32),
        np.empty((arcs, options), np.int32),
    )
    heads, root_arc = np.zeros(size - 1, np.int32), _fill(graph, scores, chart)
    if root_arc >= 0:
        _trace(graph, chart, root_arc, np.empty((size, 3), np.int32), heads)
    return heads
