"""Name features again, since a model keeps only their hashes."""

from collections.abc import Sequence

import numpy as np

from ..attributes.bins import bin_ranges
from ..attributes.columns import Column
from ..attributes.tokens import Tokens
from .compiler import Features
from .kernel import ZERO_DISTANCE, Hashes, Parts, atom_values
from .language import Atom, AttributeReading, Template

_NONE = "<none>"
_PADDING = (_NONE, "<root>", "<end>")
_MISSING = "<missing>"
_DIRECTIONS = {-1: "left", 0: "same", 1: "right"}


class Namer:
    """Gives the features of some tokens names such as `head.word=打开 + distance=-1`."""

    def __init__(self, features: Features, tokens: Tokens) -> None:
        self.features = features
        self.tokens = tokens
        self.encoded = features.encode(tokens)
        self._spellings: dict[AttributeReading, _Spellings] = {}

    def values(self, kind: int, words: Hashes, parts: Parts) -> Hashes:
        """[atom, part], for `features.atoms[kind]`. The parts point into `words`."""
        return atom_values(self.features.plans[kind], words, parts, True)

    def names(self, kind: int, parts: Parts) -> list[list[str]]:
        """[template][part], if the tokens are one sentence."""
        values = self.values(kind, self.encoded.values, parts).tolist()
        atoms = self.features.atoms[kind]
        shown = dict(zip(atoms, map(self._describe, atoms, values, strict=True), strict=True))
        templates = self.features.templates[kind]
        return [_join(template, [shown[atom] for atom in template.atoms]) for template in templates]

    def name(self, template: Template, values: Hashes) -> list[str]:
        """One template's features, from [atom, part] for its own atoms."""
        return _join(
            template, list(map(self._describe, template.atoms, values.tolist(), strict=True))
        )

    def _describe(self, atom: Atom, numbers: Sequence[int]) -> list[str]:
        reading = AttributeReading(atom.name, atom.bins)
        if atom.function == "pair":
            names = [_NONE, _MISSING, *bin_ranges(self.features.edges(reading) or ())]
            return [names[number] for number in numbers]
        if atom.function == "word":
            return list(map(self._spelt(reading).__getitem__, numbers))
        if atom.function == "direction":
            return [_DIRECTIONS[n - ZERO_DISTANCE] if n else _NONE for n in numbers]
        if atom.function == "distance":
            return [f"{n - ZERO_DISTANCE:+}" if n else _NONE for n in numbers]
        return list(map(str, numbers))

    def _spelt(self, reading: AttributeReading) -> _Spellings:
        if reading not in self._spellings:
            edges = self.features.edges(reading)
            column = self.features.read(self.tokens, reading)
            spellings = _Spellings(column, None if edges is None else bin_ranges(edges))
            padding = self.encoded.values[[0, 1, -1], self.features.readings.index(reading)]
            spellings.update(zip(padding.tolist(), _PADDING, strict=True))
            self._spellings[reading] = spellings
        return self._spellings[reading]


class _Spellings(dict[int, str]):
    """The value that each hash stands for in a column, found when it is first asked for."""

    def __init__(self, column: Column, ranges: list[str] | None) -> None:
        self._column = column
        self._hashes = column.hashes().astype(np.uint32)
        self._ranges = ranges

    def __missing__(self, number: int) -> str:
        value = self._column.string(int((self._hashes == number).argmax()))
        if self._ranges is not None:
            value = self._ranges[int(value)] if value else _MISSING
        self[number] = value
        return value


def _join(template: Template, shown: Sequence[Sequence[str]]) -> list[str]:
    atoms = [f"{atom}=".replace("%", "%%") + "%s" for atom in template.atoms]
    pattern = template.heading + " + ".join(atoms)
    return [pattern % values for values in zip(*shown, strict=True)]
