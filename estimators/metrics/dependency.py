"""Metrics over words, tags and dependency trees, with words aligned by their characters."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import and_, or_
from typing import Any, NamedTuple

from ...data.errors import InputError
from ...data.schemes.inventories import RELATION_SETS, TAG_SETS, check_same_scheme
from ...data.types.samples import as_sentences
from ...data.types.sentence import Sentence, is_known, word_spans
from .metric import Counts, count_each


class Alignment(NamedTuple):
    """A gold sentence and a prediction. `matches` maps each gold word to the same span's word."""

    gold: Any  # sentences that are known to have the layers that are compared
    predicted: Any
    matches: dict[int, int]

    def same_span(self, word: int) -> bool:
        return word in self.matches

    def same_upos(self, word: int) -> bool:
        return self.gold.upos[word] == self.predicted.upos[self.matches[word]]

    def same_xpos(self, word: int) -> bool:
        return self.gold.xpos[word] == self.predicted.xpos[self.matches[word]]

    def same_tags(self, word: int) -> bool:
        """The same tags, of the kinds that the gold has."""
        if self.gold.upos and self.gold.upos[word] != "_" and not self.same_upos(word):
            return False
        return not self.gold.xpos or self.gold.xpos[word] == "_" or self.same_xpos(word)

    def same_head(self, word: int) -> bool:
        head = self.gold.heads[word]
        found = self.predicted.heads[self.matches[word]]
        if not (head and found):
            return head == found
        return self.matches.get(head - 1) == found - 1

    def same_arc(self, word: int) -> bool:
        """The same head and relation. Subtypes, such as `:pass`, are ignored."""
        relation = self.gold.relations[word].partition(":")[0]
        found = self.predicted.relations[self.matches[word]].partition(":")[0]
        return relation == found and self.same_head(word)

    def same_whole_arc(self, word: int) -> bool:
        """The same head and relation, with the same subtype."""
        found = self.predicted.relations[self.matches[word]]
        return self.gold.relations[word] == found and self.same_head(word)

    def scored(self, layer: str) -> tuple[Sequence[int], Sequence[int]]:
        """The gold words that have the layer given, and the predicted words that start in them."""
        given = _given(self.gold, layer)
        if all(given):
            return range(len(self.gold)), range(len(self.predicted))
        ends = [end for _, end in word_spans(_without_spaces(self.gold))]
        spans = word_spans(_without_spaces(self.predicted))
        within = (min(bisect_right(ends, start), len(ends) - 1) for start, _ in spans)
        return (
            [word for word in range(len(given)) if given[word]],
            [word for word, gold_word in enumerate(within) if given[gold_word]],
        )


def _given(gold: Sentence, layer: str) -> list[bool]:
    """For each word, whether the gold says what is right in a layer of `IS_RIGHT`."""
    if layer == "words":
        return [True] * len(gold)
    if layer == "tags":
        return list(map(or_, is_known(gold, "upos"), is_known(gold, "xpos"), strict=True))
    if layer == "relations":
        return list(map(and_, is_known(gold, "heads"), is_known(gold, "relations"), strict=True))
    return is_known(gold, layer)


# Whether a gold word that has a match is right in each layer, the deepest layer first.
IS_RIGHT: dict[str, Callable[[Alignment, int], bool]] = {
    "relations": Alignment.same_arc,
    "heads": Alignment.same_head,
    "tags": Alignment.same_tags,
    "upos": Alignment.same_upos,
    "xpos": Alignment.same_xpos,
    "words": Alignment.same_span,
}


def align(gold: Sentence, predicted: Sentence) -> Alignment:
    """Match the words that cover the same characters, whitespace aside."""
    if gold.words == predicted.words:
        return Alignment(gold, predicted, {word: word for word in range(len(gold))})
    gold_words = _without_spaces(gold)
    predicted_words = _without_spaces(predicted)
    if "".join(gold_words) != "".join(predicted_words):
        raise InputError(
            f"the gold is {gold.surface!r:.40}, the prediction {predicted.surface!r:.40}."
        )
    index = {span: word for word, span in enumerate(word_spans(predicted_words))}
    spans = enumerate(word_spans(gold_words))
    matches = {word: index[span] for word, span in spans if span in index}
    return Alignment(gold, predicted, matches)


