"""Metrics over words, tags and dependency trees, with words aligned by their characters."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from ...data.errors import InputError
from ...data.types.samples import as_sentences
from ...data.types.sentence import Sentence
from .metric import Counts, Metric, recall


class Pair(NamedTuple):
    """A gold sentence and a prediction. `twins` maps each gold word to the same span's word."""

    gold: Any
    predicted: Any
    twins: dict[int, int]

    def same(self, layer: str, word: int) -> bool:
        return getattr(self.gold, layer)[word] == getattr(self.predicted, layer)[self.twins[word]]

    def same_tags(self, word: int) -> bool:
        return all(self.same(name, word) for name in ("upos", "xpos") if getattr(self.gold, name))

    def same_head(self, word: int) -> bool:
        head, found = self.gold.heads[word], self.predicted.heads[self.twins[word]]
        return found == (self.twins.get(head - 1, -2) + 1 if head else 0)

    def same_arc(self, word: int) -> bool:
        """The same head and relation. Subtypes, such as `:pass`, are ignored."""
        relation = self.gold.relations[word].partition(":")[0]
        found = self.predicted.relations[self.twins[word]].partition(":")[0]
        return relation == found and self.same_head(word)


def align(gold: Sentence, predicted: Sentence) -> Pair:
    if gold.words == predicted.words:
        return Pair(gold, predicted, {word: word for word in range(len(gold))})
    sides = [["".join(word.split()) for word in s.words or ()] for s in (gold, predicted)]
    if "".join(sides[0]) != "".join(sides[1]):
        raise InputError(
            f"the gold is {gold.surface!r:.40}, the prediction {predicted.surface!r:.40}."
        )
    wanted, found = (pairwise(accumulate(map(len, words), initial=0)) for words in sides)
    index = {span: word for word, span in enumerate(found)}
    return Pair(gold, predicted, {w: index[span] for w, span in enumerate(wanted) if span in index})


def is_punctuation(word: str) -> bool:
    """CoNLL-X's rule, which needs no tag set: every character is punctuation in Unicode."""
    return all(unicodedata.category(character)[0] == "P" for character in word)


def _scored(sentence: Any, punctuation: bool, roots: bool | None) -> set[int]:
    return {
        word
        for word in range(len(sentence))
        if punctuation or not is_punctuation(sentence.words[word])
        if roots is None or (sentence.heads[word] == 0) == roots
    }


def _count(
    gold: Sequence[Any],
    predicted: Sequence[Any],
    *,
    layers: tuple[str, ...],
    right: Callable[[Pair, int], bool] | None,
    punctuation: bool,
    roots: bool | None,
    whole: bool,
) -> Counts:
    counts = np.empty((len(gold), 3))
    samples = zip(
        as_sentences(gold, "the gold"), as_sentences(predicted, "the prediction"), strict=True
    )
    for row, (wanted, found) in enumerate(samples):
        try:
            _check_layers(wanted, found, layers)
            pair = align(wanted, found)
        except InputError as error:
            raise InputError(f"Cannot score sample {row}: {error}") from None
        words = _scored(wanted, punctuation, roots)
        hits = sum(right is None or right(pair, word) for word in words if word in pair.twins)
        total = len(_scored(found, punctuation, roots))
        counts[row] = (hits == len(words) == total, 1, 1) if whole else (hits, len(words), total)
    return counts


def _check_layers(gold: Sentence, predicted: Sentence, layers: tuple[str, ...]) -> None:
    if layers == ("tags",):
        layers = tuple(name for name in ("upos", "xpos") if getattr(gold, name)) or ("upos",)
    for layer in ("words", *layers) if gold.surface.strip() else ():
        if getattr(gold, layer) is None:
            raise InputError(
                f"it has no gold {layer}. A Pipeline hides the gold in X from its last step, so "
                "pass it as y too, or use jufa.estimators.scorers, which need no y."
            )
        if getattr(predicted, layer) is None:
            raise InputError(f"the prediction has no {layer}.")


def _metric(
    layers: tuple[str, ...],
    right: Callable[[Pair, int], bool] | None,
    punctuation: bool = True,
    roots: bool | None = None,
    whole: bool = False,
) -> Metric:
    options = {"punctuation": punctuation, "roots": roots, "whole": whole}
    count = partial(_count, layers=layers, right=right, **options)
    return Metric(count, recall) if roots else Metric(count)


def _same_upos(pair: Pair, word: int) -> bool:
    return pair.same("upos", word)


def _same_xpos(pair: Pair, word: int) -> bool:
    return pair.same("xpos", word)


METRICS = {
    "words": _metric((), None),
    "upos": _metric(("upos",), _same_upos),
    "xpos": _metric(("xpos",), _same_xpos),
    "tags": _metric(("tags",), Pair.same_tags),
    **{
        name + suffix: metric
        for suffix, punctuation in (("", True), ("_nopunct", False))
        for name, metric in {
            "uas": _metric(("heads",), Pair.same_head, punctuation),
            "las": _metric(("heads", "relations"), Pair.same_arc, punctuation),
            "da": _metric(("heads",), Pair.same_head, punctuation, roots=False),
            "ra": _metric(("heads",), Pair.same_head, punctuation, roots=True),
            "cm": _metric(("heads",), Pair.same_head, punctuation, whole=True),
        }.items()
    },
}


def applicable_metrics(
    gold: Sequence[Sentence], predicted: Sequence[Sentence]
) -> dict[str, Metric]:
    """The usual metrics, as far as both sides have their layers."""
    layers = {"words": "words", "upos": "upos", "xpos": "xpos", "uas": "heads", "las": "relations"}
    layers |= dict.fromkeys(("da", "ra", "cm"), "heads")
    return {
        name: METRICS[name]
        for name, layer in layers.items()
        if all(getattr(sentence, layer) is not None for sentence in (*gold, *predicted))
    }
