"""Score the parts of a sentence's candidate trees, and list the features of one tree."""

import numpy as np
from numpy.typing import NDArray

from ...features.jit import kernel
from ...features.templates.kernel import Hashes, Parts, Plan, feature_slots, part_scores
from ...features.templates.language import PartKind
from .graph import Graph, Ints, TreeScores, add_attachments, attachment_parts
from .trees import edge_parts, tree_parts

TREE_KINDS = (
    PartKind("arc", ("head", "dep"), salt="arc"),
    PartKind("sibling", ("head", "dep", "sibling"), salt="sibling"),
    PartKind("grand", ("head", "dep", "", "grand"), salt="grand"),
    PartKind("grand-sibling", ("head", "dep", "sibling", "grand"), salt="grand-sibling"),
    PartKind("between", ("head", "dep", "between"), salt="between"),
    PartKind("edge", ("head", "beyond", "edge"), salt="edge"),
)
ARC, SIBLING, GRAND, GRAND_SIBLING, BETWEEN, EDGE = range(len(TREE_KINDS))
KIND_ORDERS = (1, 2, 3, 3, 1, 2)  # the lowest order at which each kind is scored
_FIELDS = np.array(
    [[0, 1, 1, 1], [0, 1, 2, 2], [0, 1, 3, 3], [0, 1, 2, 3], [0, 1, 1, 1], [0, 1, 2, 2]]
)

Plans = tuple[Plan, ...]


@kernel
def between_parts(words: Hashes, arcs: Parts) -> Parts:
    """Rows of head, dep, between and the arc's number: the first word of each tag between."""
    earlier = np.zeros(len(words), np.int32)  # the last word before with the same tag
    for word in range(1, len(words) - 2):
        for other in range(word - 1, 0, -1):
            if words[other + 1, 0] == words[word + 1, 0]:
                earlier[word] = other
                break
    total = 0
    for arc in range(arcs.shape[1]):
        total += abs(arcs[0, arc] - arcs[1, arc])
    found, filled = np.empty((2, total), np.int32), 0
    for arc in range(arcs.shape[1]):
        low, high = min(arcs[0, arc], arcs[1, arc]), max(arcs[0, arc], arcs[1, arc])
        for word in range(low + 1, high):
            found[0, filled], found[1, filled] = word, arc
            filled += earlier[word] <= low
    parts = np.empty((4, filled), np.int32)
    for part in range(filled):
        arc = found[1, part]
        parts[0, part], parts[1, part] = arcs[0, arc], arcs[1, arc]
        parts[2, part], parts[3, part] = found[0, part], arc
    return parts


@kernel
def _reachable_edges(graph: Graph) -> Parts:
    """Like `edge_parts`, for every edge that a chain of candidate arcs can reach."""
    count = len(graph.choices) - 1
    reach, total = np.empty((2, count + 1), np.int32), 0
    for side in range(2):
        for step in range(count):
            head = count - step if side else step + 1
            reach[side, head] = 0
            for arc in range(graph.first[2 * head + side], graph.first[2 * head + side + 1]):
                farthest = abs(graph.deps[arc] - head) + reach[side, graph.deps[arc]]
                reach[side, head] = max(reach[side, head], farthest)
            total += reach[side, head] + 1
    parts, part = np.empty((3, total), np.int32), 0
    for side in range(2):
        for head in range(1, count + 1):
            for distance in range(reach[side, head] + 1):
                edge = head + (2 * side - 1) * distance
                parts[0, part], parts[1, part], parts[2, part] = head, edge + 2 * side - 1, edge
                part += 1
    return parts


@kernel
def score_graph(
    plans: Plans, weights: NDArray[np.number], words: Hashes, graph: Graph
) -> TreeScores:
    size = len(graph.choices)
    total = TreeScores(np.zeros(graph.start[-1]), np.zeros((size, size + 1)))
    arcs = attachment_parts(graph, ARC > 0, ARC > 0)
    by_arc = np.zeros(len(graph.heads), np.float32)
    for kind in range(len(KIND_ORDERS) - 1, -1, -1):  # arcs last, to take in `by_arc`
        if KIND_ORDERS[kind] > graph.order or (kind and not len(plans[kind].templates)):
            continue
        siblings, grands = kind & SIBLING > 0, kind & GRAND > 0
        if kind == EDGE:
            parts = _reachable_edges(graph)
        elif kind == BETWEEN:
            parts = between_parts(words, arcs)
        else:
            parts = attachment_parts(graph, siblings, grands) if kind else arcs
        scores = part_scores(weights, feature_slots(plans[kind], words, parts))
        for part in range(len(scores)):
            if kind == EDGE:
                total.edges[parts[0, part], parts[1, part]] = scores[part]
            elif kind == BETWEEN:
                by_arc[parts[3, part]] += scores[part]
            elif kind == ARC:
                scores[part] += by_arc[part]
        if kind < BETWEEN:
            add_attachments(graph, total.attachments, scores, siblings, grands)
    return total


def all_parts(kind: int, words: Hashes, heads: Ints) -> Parts:
    """The parts of one kind that a tree has."""
    tree = tree_parts(heads)
    return (
        between_parts(words, tree)
        if kind == BETWEEN
        else edge_parts(tree)
        if kind == EDGE
        else tree
    )


@kernel
def own_parts(kind: int, words: Hashes, heads: Ints, other: Ints) -> Parts:
    """The parts of one kind that a tree has and the other tree lacks."""
    mine, theirs = tree_parts(heads), tree_parts(other)
    if kind == EDGE:
        mine, theirs = edge_parts(mine), edge_parts(theirs)
    kept, filled = np.empty(mine.shape[1], np.int32), 0
    for part in range(mine.shape[1]):
        differs = False
        for field in _FIELDS[kind]:
            differs |= mine[field, part] != theirs[field, part]
        kept[filled] = part
        filled += differs
    parts = np.empty((min(len(mine), 4), filled), np.int32)
    for field in range(len(parts)):
        for part in range(filled):
            parts[field, part] = mine[field, kept[part]]
    return between_parts(words, parts) if kind == BETWEEN else parts


@kernel
def own_slots(plans: Plans, order: int, words: Hashes, heads: Ints, other: Ints) -> Hashes:
    """The slots of all of `own_parts`."""
    found = np.empty(0, np.uint32)
    for kind in range(len(KIND_ORDERS)):
        if KIND_ORDERS[kind] <= order:
            slots = feature_slots(plans[kind], words, own_parts(kind, words, heads, other))
            found, before = np.empty(len(found) + slots.size, np.uint32), found
            for index, slot in enumerate(before):
                found[index] = slot
            for index, slot in enumerate(slots.reshape(-1)):
                found[len(before) + index] = slot
    return found