def can_compare(gold: Sequence[Sentence], predicted: Sequence[Sentence], layer: str) -> bool:
    """Whether some of the gold, and every prediction, has a layer."""
    has_gold = any(getattr(sentence, layer) is not None for sentence in gold)
    return has_gold and all(getattr(sentence, layer) is not None for sentence in predicted)


def check_schemes(gold: Sequence[Sentence], predicted: Sequence[Sentence], layer: str) -> None:
    """Refuse to compare tags or relations of different schemes. `layer` is a key of `IS_RIGHT`."""
    if layer == "relations":
        sides = [[r.partition(":")[0] for r in _labels(side, layer)] for side in (gold, predicted)]
        remedy = "Convert one side with jufa.data.convert, or score uas, which needs no labels."
        check_same_scheme(sides[0], sides[1], "relations", remedy, RELATION_SETS)
    for name in ("upos", "xpos"):
        if layer in (name, "tags"):
            remedy = "Use a model of the gold's scheme, or a metric that does not read them."
            wanted, found = _labels(gold, name), _labels(predicted, name)
            check_same_scheme(wanted, found, f"{name.upper()} tags", remedy, TAG_SETS)


def _labels(sentences: Sequence[Sentence], layer: str) -> list[str]:
    return [label for sentence in sentences for label in getattr(sentence, layer) or ()]


def _without_spaces(sentence: Sentence) -> list[str]:
    if sentence.words is None:  # a blank text
        return []
    return ["".join(word.split()) for word in sentence.words]


def is_punctuation(word: str) -> bool:
    """CoNLL-X's rule, which needs no tag set: every character is punctuation in Unicode."""
    return all(unicodedata.category(character)[0] == "P" for character in word)


@dataclass(frozen=True)
class CountWords:
    """Counts each sentence's right, gold and predicted words, as far as the gold is known.

    Parameters
    ----------
    layer : str
        What must be right: a key of `IS_RIGHT`.
    punctuation : bool, default=True
        Whether punctuation is scored.
    roots : bool, optional
        True scores only the roots, and False only the other words.
    whole : bool, default=False
        Count sentences instead. One is right if all its scored words are.
    subtypes : bool, default=False
        Whether a relation's subtype must be right too.
    """

    layer: str
    punctuation: bool = True
    roots: bool | None = None
    whole: bool = False
    subtypes: bool = False

    def __call__(self, gold: Sequence[Any], predicted: Sequence[Any]) -> Counts:
        sentences = as_sentences(gold, "the gold")
        count = partial(self._count, any(any(_given(s, self.layer)) for s in sentences))
        found = as_sentences(predicted, "the prediction")
        check_schemes(sentences, found, self.layer)
        return count_each(count, sentences, found)

    def _count(self, any_gold: bool, wanted: Sentence, found: Sentence) -> tuple[int, int, int]:
        if any_gold and wanted and not any(_given(wanted, self.layer)):
            return 0, 0, 0
        self._check_layers(wanted, found)
        pair = align(wanted, found)
        is_right = Alignment.same_whole_arc if self.subtypes else IS_RIGHT[self.layer]
        gold_words, predicted_words = pair.scored(self.layer)
        words = self._chosen(pair.gold, gold_words)
        right = sum(is_right(pair, word) for word in words if word in pair.matches)
        predicted = len(self._chosen(pair.predicted, predicted_words))
        if self.whole:
            return right == len(words) == predicted, 1, 1
        return right, len(words), predicted

    def _chosen(self, sentence: Any, words: Sequence[int]) -> list[int]:
        return [
            word
            for word in words
            if self.punctuation or not is_punctuation(sentence.words[word])
            if self.roots is None or (sentence.heads[word] == 0) == self.roots
        ]

    def _check_layers(self, gold: Sentence, predicted: Sentence) -> None:
        if not gold.surface.strip():
            return
        if self.layer == "tags":
            layers = [name for name in ("upos", "xpos") if getattr(gold, name)] or ["upos"]
        elif self.layer == "relations":
            layers = ["heads", "relations"]
        else:
            layers = [self.layer]
        for layer in ("words", *layers):
            if getattr(gold, layer) is None:
                raise InputError(
                    f"it has no gold {layer}. Pass annotated sentences as X or y. If X has them, "
                    "a Pipeline's step from another library has dropped them: pass them as y too."
                )
            if getattr(predicted, layer) is None:
                raise InputError(f"the prediction has no {layer}.")
