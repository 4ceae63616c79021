"""Premises and hypotheses as the network reads them: units, each with its features."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from ....data.text.units import find_units
from ....data.types.sentence import Span
from ...storage.persistence import shared_analyzer
from ..examples import unit_strings
from .features import Features, match_features, tree_features, word_labels

ANALYZER = "ud"  # stored models depend on its labels


class UnitText(NamedTuple):
    """A premise or a hypothesis as units, with the characters of each."""

    units: list[str]
    tags: list[str]
    features: Features
    starts: list[int]
    ends: list[int]

    def to_units(self, span: Span) -> tuple[int, int]:
        """The first and the last unit that a span of characters touches."""
        first = min(bisect_right(self.ends, span[0]), len(self.units) - 1)
        return first, max(first, bisect_left(self.starts, span[1]) - 1)

    def to_characters(self, first: int, last: int) -> Span:
        return self.starts[first], self.ends[last]


def read_pairs(pairs: Iterable[tuple[str, str]]) -> list[tuple[UnitText, UnitText]]:
    texts = list(chain.from_iterable(pairs))
    units = find_units(texts)
    origins = np.repeat(units.origins[:-1], np.diff(units.bounds))
    starts, ends = (
        [own.tolist() for own in np.split(places - origins, units.bounds[1:-1])]
        for places in (units.starts, units.ends)
    )
    strings = unit_strings(units)
    sides = []
    for number, tree in enumerate(shared_analyzer(ANALYZER).predict(texts)):
        own, other = strings[number], strings[number ^ 1]
        spans = list(zip(starts[number], ends[number], strict=True))
        features = tree_features(tree, spans) | match_features(own, other)
        tags = word_labels(tree, starts[number])
        sides.append(UnitText(own, tags, features, starts[number], ends[number]))
    return list(zip(sides[::2], sides[1::2], strict=True))
