"""Cilin's codes and words' senses as arrays, so that many pairs are compared at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.folding import to_codes

Integers = NDArray[np.int64]

LEVELS = 5
MARKS = "=#@"  # a line holds synonyms, related words, or one word alone


class Paths(NamedTuple):
    """A row for each line of a thesaurus in order, and a last row of zeros for no line."""

    symbols: Integers  # each level's letter or number, from 1, and then the mark, from 1
    classes: Integers  # at each level, a number for the line's class, from 1
    siblings: Integers  # at each level, how many classes share the parent

    @classmethod
    def of(cls, codes: Sequence[str]) -> Paths:
        """From sorted codes."""
        text = to_codes("".join(codes)).reshape(-1, 8).astype(np.int64)
        letters, digits = text % 32, text - ord("0")
        small, atom = 10 * digits[:, 2] + digits[:, 3], 10 * digits[:, 5] + digits[:, 6]
        marks = (text[:, 7:] == to_codes(MARKS)).argmax(1) + 1
        symbols = np.column_stack([letters[:, 0], letters[:, 1], small, letters[:, 4], atom, marks])
        opens = np.diff(symbols[:, :LEVELS], axis=0, prepend=-1).astype(bool).cumsum(1) > 0
        classes = opens.cumsum(0)
        parents = np.column_stack([np.zeros(len(codes), np.int64), classes[:, :-1]])
        siblings = np.column_stack(
            [np.bincount(up[new])[up] for up, new in zip(parents.T, opens.T, strict=True)]
        )
        return cls(*(np.pad(table, ((0, 1), (0, 0))) for table in (symbols, classes, siblings)))

    def depth(self, first: Integers, second: Integers) -> Integers:
        """How many leading levels two lines share: 5 for the same line, and 0 for no line."""
        shared = (self.classes[first, :-1] == self.classes[second, :-1]).sum(1) + (first == second)
        return np.where(first < 0, 0, shared)

    def cut(self, senses: Senses, levels: int) -> tuple[Paths, Senses]:
        """As if codes ended after `levels`: a class's first line stands for all of its lines."""
        if levels == LEVELS:
            return self, senses
        classes = self.classes[:, levels - 1]
        firsts = np.append(np.searchsorted(classes[:-1], classes[:-1]), -1)
        symbols = self.symbols * (np.arange(LEVELS + 1) < levels)
        return self._replace(symbols=symbols), senses._replace(lines=firsts[senses.lines])


class Senses(NamedTuple):
    """Word i stands on `lines[starts[i]:starts[i] + counts[i]]`; an unknown word, on line -1."""

    lines: Integers
    starts: Integers
    counts: Integers
    head_lengths: Integers  # 0 for an unknown word

    def closest(
        self, pairs: Integers, score: Callable[[Integers, Integers], np.ndarray]
    ) -> tuple[np.ndarray, Integers]:
        """For each pair of words, the best score of two senses, and the first lines to have it."""
        sizes = self.counts[pairs[:, 0]] * self.counts[pairs[:, 1]]
        owner = np.arange(len(pairs)).repeat(sizes)
        starts = sizes.cumsum() - sizes
        first, second = pairs[owner].T
        left, right = np.divmod(np.arange(len(owner)) - starts[owner], self.counts[second])
        left, right = self.lines[self.starts[first] + left], self.lines[self.starts[second] + right]
        scores = score(left, right)
        best = np.maximum.reduceat(scores, starts)
        winners = (scores == best[owner]).nonzero()[0]
        chosen = winners[winners.searchsorted(starts)]
        return best, np.array([left[chosen], right[chosen]]).T
