"""The Chu-Liu/Edmonds algorithm, without recursion and in O(n²) (Tarjan 1977).

Each node takes its best incoming arc. When that closes a cycle, the cycle becomes a new node,
and an arc into it scores what it gains over the arc that it would replace. Every arc from the
root pays a toll larger than any gain, so that exactly one is used.
"""

from typing import NamedTuple

import numpy as np

from ...features.jit import inner, kernel
from ...features.types import Floats, Ints
from .graph import Graph, TreeScores


class Forest(NamedTuple):
    """Nodes are the words, and then the cycles in the order found."""

    gains: Floats  # [node, head word]
    targets: Ints  # [node, head word]: the word inside the node that the arc reaches
    chosen: Ints  # each node's head word; 0 until it has one
    cycle: Ints  # the cycle that each node went into, or 0
    top: Ints  # the outermost node around each word


@inner
def _contract(forest: Forest, node: int, new: int) -> None:
    """Merge the cycle through `node` into `new`."""
    while not forest.cycle[node]:
        forest.cycle[node] = new
        for head in range(len(forest.top)):
            gain = forest.gains[node, head] - forest.gains[node, forest.chosen[node]]
            if gain > forest.gains[new, head]:
                forest.gains[new, head] = gain
                forest.targets[new, head] = forest.targets[node, head]
        node = int(forest.top[forest.chosen[node]])
    for word in range(len(forest.top)):
        if forest.cycle[forest.top[word]] == new:
            forest.top[word] = new
            forest.gains[new, word] = -np.inf


@inner
def _choose_arcs(forest: Forest) -> int:
    """Give every node its best arc, and return the number of nodes; 0 if one has no arc."""
    node = 1
    nodes = len(forest.top)
    while node < nodes:
        for head in range(len(forest.top)):
            if forest.gains[node, head] > forest.gains[node, forest.chosen[node]]:
                forest.chosen[node] = head
        if forest.gains[node, forest.chosen[node]] == -np.inf:
            return 0
        above = forest.top[forest.chosen[node]]
        while above and above != node:
            above = forest.top[forest.chosen[above]]
        if above:
            _contract(forest, node, nodes)
            nodes += 1
        node += 1
    return nodes


@kernel
def decode_edmonds(graph: Graph, scores: TreeScores) -> Ints:
    """Each word's head in the best tree with one root, from first-order scores."""
    size = len(graph.choices)
    gains = np.full((2 * size, size), -np.inf)
    targets = np.empty((2 * size, size), np.int32)
    links = np.zeros((3, 2 * size), np.int32)
    forest = Forest(gains, targets, links[0], links[1], links[2][:size])
    toll = 1.0
    for arc in range(len(graph.heads)):
        toll = max(toll, 1 + 2 * size * abs(scores.attachments[graph.start[arc]]))
    for arc in range(len(graph.heads)):
        head = graph.heads[arc]
        dep = graph.deps[arc]
        gains[dep, head] = scores.attachments[graph.start[arc]] - (0 if head else toll)
        targets[dep, head] = dep
        forest.top[dep] = dep
    heads = np.zeros(size - 1, np.int32)
    replaced = np.zeros(2 * size, np.int32)
    for node in range(_choose_arcs(forest) - 1, 0, -1):
        if not replaced[node]:
            inside = targets[node, forest.chosen[node]]
            heads[inside - 1] = forest.chosen[node]
            while inside != node:
                replaced[inside] = 1
                inside = forest.cycle[inside]
    return heads
