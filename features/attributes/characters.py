"""Batches of raw text, and the attributes that word lists give its characters."""

from functools import partial

import numpy as np

from ...data.text.units import Indices, Units
from . import lexicons
from .columns import Column, Lexicon
from .tokens import PLACES, SPELLING, Attribute, Tokens, numbers

LONGEST_LISTED = 5  # units


class Characters(Tokens):
    """The units of raw texts."""

    def __init__(self, units: Units) -> None:
        super().__init__(
            Column(units.codes, units.starts, units.ends), units.bounds, UNIT_ATTRIBUTES
        )
        self.units = units
        self._matches: dict[Lexicon, Indices] = {}

    def matches(self, lexicon: Lexicon, longest: int = LONGEST_LISTED) -> Indices:
        """[k, i] is the entry that spells units i to i + k, or -1. None holds white space."""
        if lexicon not in self._matches:
            codes, starts, ends = self.folded
            found = np.full((longest, len(starts)), -1)
            for extra in range(min(longest, len(starts))):
                fitting = len(starts) - extra
                found[extra, :fitting] = lexicon.find(Column(codes, starts[:fitting], ends[extra:]))
            self._matches[lexicon] = found
        return self._matches[lexicon]


_LISTS = {"jieba": lambda: lexicons.jieba().tags, "cilin": lexicons.cilin}


def _longest(name: str, place: str, characters: Characters) -> Column:
    """The length of the longest listed word that begins at, ends at or runs through a unit."""
    listed = characters.matches(_LISTS[name]()) >= 0
    longest = np.zeros(listed.shape[1], np.int8)
    for extra in range(1, len(listed)):
        for shift in {"begins": [0], "ends": [extra], "inside": range(1, extra)}[place]:
            longest[shift:][listed[extra, : len(longest[shift:])]] = extra + 1
    return numbers(longest.astype(np.int64))


def _jieba_span(field: str, length: int, characters: Characters) -> Column:
    jieba = lexicons.jieba()
    rows = characters.matches(jieba.tags)[length - 1]
    return jieba.tags.values(rows) if field == "tag" else numbers(jieba.digits[rows])


def _jieba_cut(characters: Characters) -> Column:
    jieba = lexicons.jieba()
    return PLACES.take(lexicons.cheapest_cut(characters.matches(jieba.tags), jieba.costs))


UNIT_ATTRIBUTES: dict[str, Attribute] = {
    **SPELLING,
    "char": lambda characters: characters["word"],
    "jieba_cut": _jieba_cut,
    **{
        f"{name}_{place}": partial(_longest, name, place)
        for name in _LISTS
        for place in ("begins", "ends", "inside")
    },
    **{
        f"jieba_{field}{length}": partial(_jieba_span, field, length)
        for field in ("tag", "count")
        for length in (2, 3, 4)
    },
}
