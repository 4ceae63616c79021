"""Each decoder against the enumeration of all trees."""

from functools import cache
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from jufa.data import InputError
from jufa.estimators import chu_liu_edmonds, eisner, hill_climbing
from jufa.estimators.dependency.climbing import decode_climbing
from jufa.estimators.dependency.eisner import decode_eisner
from jufa.estimators.dependency.graph import TreeScores, attachment_parts, build_graph
from jufa.estimators.learning.viterbi import viterbi


def crosses(heads):
    spans = [sorted((head, dep)) for dep, head in enumerate(heads, 1)]
    return any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(spans, 2))


@cache
def all_trees(count, projective):
    trees = []
    for heads in product(range(count + 1), repeat=count):
        if heads.count(0) == 1 and not (projective and crosses(heads)):
            graph = nx.DiGraph(zip(heads, range(1, count + 1), strict=True))
            trees += [heads] * nx.is_arborescence(graph)
    return trees


def score(heads, arcs, siblings=None, grands=None):
    total = 0
    for dep, head in enumerate(heads, 1):
        between = [w for w in range(min(head, dep) + 1, max(head, dep)) if heads[w - 1] == head]
        sibling = min(between, key=lambda word: abs(word - dep), default=head)
        total += arcs[head, dep] + (0 if siblings is None else siblings[head, sibling, dep])
        if grands is not None and head:
            total += grands[heads[head - 1], head, sibling, dep]
    return total


def random_scores(seed, order):
    """Small integers give ties. A third of the cases rule some arcs out."""
    random = np.random.default_rng(seed)
    size = 2 + seed % 5
    draw = random.normal if seed % 2 else lambda size: random.integers(-2, 2, size).astype(float)
    arrays = [draw(size=(size,) * (2 + extra)) for extra in range(order)]
    arrays[0][random.random((size, size)) < 0.4 * (seed % 3 == 0)] = -np.inf
    return size - 1, arrays


@pytest.mark.parametrize(
    ("decoder", "order"), [(eisner, 1), (eisner, 2), (eisner, 3), (chu_liu_edmonds, 1)]
)
def test_exact_decoders_equal_enumeration(decoder, order):
    for seed in range(120):
        count, arrays = random_scores(seed, order)
        trees = all_trees(count, decoder is eisner)
        best = max(score(tree, *arrays) for tree in trees)
        if best == -np.inf:
            with pytest.raises(InputError, match="no tree"):
                decoder(*arrays)
        else:
            found = tuple(decoder(*arrays).tolist())
            assert found in trees
            assert score(found, *arrays) == pytest.approx(best)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_hill_climbing_finds_the_best_small_tree(order):
    for seed in (seed for seed in range(45) if seed % 3):
        count, arrays = random_scores(seed, order)
        found, trees = tuple(hill_climbing(*arrays, restarts=300).tolist()), all_trees(count, False)
        assert found in trees
        assert score(found, *arrays) == pytest.approx(max(score(t, *arrays) for t in trees))


def edge_score(heads, edges):
    tree = nx.DiGraph(zip(heads, range(1, len(heads) + 1), strict=True))
    subtrees = {word: {word, *nx.descendants(tree, word)} for word in range(1, len(heads) + 1)}
    return sum(edges[w, min(s) - 1] + edges[w, max(s) + 1] for w, s in subtrees.items())


@pytest.mark.parametrize("order", [2, 3])
def test_subtree_edges_are_decoded_exactly(order):
    for seed in range(15):
        random, size = np.random.default_rng(seed), 3 + seed % 4
        arcs, edges = random.normal(size=(size, size)), random.normal(size=(size, size + 1))
        graph = build_graph(np.tile(np.arange(size) > 0, (size, 1)).T.copy(), order)
        heads, deps, *_ = attachment_parts(graph, True, True)
        scores = TreeScores(arcs[heads, deps], edges)
        best = max(all_trees(size - 1, True), key=lambda t: score(t, arcs) + edge_score(t, edges))
        assert tuple(decode_eisner(graph, scores)) == best
        climbed = tuple(decode_climbing(graph, scores, 0))
        assert climbed == best or crosses(climbed)


def test_chu_liu_edmonds_agrees_with_networkx_on_a_large_graph():
    scores = np.random.default_rng(0).normal(size=(31, 31))
    scores[0] -= 100
    graph = nx.DiGraph(
        (h, d, {"weight": scores[h, d]}) for h in range(31) for d in range(1, 31) if h != d
    )
    heads = {dep: head for head, dep in nx.maximum_spanning_arborescence(graph).edges}
    assert chu_liu_edmonds(scores).tolist() == [heads[dep] for dep in range(1, 31)]


@pytest.mark.parametrize("scores", [[[0, 1]], [[0, np.nan], [0, 0]], [1, 2], np.zeros((0, 0))])
def test_bad_score_arrays(scores):
    with pytest.raises(InputError):
        eisner(scores)


def test_viterbi_equals_enumeration():
    for seed in range(100):
        random, count, labels = np.random.default_rng(seed), 1 + seed % 5, 1 + seed % 4
        emissions = random.integers(-6, 6, (count, labels)).astype(np.float32)
        transitions = random.integers(-3, 3, (labels + 1, labels)).astype(np.float32)
        transitions[:, 1:][random.random((labels + 1, labels - 1)) < 0.2] = -np.inf
        totals = {
            path: emissions[range(count), path].sum()
            + transitions[(labels, *path[:-1]), path].sum()
            for path in product(range(labels), repeat=count)
        }
        assert totals[tuple(viterbi(emissions, transitions))] == max(totals.values())
