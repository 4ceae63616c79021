"""Score the parts of a sentence's candidate trees, and list the features of one tree."""

import numpy as np

from ...features.jit import kernel
from ...features.templates.kernel import (
    Hashes,
    Parts,
    Plan,
    feature_slots,
    part_scores,
    row_of,
    word_count,
)
from ...features.templates.language import PartKind
from ...features.types import Ints, WeightTable
from .graph import Graph, TreeScores, add_attachments, attachment_parts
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
# The rows that tell two parts of each kind apart. A row is repeated to fill the table.
_FIELDS = np.array(
    [[0, 1, 1, 1], [0, 1, 2, 2], [0, 1, 3, 3], [0, 1, 2, 3], [0, 1, 1, 1], [0, 1, 2, 2]]
)

Plans = tuple[Plan, ...]


@kernel
def between_parts(words: Hashes, arcs: Parts) -> Parts:
    """Rows of head, dep, between and the arc's number: the first word of each tag between."""
    earlier = np.zeros(len(words), np.int32)  # the last word before with the same tag
    for word in range(1, word_count(words) + 1):
        for other in range(word - 1, 0, -1):
            if words[row_of(other), 0] == words[row_of(word), 0]:
                earlier[word] = other
                break
    total = 0
    for arc in range(arcs.shape[1]):
        total += abs(arcs[0, arc] - arcs[1, arc])
    found = np.empty((2, total), np.int32)
    filled = 0
    for arc in range(arcs.shape[1]):
        low = min(arcs[0, arc], arcs[1, arc])
        high = max(arcs[0, arc], arcs[1, arc])
        for word in range(low + 1, high):
            found[0, filled] = word
            found[1, filled] = arc
            filled += earlier[word] <= low  # keeps it or not, without a branch to mispredict
    parts = np.empty((4, filled), np.int32)
    for part in range(filled):
        arc = found[1, part]
        parts[0, part] = arcs[0, arc]
        parts[1, part] = arcs[1, arc]
        parts[2, part] = found[0, part]
        parts[3, part] = arc
    return parts


@kernel
def _reachable_edges(graph: Graph) -> Parts:
    """Like `edge_parts`, for every edge that a chain of candidate arcs can reach."""
    count = len(graph.choices) - 1
    reach = np.empty((2, count + 1), np.int32)
    total = 0
    for side in range(2):
        for step in range(count):
            head = count - step if side else step + 1
            reach[side, head] = 0
            for arc in range(graph.first[2 * head + side], graph.first[2 * head + side + 1]):
                farthest = abs(graph.deps[arc] - head) + reach[side, graph.deps[arc]]
                reach[side, head] = max(reach[side, head], farthest)
            total += reach[side, head] + 1
    parts = np.empty((3, total), np.int32)
    part = 0
    for side in range(2):
        for head in range(1, count + 1):
            for distance in range(reach[side, head] + 1):
                edge = head + (2 * side - 1) * distance
                parts[0, part] = head
                parts[1, part] = edge + 2 * side - 1
                parts[2, part] = edge
                part += 1
    return parts


@kernel
def score_graph(plans: Plans, weights: WeightTable, words: Hashes, graph: Graph) -> TreeScores:
    size = len(graph.choices)
    total = TreeScores(np.zeros(graph.start[-1]), np.zeros((size, size + 1)))
    no = np.bool_(False)  # for a literal False, Numba would compile the callee a second time
    arcs = attachment_parts(graph, no, no)
    by_arc = np.zeros(len(graph.heads), np.float32)
    for kind in range(len(KIND_ORDERS) - 1, -1, -1):  # arcs last, to take in `by_arc`
        if KIND_ORDERS[kind] > graph.order or (kind != ARC and not len(plans[kind].templates)):
            continue
        siblings = kind in (SIBLING, GRAND_SIBLING)
        grands = kind in (GRAND, GRAND_SIBLING)
        if kind == EDGE:
            parts = _reachable_edges(graph)
        elif kind == BETWEEN:
            parts = between_parts(words, arcs)
        elif kind == ARC:
            parts = arcs
        else:
            parts = attachment_parts(graph, siblings, grands)
        scores = part_scores(weights, feature_slots(plans[kind], words, parts))
        for part in range(len(scores)):
            if kind == EDGE:
                total.edges[parts[0, part], parts[1, part]] = scores[part]
            elif kind == BETWEEN:
                by_arc[parts[3, part]] += scores[part]
            elif kind == ARC:
                scores[part] += by_arc[part]
        if kind not in (BETWEEN, EDGE):
            add_attachments(graph, total.attachments, scores, siblings, grands)
    return total


def all_parts(kind: int, words: Hashes, heads: Ints) -> Parts:
    """The parts of one kind that a tree has."""
    tree = tree_parts(heads)
    if kind == BETWEEN:
        return between_parts(words, tree)
    return edge_parts(tree) if kind == EDGE else tree


@kernel
def own_parts(kind: int, words: Hashes, heads: Ints, other: Ints) -> Parts:
    """The parts of one kind that a tree has and the other tree lacks."""
    mine = tree_parts(heads)
    theirs = tree_parts(other)
    if kind == EDGE:
        mine = edge_parts(mine)
        theirs = edge_parts(theirs)
    kept = np.empty(mine.shape[1], np.int32)
    filled = 0
    for part in range(mine.shape[1]):
        differs = False
        for field in _FIELDS[kind]:
            differs |= mine[field, part] != theirs[field, part]
        if differs:
            kept[filled] = part
            filled += 1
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
            before = found
            found = np.empty(len(before) + slots.size, np.uint32)
            for index, slot in enumerate(before):
                found[index] = slot
            for index, slot in enumerate(slots.reshape(-1)):
                found[len(before) + index] = slot
    return found
