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
from ...features.types import Floats, Ints
from .graph import Graph, TreeScores, attachment, grand_options, nearest_arc

Choice = tuple[float, int | np.integer]  # the best score, and what gives it


class EisnerChart(NamedTuple):
    """Best scores only: `_trace` finds the choices again, which keeps branches out of `_fill`."""

    complete: Floats  # [head, beyond, k]
    attached: Floats  # [arc, k]
    gaps: Floats  # [sibling, dep], under the head in hand


@inner
def _half(graph: Graph, chart: EisnerChart, arc: int, beyond: int) -> float:
    """The best half-subtree of an arc's dependent that stops short of `beyond`."""
    rank = graph.rank[arc] if graph.order == 3 else 0
    return chart.complete[np.uint32(graph.deps[arc]), np.uint32(beyond), np.uint32(rank)]


@inner
def _best_gap(graph: Graph, chart: EisnerChart, inner_arc: int, arc: int) -> Choice:
    """The best way for two siblings to share the words between them, and the inner one's last."""
    sibling = graph.deps[inner_arc]
    dep = graph.deps[arc]
    best = -np.inf
    split = np.int64(sibling)
    step = 1 if dep > sibling else -1
    for distance in range(abs(dep - sibling)):
        last = sibling + step * distance
        score = _half(graph, chart, inner_arc, last + step) + _half(graph, chart, arc, last)
        if score > best:
            best = score
            split = last
    return best, split


@inner
def _best_sibling(
    graph: Graph, scores: TreeScores, chart: EisnerChart, arc: int, rank: int
) -> Choice:
    """attached[arc, rank], and the arc of the sibling that gives it: itself for none."""
    best = scores.attachments[attachment(graph, arc, arc, rank)]
    best += _half(graph, chart, arc, graph.heads[arc])
    chosen = arc
    for other in range(np.uint32(nearest_arc(graph, arc)), np.uint32(arc)):
        gap = chart.gaps[np.uint32(graph.deps[other]), np.uint32(graph.deps[arc])]
        own = scores.attachments[np.uint32(attachment(graph, arc, np.int64(other), rank))]
        score = chart.attached[other, rank] + gap + own
        if score > best:
            best = score
            chosen = np.int64(other)
    return best, chosen


@inner
def _fill_gaps(graph: Graph, chart: EisnerChart, arc: int) -> None:
    for inner_arc in range(nearest_arc(graph, arc), arc):
        sibling = graph.deps[inner_arc]
        dep = graph.deps[arc]
        if graph.order == 3 or np.isnan(chart.gaps[sibling, dep]):
            chart.gaps[sibling, dep] = _best_gap(graph, chart, inner_arc, arc)[0]


@inner
def _best_outermost(graph: Graph, chart: EisnerChart, head: int, beyond: int, rank: int) -> Choice:
    """complete[head, beyond, rank] without its edge, and the arc that gives it: -1 for none."""
    side = 2 * head + (beyond > head)
    width = abs(beyond - head)
    best = 0.0 if width == 1 else -np.inf
    chosen = -1
    for arc in range(np.uint32(graph.first[side]), np.uint32(graph.first[side + 1])):
        if abs(graph.deps[arc] - head) >= width:
            break
        score = chart.attached[arc, rank] + _half(graph, chart, arc, beyond)
        if score > best:
            best = score
            chosen = np.int64(arc)
    return best, chosen


@inner
def _extend(
    graph: Graph, scores: TreeScores, chart: EisnerChart, head: int, last: int, step: int
) -> None:
    """Fill the cells of a head whose half-subtree ends at `last`."""
    arc = np.int64(graph.arc_at[head, last]) if last != head else -1
    if arc >= 0:
        _fill_gaps(graph, chart, arc)
    for rank in range(grand_options(graph, head)):
        grand = graph.candidates[head, rank]
        if graph.order == 3 and (grand - head) * (last - grand) >= 0:
            chart.complete[head, last + step, rank] = -np.inf  # its own head would be inside
            if arc >= 0:
                chart.attached[arc, rank] = -np.inf
            continue
        if arc >= 0:
            chart.attached[arc, rank] = _best_sibling(graph, scores, chart, arc, rank)[0]
        best = _best_outermost(graph, chart, head, last + step, rank)[0]
        chart.complete[head, last + step, rank] = best + scores.edges[head, last + step]


@inner
def _fill(graph: Graph, scores: TreeScores, chart: EisnerChart) -> int:
    """Fill the chart, and return the best arc from the root, or -1 if there is no tree."""
    count = len(graph.choices) - 1
    for width in range(count):
        for low in range(1, count - width + 1):
            for side in range(2):
                head = low if side else low + width
                last = low + width if side else low
                _extend(graph, scores, chart, head, last, 2 * side - 1)
    best = -np.inf
    chosen = -1
    for arc in range(graph.first[1], graph.first[2]):
        halves = _half(graph, chart, arc, np.int64(0)) + _half(graph, chart, arc, count + 1)
        if halves + scores.attachments[graph.start[arc]] > best:
            best = halves + scores.attachments[graph.start[arc]]
            chosen = arc
    return chosen


@inner
def _trace(
    graph: Graph, scores: TreeScores, chart: EisnerChart, agenda: NDArray[np.int64], heads: Ints
) -> None:
    """Follow the choices down. The agenda holds each word's arc and its subtree's two bounds."""
    filled = 1
    for item in range(len(heads)):
        word = np.int64(graph.deps[agenda[item, 0]])
        rank = np.int64(graph.rank[agenda[item, 0]]) if graph.order == 3 else 0
        heads[word - 1] = graph.heads[agenda[item, 0]]
        for side in range(2):
            outer = agenda[item, 1 + side]
            arc = _best_outermost(graph, chart, word, outer, rank)[1]
            while arc >= 0:
                _fill_gaps(graph, chart, arc)
                inner_arc = _best_sibling(graph, scores, chart, arc, rank)[1]
                split = word if inner_arc == arc else _best_gap(graph, chart, inner_arc, arc)[1]
                agenda[filled, 0] = arc
                agenda[filled, 1 + side] = outer
                agenda[filled, 2 - side] = split
                filled += 1
                arc = -1 if inner_arc == arc else inner_arc
                outer = split + 2 * side - 1


@kernel
def decode_eisner(graph: Graph, scores: TreeScores) -> Ints:
    """Each word's head in the best projective tree with one root; all 0 if there is none."""
    size = len(graph.choices)
    arcs = len(graph.heads)
    options = graph.candidates.shape[1] if graph.order == 3 else 1
    chart = EisnerChart(
        complete=np.empty((size, size + 1, options)),
        attached=np.empty((arcs, options)),
        gaps=np.full((size, size), np.nan),
    )
    heads = np.zeros(size - 1, np.int32)
    root_arc = _fill(graph, scores, chart)
    if root_arc >= 0:
        agenda = np.empty((size, 3), np.int64)
        agenda[0, 0] = root_arc
        agenda[0, 1] = 0
        agenda[0, 2] = size
        _trace(graph, scores, chart, agenda, heads)
    return heads
