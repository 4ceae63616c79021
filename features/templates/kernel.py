"""The one kernel that turns parts into hashed features, and the sums over their weights.

A feature's slot is the top bits of seed + Σ multiplier × value over its template's atoms, modulo
2³². A block of 16 templates is hashed at once, one in each lane of a vector.

`words` is one sentence of an `Encoded` batch: a row for "no word", one for the root (or the
start), one for each word, and one for the end. Position p is row p + 1.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.text.units import Indices
from ..attributes.pairs import pair_level
from ..jit import inlined_methods, inner, kernel, prefetch
from ..jit.lanes import LANES, load, load_some, spread, store
from ..types import Bools, Ints, Scores, WeightTable

WORD, MEASURE, BIAS, SAME, DIRECTION, DISTANCE, COUNT, COUNT_SAME, PAIR = range(9)
MOST_COUNTED = 3
PADDING = 3  # rows of a sentence that are not words
_PADDING_VALUES = (0x51ED270B, 0x9E3779B1, 0xC2B2AE35)  # no word, the root and the end
ZERO_DISTANCE = 64  # the value of a distance of 0, which keeps negative distances above 0
# A `PAIR` atom's column holds each word's number in its source plus this, so that a word which the
# source lacks (-1) stands apart from one that dropout blanked (1).
FIRST_NUMBER = 3
NO_PAIR, NO_VALUE, FIRST_BIN = range(3)  # the values of a `PAIR` atom
FIRST_EDGE = 7  # where the edges start in its row
_AHEAD = 448  # weights are asked for this many lookups before they are needed
_PARTS_AT_ONCE = 128  # their hashes stay in the processor's nearest cache
_TERM_ATOM = LANES  # where the atom's number is in a row of `Plan.terms`

Hashes = NDArray[np.uint32]
Parts = NDArray[np.int32]


class Plan(NamedTuple):
    """The templates of one kind of part, as integer tables.

    The argument of a `PAIR` atom is its first offset. Its row goes on with the second offset, the
    start of its source in `cells`, and the lowest level of each bin after the first.

    A block's first term holds its seeds. Then comes one for each atom that any of its templates
    has, with the `WORD` atoms first.
    """

    atoms: NDArray[np.int64]  # rows of (operation, field, second field, attribute, argument)
    terms: Hashes  # rows of each lane's multiplier, or 0, and then the atom
    blocks: NDArray[np.int64]  # rows of (first term, end of the terms of words, end of terms)
    templates: int  # how many
    roles: int  # the `WORD` atoms read only the fields below this
    shift: int  # 32 minus the bits of a slot
    cells: Ints | None  # those of each `PairSource`, end to end. With None, less is compiled.

    def with_bits(self, bits: int) -> Plan:
        """The same templates for a table of 2**bits weights."""
        return self._replace(shift=32 - bits)

    def reach(self) -> int:
        """The largest offset at which a template reads a word."""
        offsets = self.atoms[np.isin(self.atoms[:, 0], (WORD, PAIR)), 4:6]
        return int(np.abs(offsets).max(initial=0))


@inlined_methods("n_sentences", "n_words", "sentence", "span")
class Encoded(NamedTuple):
    """Hashed attributes of several sentences. Sentence i has rows bounds[i]:bounds[i + 1]."""

    values: Hashes
    bounds: NDArray[np.int64]

    @classmethod
    def pad(cls, words: Hashes, word_bounds: NDArray[np.int64]) -> Encoded:
        """The batch whose sentence i has the rows word_bounds[i]:word_bounds[i + 1] of `words`."""
        values = np.empty(
            (len(words) + PADDING * (len(word_bounds) - 1), words.shape[1]), np.uint32
        )
        bounds = np.zeros(len(word_bounds), np.int64)
        _pad(np.ascontiguousarray(words.T), word_bounds, values, bounds)
        return cls(values, bounds)

    @classmethod
    def concatenate(cls, batches: Sequence[Encoded]) -> Encoded:
        sizes = np.concatenate([[0], *(np.diff(batch.bounds) for batch in batches)])
        return cls(np.concatenate([batch.values for batch in batches]), np.cumsum(sizes))

    def n_sentences(self) -> int:
        return len(self.bounds) - 1

    def n_words(self) -> int:
        return len(self.values) - PADDING * self.n_sentences()

    def sentence(self, number: int) -> Hashes:
        """One sentence's rows, which the kernels call `words`."""
        return self.values[self.bounds[number] : self.bounds[number + 1]]

    def span(self, number: int) -> slice:
        """Where one sentence lies in an array that has one cell a word."""
        start = self.bounds[number] - PADDING * number
        return slice(start, self.bounds[number + 1] - PADDING * (number + 1))

    def spans(self) -> list[tuple[int, int]]:
        """The start and end of each sentence's `span`."""
        bounds = enumerate(self.bounds.tolist())
        return list(pairwise(bound - PADDING * number for number, bound in bounds))

    def lengths(self) -> NDArray[np.int64]:
        """The number of words in each sentence."""
        return self.bounds[1:] - self.bounds[:-1] - PADDING

    def select(self, chosen: Bools) -> Encoded:
        """The sentences that are chosen."""
        sizes = np.diff(self.bounds)
        return Encoded(self.values[np.repeat(chosen, sizes)], np.cumsum([0, *sizes[chosen]]))

    def cut(self, pieces: Sequence[Sequence[tuple[int, int]]]) -> Encoded:
        """The batch in which each piece, a span of a sentence's words, is a sentence."""
        if all(len(own) == 1 for own in pieces):
            return self
        rows = [
            np.concatenate([[low, low + 1], np.arange(start, end) + low + 2, [high - 1]])
            for (low, high), own in zip(pairwise(self.bounds.tolist()), pieces, strict=True)
            for start, end in own
        ]
        return Encoded(self.values[np.concatenate(rows)], np.cumsum([0, *map(len, rows)]))


