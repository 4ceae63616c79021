"""The graph parser's loops over sentences: prune, score, decode and, in training, update."""

from typing import NamedTuple

import numpy as np

from ...features.jit import kernel
from ...features.templates.kernel import Encoded
from ...features.types import Ints, Order, WeightTable
from ..learning.online import Learner, drop_values, hamming_loss, mistake_cost, update
from .climbing import decode_climbing
from .edmonds import decode_edmonds
from .eisner import decode_eisner
from .graph import Graph, TreeScores, build_graph
from .pruning import Pruner, allowed_arcs
from .scoring import Plans, own_slots, score_graph

# Eisner's is None so that Numba, which prunes branches on None, need not compile the others.
EDMONDS = 1
CLIMBING = 2
DECODERS = {"eisner": None, "chu-liu-edmonds": EDMONDS, "hill-climbing": CLIMBING}
RESTARTS = 4


class GraphSearch(NamedTuple):
    plans: Plans  # one for each of `TREE_KINDS`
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
def predict_heads(search: GraphSearch, weights: WeightTable, batch: Encoded) -> Ints:
    """The heads of every sentence, end to end."""
    heads = np.empty(batch.n_words(), np.int32)
    for sentence in range(batch.n_sentences()):
        words = batch.sentence(sentence)
        graph = build_graph(allowed_arcs(search.pruner, words), search.order)
        best = decode(search.decoder, graph, score_graph(search.plans, weights, words, graph))
        first = batch.span(sentence).start
        for word, head in enumerate(best):
            heads[first + word] = head
    return heads


@kernel
def train_heads(
    order: Order, learner: Learner, search: GraphSearch, batch: Encoded, gold: Ints
) -> None:
    """The gold tree's own features are the target, even if the decoder cannot produce it."""
    for sentence in order:
        words = batch.sentence(sentence)
        right = gold[batch.span(sentence)]
        allowed = allowed_arcs(search.pruner, words)
        for word in range(len(right)):
            allowed[word + 1, right[word]] = True
        graph = build_graph(allowed, search.order)
        words = drop_values(learner, words)
        scores = score_graph(search.plans, learner.weights, words, graph)
        for word in range(len(right)):
            arc = graph.arc_at[right[word], word + 1]
            for cell in range(graph.start[arc], graph.start[arc + 1]):
                scores.attachments[cell] -= mistake_cost(learner)
        heads = decode(search.decoder, graph, scores)
        good = own_slots(search.plans, search.order, words, right, heads)
        bad = own_slots(search.plans, search.order, words, heads, right)
        update(learner, good, bad, hamming_loss(right, heads))
