"""Batches of words, and the attributes that their layers and clauses give them."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from ...data.text.folding import CharacterSet
from ...data.text.marks import CLAUSE_MARKS
from ...data.text.units import Indices
from ...data.types.sentence import STRING_LAYERS, Sentence
from ..jit import inner
from ..types import Bools
from .columns import Column, Digests
from .tokens import PLACE_ROWS, PLACES, SPELLING, Attribute, Tokens, numbers, places

_MARKS = CharacterSet([*CLAUSE_MARKS, "."])
_OPENING = CharacterSet("([{《〈「『【")
_CLOSING = CharacterSet(")]}》〉」』】")


class Words(Tokens):
    """The words of sentences. A layer that is not among `layers` reads as `_`."""

    def __init__(self, sentences: Sequence[Sentence], layers: Collection[str]) -> None:
        self.sentences = sentences
        self.layers = layers
        forms = Column.of(list(chain.from_iterable(s.require("words") for s in sentences)))
        super().__init__(forms, np.array([0, *map(len, sentences)]).cumsum(), WORD_ATTRIBUTES)

    @classmethod
    def as_given(cls, sentences: Sequence[Sentence]) -> Words:
        """With each layer that any of the sentences has."""
        return cls(sentences, [n for n in STRING_LAYERS if any(getattr(s, n) for s in sentences)])

    def _compute(self, name: str) -> Column:
        if not name.startswith("misc."):
            return super()._compute(name)
        key = name.removeprefix("misc.") + "="
        fields = (misc.split("|") for misc in self._strings("misc"))
        found = (next((f[len(key) :] for f in row if f.startswith(key)), "") for row in fields)
        return Column.of(list(found))

    def layer(self, name: str) -> Column:
        return Column.of(self._strings(name))

    def _strings(self, layer: str) -> list[str]:
        if layer not in self.layers:
            return ["_"] * self.bounds[-1]
        rows = (getattr(s, layer) or ("_",) * len(s) for s in self.sentences)
        return list(chain.from_iterable(rows))

    @cached_property
    def clauses(self) -> Clauses:
        return Clauses(self)


class Clauses:
    """The stretches between commas and stronger marks. A clause ends with its mark.

    For each word, there is its clause's `number`, the rows of that clause's `first` word, `mark`
    and `last` word before the mark, and its `place` in the sentence, as a row of `PLACES`.
    """

    def __init__(self, words: Words) -> None:
        word = words["word"]
        is_mark = _MARKS(word.codes[word.starts]) & (word.lengths == 1)
        table = np.empty((5, len(is_mark)), np.int64)
        _find_clauses(is_mark, words.bounds, table)
        self.number, self.first, self.mark, self.last, self.place = table


@inner
def _find_clauses(is_mark: Bools, bounds: Indices, table: Indices) -> None:
    number = 0
    for sentence in range(len(bounds) - 1):
        first = bounds[sentence]
        end = bounds[sentence + 1]
        for mark in range(first, end):
            if is_mark[mark] or mark == end - 1:
                for word in range(first, mark + 1):
                    table[0, word] = number
                    table[1, word] = first
                    table[2, word] = mark
                    table[3, word] = mark - (is_mark[mark] and mark > first)
                    table[4, word] = PLACE_ROWS[(first == bounds[sentence]) + 2 * (mark == end - 1)]
                number += 1
                first = mark + 1


def _tag_place(words: Words) -> Column:
    """Whether a word is the first, the last or the only one of its tag in its clause."""
    is_first, is_last = np.ones((2, words.bounds[-1]), np.bool_)
    _find_repeats(words["tag"].hashes(), words.clauses.first, is_first, is_last)
    return places(is_first, is_last)


@inner
def _find_repeats(tags: Digests, firsts: Indices, is_first: Bools, is_last: Bools) -> None:
    for word in range(len(tags)):
        earlier = word - 1
        while earlier >= firsts[word] and tags[earlier] != tags[word]:
            earlier -= 1
        if earlier >= firsts[word]:
            is_first[word] = False
            is_last[earlier] = False


def _bracket_depth(words: Words) -> Column:
    """How many brackets or quotation marks are open around a word, counting its own."""
    word = words["word"]
    initials = word.codes[word.starts]
    opens = _OPENING(initials)
    depth = np.zeros(len(initials) + 1, np.int64)  # before each word
    np.subtract(opens, _CLOSING(initials), dtype=np.int64).cumsum(out=depth[1:])
    starts = words.bounds[:-1]
    within = depth[:-1] + opens - depth[starts].repeat(words.bounds[1:] - starts)
    return numbers(np.maximum(within, 0), 2)


WORD_ATTRIBUTES: dict[str, Attribute] = {
    **SPELLING,
    "upos": lambda words: words.layer("upos"),
    "xpos": lambda words: words.layer("xpos"),
    "lemma": lambda words: words.layer("lemmas"),
    "feats": lambda words: words.layer("feats"),
    "relation": lambda words: words.layer("relations"),
    "tag": lambda words: words["upos" if "upos" in words.layers else "xpos"],
    "tag_place": _tag_place,
    "brackets": _bracket_depth,
    "clause_first_tag": lambda words: words["tag"].take(words.clauses.first),
    "clause_last_tag": lambda words: words["tag"].take(words.clauses.last),
    "clause_offset": lambda words: numbers(np.arange(words.bounds[-1]) - words.clauses.first, 4),
    "clause_rest": lambda words: numbers(words.clauses.mark - np.arange(words.bounds[-1]), 4),
    "clause_place": lambda words: PLACES.take(words.clauses.place),
    "clause_first": lambda words: words["word"].take(words.clauses.first),
    "clause_last": lambda words: words["word"].take(words.clauses.last),
    "clause_mark": lambda words: words["word"].take(words.clauses.mark),
}

# The layers that an attribute reads: the first of them that the training data has.
ATTRIBUTE_LAYERS = {
    "upos": ("upos",),
    "xpos": ("xpos",),
    "lemma": ("lemmas",),
    "feats": ("feats",),
    "relation": ("relations",),
    "tag": ("upos", "xpos"),
    **dict.fromkeys(("tag_place", "clause_first_tag", "clause_last_tag"), ("upos", "xpos")),
}


def word_attributes(*hidden_layers: str) -> frozenset[str]:
    """The word attributes that read none of these layers."""
    hidden = set(hidden_layers)
    return frozenset(n for n in WORD_ATTRIBUTES if hidden.isdisjoint(ATTRIBUTE_LAYERS.get(n, ())))