@inner
def _pad(columns: Hashes, word_bounds: Indices, values: Hashes, bounds: Indices) -> None:
    for sentence in range(len(bounds) - 1):
        start = word_bounds[sentence]
        count = word_bounds[sentence + 1] - start
        top = bounds[sentence]
        bounds[sentence + 1] = top + count + PADDING
        for column in range(len(columns)):
            values[top, column] = _PADDING_VALUES[0]
            values[top + 1, column] = _PADDING_VALUES[1]
            for word in range(count):
                values[top + 2 + word, column] = columns[column, start + word]
            values[top + 2 + count, column] = _PADDING_VALUES[2]


@inner
def word_count(words: Hashes) -> int:
    return len(words) - PADDING


@inner
def row_of(position: int) -> int:
    """The row of `words` for a position: -1 for no word, 0 for the root, and then the words."""
    return position + 1


@inner
def _read_word(words: Hashes, position: int, attribute: int, offset: int) -> np.uint32:
    row = 0 if position < 0 else row_of(min(max(position + offset, 0), len(words) - 2))
    return words[np.uint32(row), np.uint32(attribute)]


@inner
def _compare(first: Parts, second: Parts, farthest: int, out: Hashes) -> None:
    """The signed distance from the first word to the second, plus `ZERO_DISTANCE`.

    Without both words it is 0. Distances fall in the buckets 0 to 5, 6-7, 8-10, 11-15, 16-24,
    and 25 or more.
    """
    for part in range(len(out)):
        step = np.int32(second[part] - first[part])
        far = min(np.int32(abs(step)), np.int32(farthest))
        bucket = 25 if far >= 25 else 16 if far >= 16 else 11 if far >= 11 else 8
        bucket = np.int32(bucket) if far >= 8 else min(far, np.int32(6))
        signed = np.int32(ZERO_DISTANCE + bucket) if step > 0 else np.int32(ZERO_DISTANCE - bucket)
        out[part] = np.int32(0) if min(first[part], second[part]) < 0 else signed


@inner
def _count(
    words: Hashes,
    first: Parts,
    second: Parts,
    attribute: int,
    value: int,
    running: Hashes,
    out: Hashes,
) -> None:
    """How many words between two have a given value."""
    running[0] = 0
    for row in range(1, len(words)):
        running[row] = running[row - 1] + (words[row, attribute] == value)
    for part in range(len(out)):
        low = min(first[part], second[part])
        high = max(first[part], second[part])
        found = np.int32(
            running[np.uint32(max(high, np.int32(low + 1)))] - running[np.uint32(low + 1)]
        )
        out[part] = 0 if low < 0 else min(found, np.int32(MOST_COUNTED))


