"""The graph parser's loops over sentences: prune, score, decode and, in training, update."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...features.jit import kernel
from ...features.templates.kernel import PADDING, Encoded
from ..learning.online import Learner, drop_values, mistake_cost, update
from .climbing import decode_climbing
from .edmonds import decode_edmonds
from .eisner import decode_eisner
from .graph import Graph, Ints, TreeScores, build_graph
from .pruning import Pruner, allowed_arcs
from .scoring import Plans, own_slots, score_graph

# Eisner's is None so that Numba, which prunes branches on None, need not compile the others.
EDMONDS, CLIMBING = 1, 2
DECODERS = {"eisner": None, "chu-liu-edmonds": EDMONDS, "hill-climbing": CLIMBING}
RESTARTS = 4


class Search(NamedTuple):
    plans: Plans
    pruner: Pruner
    order: int
    decoder: int | None


@kernel
def decode(decoder: int | None, graph: Graph, scores: TreeScores) -> Ints:
    if decoder is None:
        return decode_eisner(graph, scores)
    if decoder == EDMONDS:
        return decode_edmonds(graph, scores)
    return decode_climbing(graph, scores, np.int64(RESTARTS))


@kernel
def predict_heads(search: Search, weights: NDArray[np.number], batch: Encoded) -> Ints:
    """The heads of every sentence, end to end."""
    sentences = len(batch.bounds) - 1
    heads = np.empty(batch.bounds[-1] - PADDING * sentences, np.int32)
    for sentence in range(sentences):
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        graph = build_graph(allowed_arcs(search.pruner, words), search.order)
        best = decode(search.decoder, graph, score_graph(search.plans, weights, words, graph))
        for word, head in enumerate(best):
            heads[batch.bounds[sentence] - PADDING * sentence + word] = head
    return heads


@kernel
def train_heads(
    order: NDArray[np.int64], learner: Learner, search: Search, batch: Encoded, gold: Ints
) -> None:
    """The gold tree's own features are the target, even if the decoder cannot produce it."""
    for sentence in order:
        words = batch.values[batch.bounds[sentence] : batch.bounds[sentence + 1]]
        first, count = batch.bounds[sentence] - PADDING * sentence, len(words) - PADDING
        right, allowed = gold[first : first + count], allowed_arcs(search.pruner, words)
        for word in range(count):
            allowed[word + 1, right[word]] = True
        graph, words = build_graph(allowed, search.order), drop_values(learner, words)
        scores = score_graph(search.plans, learner.weights, words, graph)
        for word in range(count):
            arc = graph.arc_at[right[word], word + 1]
            for cell in range(graph.start[arc], graph.start[arc + 1]):
                scores.attachments[cell] -= mistake_cost(learner)
        heads, mistakes = decode(search.decoder, graph, scores), 0.0
        for word in range(count):
            mistakes += heads[word] != right[word]
        good = own_slots(search.plans, search.order, words, right, heads)
        update(learner, good, own_slots(search.plans, search.order, words, heads, right), mistakes)
