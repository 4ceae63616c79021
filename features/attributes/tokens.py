"""Batches of words or units, and the attributes that their spelling gives them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...data.text.folding import CharacterMap, fold
from ...data.text.units import Indices, shape_codes
from . import lexicons
from .columns import Column, Lexicon

_normal_codes = CharacterMap(lambda character: "0" if character.isdecimal() else fold(character))
NUMBERS = Column.of([str(number) for number in range(10)])
PLACES = Column.of(["first", "middle", "last", "only"])
PLACE_ROWS = np.array([1, 0, 2, 3])  # for neither end, the first, the last, and both


def normal(column: Column) -> Column:
    """Folded, and with every digit as 0."""
    return column.mapped(_normal_codes)


def numbers(values: Indices, most: int = 9) -> Column:
    return NUMBERS.take(np.minimum(values, most))


class Tokens:
    """The words or units of several sentences. Sentence i has rows bounds[i]:bounds[i + 1]."""

    def __init__(self, forms: Column, bounds: Indices, builtin: Mapping[str, Attribute]) -> None:
        self.forms = forms
        self.bounds = bounds
        self.attributes = dict(builtin)
        self._columns: dict[str, Column] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self._compute(name)
        return self._columns[name]

    def __setitem__(self, name: str, values: Sequence[str]) -> None:
        """Supply an attribute that the estimator works out itself, one string a row."""
        self._columns[name] = Column.of(values)

    def _compute(self, name: str) -> Column:
        return self.attributes[name](self)

    @cached_property
    def folded(self) -> Column:
        return lexicons.folded(self.forms)

    @cached_property
    def jieba_rows(self) -> Indices:
        return lexicons.jieba().words.find(self.folded)


Attribute = Callable[[Any], Column]


def places(is_first: np.ndarray, is_last: np.ndarray) -> Column:
    return PLACES.take(PLACE_ROWS[is_first + 2 * is_last])


def _cilin_code(tokens: Tokens) -> Column:
    """A word that Cilin lacks takes the code of its last two characters, or its last."""
    cilin = lexicons.cilin()
    rows = cilin.words.find(tokens.folded)
    for length in (2, 1):
        if np.count_nonzero(unlisted := rows < 0):
            rows = np.where(unlisted, cilin.words.find(tokens.folded.suffix(length)), rows)
    return cilin.codes.take(rows)


def _cut(source: str, end: str, length: int, tokens: Tokens) -> Column:
    return getattr(tokens[source], end)(length)


SPELLING: dict[str, Attribute] = {
    "form": lambda tokens: tokens.forms,
    "word": lambda tokens: normal(tokens.forms),
    "length": lambda tokens: numbers(tokens.forms.lengths, 6),
    "shape": lambda tokens: tokens.forms.mapped(shape_codes).prefix(4),
    **{
        f"{end}{length}": partial(_cut, "word", end, length)
        for end in ("prefix", "suffix")
        for length in (1, 2, 3, 4)
    },
    "jieba_tag": lambda tokens: lexicons.jieba().tags.take(tokens.jieba_rows),
    "jieba_count": lambda tokens: numbers(lexicons.jieba().digits[tokens.jieba_rows]),
    "cilin": _cilin_code,
    **{
        f"cilin{level}": partial(_cut, "cilin", "prefix", length)
        for level, length in enumerate((1, 2, 4, 5), 1)
    },
}

NORMAL_ATTRIBUTES = {  # those whose values are `normal` text
    *("word", "char", "clause_first", "clause_last", "clause_mark"),
    *(name for name in SPELLING if name.startswith(("prefix", "suffix"))),
}


class WordIndex:
    """Finds tokens among a user's words: as typed, and then folded."""

    def __init__(self, words: Sequence[str]) -> None:
        keys = Column.of(words)
        self._exact = Lexicon(keys)
        self._loose = Lexicon(lexicons.folded(keys))

    def find(self, tokens: Tokens) -> Indices:
        """Each token's number among the words, or -1."""
        rows = self._exact.find(tokens.forms)
        return np.where(rows < 0, self._loose.find(tokens.folded), rows)
