"""Error analysis of labelled pairs, which reads the pairs too: two nouns, or two sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from ...data.display.drawing import Drawable
from ...data.errors import InputError
from ...data.formats.entailment_pairs import ENTAILMENT_LABELS
from ...data.text.folding import fold
from ...data.types.chunk import ChunkedPair
from ...data.types.pairs import Pair, as_pairs
from ...data.types.sentence import Sentence
from ...estimators.entailment.chunker import EntailmentChunker
from ...estimators.metrics.entailment import is_entailment
from ...estimators.metrics.labels import is_label, read_labels
from .breakdowns import Item, known_class, length_class
from .running.folds import Fold


class LabelledPairs:
    """A study's samples. `rows` are positions among them, and `predicted` has one for each."""

    def __init__(self, pairs: list[Pair], gold: list[Any]) -> None:
        self._pairs = pairs
        self._texts = [[getattr(member, "surface", member) for member in pair] for pair in pairs]
        self._gold = gold
        self._is_entailment = ENTAILMENT_LABELS.knows(gold)

    @classmethod
    def of(cls, X: Any, gold: list[Any]) -> LabelledPairs | None:
        """None unless the samples are pairs of texts, and the gold is labels."""
        if not all(map(is_label, gold)):
            return None
        try:
            return cls(as_pairs(X), gold)
        except InputError:
            return None

    def breakdowns(self, estimators: Iterable[object]) -> list[str]:
        if not self._is_entailment:
            return ["unknown_words"]
        has_rules = all(isinstance(estimator, EntailmentChunker) for estimator in estimators)
        return ["sentence_length", "rule"] if has_rules else ["sentence_length"]

    def items(
        self, by: str, folds: Sequence[Fold], predicted: list[Any], estimator: Any
    ) -> Iterator[Item]:
        rows = [row for own in folds for row in own.test]
        gold = [self._gold[row] for row in rows]
        if by == "rule":
            yield from _by_rule(gold, estimator.chunks([self._pairs[row] for row in rows]))
            return
        if by == "unknown_words":
            kinds = list(chain.from_iterable(map(self._known_classes, folds)))
        else:
            kinds = [length_class(by, len(self._texts[row][0])) for row in rows]
        for kind, wanted, found in zip(kinds, *read_labels(gold, predicted), strict=True):
            yield Item("gold", kind, bool(wanted == found))
            yield Item("predicted", kind, bool(wanted == found))

    def drawable(self, row: int, label: object, estimator: object = None) -> Drawable:
        """Two nouns under an arc with their label, or two sentences with a chunker's chunks."""
        first, second = self._texts[row]
        if not self._is_entailment:
            return Sentence(words=[first, second], heads=[2, None], relations=[str(label), "_"])
        if not isinstance(estimator, EntailmentChunker):
            return ChunkedPair(first, second)
        return ChunkedPair(first, second, tuple(estimator.chunks([self._pairs[row]])[0]))

    def _known_classes(self, own: Fold) -> list[str]:
        """A pair is known if training had both of its words."""
        seen = {fold(word) for row in own.train for word in self._texts[row]}
        return [known_class(seen.issuperset(map(fold, self._texts[row]))) for row in own.test]


def _by_rule(gold: list[Any], chunks: list[list[Any]]) -> Iterator[Item]:
    """A rule predicts the yeses that use it, and its gold is every entailment."""
    used = [{chunk.rule for chunk in own} for own in chunks]
    for rule in set().union(*used):
        for is_right, rules in zip(is_entailment(gold).tolist(), used, strict=True):
            if is_right:
                yield Item("gold", rule, rule in rules)
            if rule in rules:
                yield Item("predicted", rule, is_right)