@inner
def _count_same(
    words: Hashes, first: Parts, second: Parts, attribute: int, models: Parts, out: Hashes
) -> None:
    """How many words between two have the value of a third."""
    for part in range(len(out)):
        low = min(first[part], second[part])
        high = max(first[part], second[part])
        wanted = words[models[part] + 1, attribute]
        found = 0
        for row in range(low + 2, high + 1):
            found += words[np.uint32(row), np.uint32(attribute)] == wanted
        out[part] = 0 if low < 0 else min(found, MOST_COUNTED)


@inner
def _bin_pairs(
    words: Hashes, parts: Parts, atom: NDArray[np.int64], cells: Ints, out: Hashes
) -> None:
    """The bin of the value that a source gives to each part's two words."""
    source = cells[atom[6] :]
    for part in range(len(out)):
        first = _read_word(words, np.int64(parts[atom[1], part]), atom[3], atom[4]) - FIRST_NUMBER
        second = _read_word(words, np.int64(parts[atom[2], part]), atom[3], atom[5]) - FIRST_NUMBER
        if min(first, second) < -1 or max(first, second) >= source[0]:  # blanked, or padding
            out[part] = NO_PAIR
            continue
        level = pair_level(source, first, second)
        column = FIRST_EDGE
        while column < len(atom) and atom[column] <= level:
            column += 1
        out[part] = NO_VALUE if level < 0 else FIRST_BIN + column - FIRST_EDGE


@inner
def _fill_atom(
    atom: NDArray[np.int64],
    cells: Ints | None,
    words: Hashes,
    parts: Parts,
    scratch: Hashes,
    out: Hashes,
) -> None:
    operation = atom[0]
    first = parts[atom[1]]
    second = parts[atom[2]]
    attribute = atom[3]
    if operation == WORD:
        offset = atom[4]
        for part in range(len(out)):
            out[part] = _read_word(words, np.int64(first[part]), attribute, offset)
    elif operation == COUNT:
        _count(words, first, second, attribute, atom[4], scratch, out)
    elif operation == COUNT_SAME:
        _count_same(words, first, second, attribute, parts[atom[4]], out)
    elif operation in (DIRECTION, DISTANCE):
        _compare(first, second, 1 if operation == DIRECTION else 25, out)
    elif operation == PAIR:
        if cells is not None:
            _bin_pairs(words, parts, atom, cells, out)
    elif operation == SAME:
        for part in range(len(out)):
            out[part] = words[first[part] + 1, attribute] == words[second[part] + 1, attribute]
    else:
        for part in range(len(out)):
            out[part] = first[part] if operation == MEASURE else 0


@inner
def _fill_values(
    plan: Plan, words: Hashes, parts: Parts, with_words: bool, scratch: Hashes, values: Hashes
) -> None:
    for number in range(len(plan.atoms)):
        if with_words or plan.atoms[number, 0] != WORD:
            _fill_atom(plan.atoms[number], plan.cells, words, parts, scratch, values[number])


@kernel
def atom_values(plan: Plan, words: Hashes, parts: Parts, with_words: bool) -> Hashes:
    """[atom, part]: each atom's value on each part. Those of `WORD` atoms may be left unset."""
    values = np.empty((len(plan.atoms), parts.shape[1]), np.uint32)
    _fill_values(plan, words, parts, with_words, np.empty(len(words), np.uint32), values)
    return values


@inner
def _sum_word_terms(plan: Plan, words: Hashes, sums: Hashes) -> None:
    """Add to [block, role, row, lane] the terms that read the word of that row in that role."""
    for block in range(len(sums)):
        for term in range(plan.blocks[block, 0] + 1, plan.blocks[block, 1]):
            atom = plan.atoms[plan.terms[term, _TERM_ATOM]]
            attribute = atom[3]
            offset = atom[4]
            multipliers = load(plan.terms, term * (LANES + 1), np.uint32)
            top = (block * plan.roles + atom[1]) * len(words)
            for row in range(len(words)):
                cell = (top + row) * LANES
                added = multipliers * _read_word(words, row - 1, attribute, offset)
                store(sums, cell, load(sums, cell, np.uint32) + added)


