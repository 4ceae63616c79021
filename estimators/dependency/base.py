"""What the template parsers share: long sentences, relations, and the result."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise

import numpy as np

from ...data.sentence import TREE_LAYERS, Sentence, unchecked
from ...features.kernel import PADDING, Encoded
from ..base import index_labels
from ..learning.chain import barring
from ..sequence.tags import names_of
from ..templated import TemplateEstimator, check_table
from .graph import Ints
from .labelling import predict_labels, train_labels
from .pieces import LONGEST_WHOLE, cut_pieces, join_pieces, piece_heads


class TemplateParser(TemplateEstimator):
    """Finds heads as a subclass says, and then names the arcs with the `label:` templates.

    A subclass ends its scope's kinds with `LABEL_KIND`, and implements `_fit_heads` and
    `_head_finder`. Both see a very long sentence as several short ones.
    """

    _learns = ("heads",)
    _hides = TREE_LAYERS
    _metric = "las"

    def _fit_heads(
        self, batch: Encoded, heads: Ints, weights: np.ndarray, random: np.random.RandomState
    ) -> None:
        raise NotImplementedError

    def _head_finder(self) -> Callable[[Encoded], Ints]:
        raise NotImplementedError

    def _fit(self, gold: list[Sentence], weights: np.ndarray) -> None:
        random = self._start_fit(gold)
        named = [relation for s in gold for relation in s.relations or "_" * len(s)]
        self.relations_, relations = index_labels(named, "relations")
        batch, pieces = self._encode(gold), [cut_pieces(s.words or ()) for s in gold]
        within = (piece_heads(s, p) for s, own in zip(gold, pieces, strict=True) for p in own)
        self._fit_heads(
            _cut(batch, pieces),
            np.fromiter(chain.from_iterable(within), np.int32),
            np.repeat(weights, list(map(len, pieces))),
            random,
        )
        heads = np.fromiter(chain.from_iterable(s.heads or () for s in gold), np.int32)
        self.seen_relations_ = np.zeros((2, len(self.relations_)), np.bool_)  # at the root, below
        self.seen_relations_[np.minimum(heads, 1), relations] = True
        arguments = self._features.plans[-1], batch, heads, relations, barring(self.seen_relations_)
        size = 2**self.hash_bits + len(self.relations_)
        self.label_weights_ = self._learn(
            train_labels, arguments, size, weights, random, what="relations"
        )

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        features, find_heads = self._features, self._head_finder()
        barred = barring(self.seen_relations_.reshape(2, len(self.relations_)))
        table = check_table(self.label_weights_, 2**self.hash_bits_ + len(self.relations_))

        def parse(sentences: list[Sentence]) -> list[Sentence]:
            tokens = self._tokens(sentences)
            batch, bounds = features.encode(tokens), list(pairwise(tokens.bounds.tolist()))
            if np.diff(tokens.bounds).max() <= LONGEST_WHOLE:
                heads = find_heads(batch)
            else:
                pieces = [cut_pieces(sentence.words or ()) for sentence in sentences]
                heads = find_heads(_cut(batch, pieces))
                for (start, end), own in zip(bounds, pieces, strict=True):
                    join_pieces(heads[start:end], own)
            labels = predict_labels(features.plans[-1], table, batch, heads, barred)
            trees, names = tuple(heads.tolist()), names_of(self.relations_, labels)
            return [
                unchecked(s, heads=trees[a:b], relations=names and names[a:b], deps=None)
                for s, (a, b) in zip(sentences, bounds, strict=True)
            ]

        return parse


def _cut(batch: Encoded, pieces: Sequence[Sequence[tuple[int, int]]]) -> Encoded:
    """The batch with each piece as a sentence of its own."""
    if all(len(own) == 1 for own in pieces):
        return batch
    rows = [
        np.concatenate([[low, low + 1], np.arange(start, end) + low + 2, [high - 1]])
        for (low, high), own in zip(pairwise(batch.bounds.tolist()), pieces, strict=True)
        for start, end in own
    ]
    sizes = [end - start + PADDING for own in pieces for start, end in own]
    return Encoded(batch.values[np.concatenate(rows)], np.cumsum([0, *sizes]))
