"""Columns of strings held as slices of one array, so that no Python runs for each word."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...data.text.folding import Codes, from_codes, to_codes
from ...data.text.units import Indices
from ..jit import inner, prefetch

Digests = NDArray[np.uint64]

_INDEX_BITS = np.uint64(26)
_INDEX_MASK = np.uint64(2**26 - 1)
_ZERO = np.zeros(1, np.int64)


class Column:
    """String i is `codes[starts[i]:ends[i]]`. A column never changes, so it keeps its hashes."""

    _hashes: Digests | None = None
    _source: _Source | None = None

    def __init__(self, codes: Codes, starts: Indices, ends: Indices) -> None:
        self.codes = codes
        self.starts = starts
        self.ends = ends

    @staticmethod
    def of(strings: Sequence[str]) -> Column:
        bounds = np.fromiter(chain([0], map(len, strings)), np.int64, len(strings) + 1).cumsum()
        return Column(to_codes("".join(strings)), bounds[:-1], bounds[1:])

    @property
    def lengths(self) -> Indices:
        return self.ends - self.starts

    def take(self, rows: NDArray[np.integer]) -> Column:
        """These rows; -1 gives the empty string. After the first time, the cost is the rows'."""
        if self._source is None:
            self._source = _Source(self)
        return _Taken(self._source, rows)

    def distinct(self) -> tuple[Indices, Indices]:
        """A row that has each distinct string, and each row's place among those."""
        _, rows, inverse = np.unique(self.hashes(), return_index=True, return_inverse=True)
        return rows, inverse

    def mapped(self, function: Callable[[Codes], Codes]) -> Column:
        """With each character replaced by another."""
        return Column(function(self.codes), self.starts, self.ends)

    def prefix(self, length: int) -> Column:
        return Column(self.codes, self.starts, np.minimum(self.ends, self.starts + length))

    def suffix(self, length: int) -> Column:
        return Column(self.codes, np.maximum(self.starts, self.ends - length), self.ends)

    def string(self, row: int) -> str:
        return from_codes(self.codes[self.starts[row] : self.ends[row]])

    def hashes(self) -> Digests:
        if (hashes := self._hashes) is None:
            hashes = self._hashes = self.run_hashes(1)[0]
        return hashes

    def run_hashes(self, longest: int) -> Digests:
        """[k, i] is the hash of the text from string i to string i + k, or 0 if there is none."""
        hashes = np.zeros((longest, len(self.starts)), np.uint64)
        _hash_runs(self.codes, self.starts, self.ends, hashes)
        return hashes


class _Source:
    """A column's arrays with one more cell, for the empty string."""

    def __init__(self, column: Column) -> None:
        self.codes = column.codes
        self.starts = np.concatenate([column.starts, _ZERO])
        self.ends = np.concatenate([column.ends, _ZERO])
        self.hashes = Column(self.codes, self.starts, self.ends).hashes()


class _Taken(Column):
    """Some rows of another column. Most are only hashed, which needs none of their text."""

    def __init__(self, source: _Source, rows: NDArray[np.integer]) -> None:
        self.codes = source.codes
        self._hashes = source.hashes[rows]
        self._from = source
        self._rows = rows

    @cached_property
    def starts(self) -> Indices:  # type: ignore[override]
        return self._from.starts[self._rows]

    @cached_property
    def ends(self) -> Indices:  # type: ignore[override]
        return self._from.ends[self._rows]


@inner
def _hash_runs(codes: Codes, starts: Indices, ends: Indices, hashes: Digests) -> None:
    """FNV-1a over code points, then a multiply-xorshift. Stored models depend on it."""
    for row in range(len(starts)):
        state = np.uint64(0xCBF29CE484222325)
        position = starts[row]
        for extra in range(min(len(hashes), len(starts) - row)):
            while position < ends[row + extra]:
                state = (state ^ np.uint64(codes[position])) * np.uint64(0x100000001B3)
                position += 1
            mixed = (state ^ (state >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
            hashes[extra, row] = mixed ^ (mixed >> np.uint64(32))


class Lexicon:
    """Finds strings among fixed keys. The first of equal keys wins."""

    def __init__(self, keys: Column) -> None:
        self._table = np.zeros(2 ** (2 * len(keys.hashes()) + 1).bit_length(), np.uint64)
        self._rows(keys.hashes(), insert=True)

    def find(self, strings: Column) -> Indices:
        """Each string's row among the keys, or -1."""
        return self._rows(strings.hashes())

    def find_runs(self, strings: Column, longest: int) -> Indices:
        """[k, i] is the row of the text from string i to string i + k, or -1."""
        hashes = strings.run_hashes(longest)
        return self._rows(hashes.ravel()).reshape(hashes.shape)

    def _rows(self, hashes: Digests, insert: bool = False) -> Indices:
        rows = np.empty(len(hashes), np.int64)
        _probe(self._table, hashes, insert, rows)
        return rows


@inner
def _probe(table: Digests, hashes: Digests, insert: bool, rows: Indices) -> None:
    """Linear probing. An entry packs a hash's high bits above its row number plus one."""
    last = len(table) - 1
    for row in range(len(hashes)):
        prefetch(table, np.int64(hashes[min(row + 32, len(hashes) - 1)]) & last)
        signature = hashes[row] >> _INDEX_BITS
        slot = np.int64(hashes[row]) & last
        while table[slot] and table[slot] >> _INDEX_BITS != signature:
            slot = (slot + 1) & last
        if insert and not table[slot]:
            table[slot] = (signature << _INDEX_BITS) | np.uint64(row + 1)
        rows[row] = np.int64(table[slot] & _INDEX_MASK) - 1