@inner
def _hash_block(
    plan: Plan, block: int, parts: Parts, values: Hashes, sums: Hashes, first: int, out: Hashes
) -> None:
    """Fill [part - first, lane]. The terms of words come from `sums`, unless that is empty."""
    _, roles, rows, _ = sums.shape
    seeds = plan.blocks[block, 0]
    for part in range(len(out)):
        store(out, part * LANES, load(plan.terms, seeds * (LANES + 1), np.uint32))
    for role in range(roles):
        top = (block * roles + role) * rows
        for part in range(len(out)):
            row = top + row_of(np.int64(parts[role, np.uint64(first + part)]))
            added = load(sums, row * LANES, np.uint32)
            store(out, part * LANES, load(out, part * LANES, np.uint32) + added)
    for term in range(plan.blocks[block, 1] if roles else seeds + 1, plan.blocks[block, 2]):
        multipliers = load(plan.terms, term * (LANES + 1), np.uint32)
        atom = plan.terms[term, _TERM_ATOM]
        for part in range(len(out)):
            added = multipliers * values[atom, np.uint64(first + part)]
            store(out, part * LANES, load(out, part * LANES, np.uint32) + added)


@kernel
def feature_slots(plan: Plan, words: Hashes, parts: Parts) -> Hashes:
    """[template, part]: where each feature's weight lies. A part's slots are next to each other.

    With many more parts than words, each word is hashed once in each role.
    """
    count = parts.shape[1]
    roles = plan.roles if count > 2 * len(words) else 0
    sums = np.zeros((len(plan.blocks), roles, len(words), LANES), np.uint32)
    if roles:
        _sum_word_terms(plan, words, sums)
    values = atom_values(plan, words, parts, roles == 0)
    hashes = np.empty((min(count, _PARTS_AT_ONCE), LANES), np.uint32)
    slots = np.empty((count + LANES, plan.templates), np.uint32)
    for first in range(0, count, _PARTS_AT_ONCE):
        some = hashes[: count - first]
        for block in range(len(plan.blocks) - 1, -1, -1):  # the last one's spare lanes go first
            _hash_block(plan, block, parts, values, sums, first, some)
            for part in range(len(some)):
                cell = (first + part) * plan.templates + block * LANES
                store(slots, cell, load(some, part * LANES, np.uint32) >> plan.shift)
    return slots[:count].T


@kernel
def part_scores(weights: WeightTable, slots: Hashes) -> Scores:
    """Each part's score: the sum of its features' weights."""
    templates, count = slots.shape
    scores = np.empty(count, np.float32)
    ahead = _AHEAD // (templates + 1) + 1
    for part in range(min(ahead, count)):
        for template in range(templates):
            prefetch(weights, slots[template, part])
    for part in range(count):
        coming = np.uint64(min(part + ahead, count - 1))
        total = weights.dtype.type(0)  # Numba widens an integer
        for template in range(templates):
            prefetch(weights, slots[template, coming])
            total += weights[slots[template, part]]
        scores[part] = total
    return scores


@kernel
def label_scores(weights: WeightTable, slots: Hashes, labels: int) -> Scores:
    """[part, label]: a feature's weight for label k lies k places after its slot."""
    templates, count = slots.shape
    scores = np.empty((count + LANES, labels), np.float32)
    ahead = _AHEAD // (2 * templates + 1) + 1
    last = (labels - 1) | (LANES - 1)
    for part in range(-ahead, count):
        if part + ahead < count:
            for template in range(templates):
                prefetch(weights, slots[template, part + ahead])
                prefetch(weights, slots[template, part + ahead] + last)
        if part >= 0:
            for first in range(0, labels, LANES):
                total = spread(np.float32(0))
                for template in range(templates):
                    start = slots[template, part] + first
                    if start + LANES <= len(weights):
                        total += load(weights, start, np.float32)
                    else:
                        total += load_some(weights, start, len(weights) - start, np.float32)
                store(scores, part * labels + first, total)  # spare lanes are overwritten next
    return scores[:count]
