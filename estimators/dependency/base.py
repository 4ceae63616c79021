"""What the template parsers share: long sentences, relations, and the result."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from ...data.types.sentence import TREE_LAYERS, Sentence, unchecked
from ...features.attributes.tokens import Tokens
from ...features.templates.kernel import PADDING, Encoded
from ..base import index_labels
from ..learning.chain import barring
from ..learning.online import Weights
from ..sequence.tags import names_of, usual_xpos, with_xpos
from ..storage.state import check_shape, require
from ..templated import TemplateEstimator, check_weight_table
from .graph import Ints
from .labelling import predict_labels, train_labels
from .pieces import LONGEST_WHOLE, cut_pieces, join_pieces, piece_heads

_LABEL_CAUTION = 100


class TemplateParser(TemplateEstimator):
    """Finds heads as a subclass says, and then names the arcs with the `label:` templates.

    A subclass ends its scope's kinds with `LABEL_KIND`, and implements `_fit_heads` and
    `_head_finder`. Both see a very long sentence as several short ones.
    """

    _learns = ("heads",)
    _hides = TREE_LAYERS
    _metric = "las"

    usual_xpos_: dict[str, str]
    relations_: list[str]
    seen_relations_: NDArray[np.bool_]
    label_weights_: Weights

    def _fit_heads(
        self, batch: Encoded, heads: Ints, weights: np.ndarray, random: np.random.RandomState
    ) -> None:
        raise NotImplementedError

    def _head_finder(self) -> Callable[[Encoded], Ints]:
        raise NotImplementedError

    def _fit(self, gold: list[Sentence], weights: np.ndarray) -> None:
        random = self._start_fit(gold)
        self.usual_xpos_ = usual_xpos(gold) if {"upos", "xpos"} <= set(self.layers_) else {}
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
            train_labels, arguments, size, weights, random, caution=_LABEL_CAUTION, what="relations"
        )

    def _check_state(self) -> None:
        super()._check_state()
        count = len(self.relations_)
        require(count, "relations_ is empty.")
        check_shape("seen_relations_", self.seen_relations_, 2, count)
        check_weight_table("label_weights_", self.label_weights_, 2**self.hash_bits_ + count)

    def _check_input(self, sentences: list[Sentence]) -> None:
        super()._check_input(with_xpos(sentences, self.usual_xpos_))

    def _tokens(self, sentences: Sequence[Sentence]) -> Tokens:
        return super()._tokens(with_xpos(sentences, self.usual_xpos_))

    def label(self, X: Any) -> list[Sentence]:
        """Name the arcs of trees that already have their heads."""
        check_is_fitted(self)
        trees = self._gold(X, None)
        self._check_input(trees)
        heads = np.fromiter(chain.from_iterable(tree.heads or () for tree in trees), np.int32)
        return self._labelled(trees, self._encode(trees), heads)

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        find_heads = self._head_finder()

        def parse(sentences: list[Sentence]) -> list[Sentence]:
            batch = self._features.encode(self._tokens(sentences))
            if np.diff(batch.bounds).max() <= LONGEST_WHOLE + PADDING:
                return self._labelled(sentences, batch, find_heads(batch))
            pieces = [cut_pieces(sentence.words or ()) for sentence in sentences]
            heads = find_heads(_cut(batch, pieces))
            for (start, end), own in zip(batch.spans(), pieces, strict=True):
                join_pieces(heads[start:end], own)
            return self._labelled(sentences, batch, heads)

        return parse

    def _labelled(self, sentences: list[Sentence], batch: Encoded, heads: Ints) -> list[Sentence]:
        barred = barring(self.seen_relations_)
        table = self.label_weights_.table
        labels = predict_labels(self._features.plans[-1], table, batch, heads, barred)
        trees, names = tuple(heads.tolist()), names_of(self.relations_, labels)
        return [
            unchecked(s, heads=trees[a:b], relations=names and names[a:b], deps=None)
            for s, (a, b) in zip(sentences, batch.spans(), strict=True)
        ]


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
