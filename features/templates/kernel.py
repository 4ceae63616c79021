"""The one kernel that turns parts into hashed features, and the sums over their weights.

A feature's slot is the top bits of seed + Σ multiplier × value over its template's atoms, modulo
2³². The work goes template by template over many parts, so that its loops are vector loops.

`words` is one sentence of an `Encoded` batch: a row for "no word", one for the root (or the
start), one for each word, and one for the end. Position p is row p + 1.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit import inner, kernel, prefetch

WORD, MEASURE, BIAS, SAME, DIRECTION, DISTANCE, COUNT, COUNT_SAME = range(8)
MOST_COUNTED = 3
_AHEAD = 96  # weights are asked for this many lookups before they are needed

Hashes = NDArray[np.uint32]
Parts = NDArray[np.int32]


class Plan(NamedTuple):
    """The templates of one kind of part, as integer tables."""

    atoms: NDArray[np.int64]  # rows of (operation, field, second field, attribute, argument)
    terms: NDArray[np.uint32]  # rows of (atom, multiplier), template after template
    templates: NDArray[np.uint32]  # rows of (seed, first term, end of terms)
    shift: int  # 32 minus the bits of a slot


class Encoded(NamedTuple):
    """Hashed attributes of several sentences. Sentence i has rows bounds[i]:bounds[i + 1]."""

    values: Hashes
    bounds: NDArray[np.int64]

    def sentence(self, number: int) -> Hashes:
        return self.values[self.bounds[number] : self.bounds[number + 1]]

    def spans(self) -> list[tuple[int, int]]:
        """Where each sentence lies in an array that has one cell a word."""
        return list(pairwise((self.bounds - PADDING * np.arange(len(self.bounds))).tolist()))

    def select(self, chosen: NDArray[np.bool_]) -> "Encoded":
        """The sentences that are chosen."""
        sizes = np.diff(self.bounds)
        return Encoded(self.values[np.repeat(chosen, sizes)], np.cumsum([0, *sizes[chosen]]))


PADDING = 3  # rows of a sentence that are not words


@inner
def _read_words(
    words: Hashes, positions: Parts, attribute: int, offset: int, line: Hashes, out: Hashes
) -> None:
    """With many more parts than words, each word is read once and then copied."""
    end, once = len(words) - 2, len(out) > 2 * len(words)
    for item in range(len(words) if once else len(out)):
        position = item - 1 if once else positions[item]
        row = 0 if position < 0 else min(max(position + offset, 0), end) + 1
        (line if once else out)[item] = words[np.uint32(row), np.uint32(attribute)]
    for part in range(len(out) if once else 0):
        out[part] = line[np.uint32(positions[part] + 1)]


@inner
def _compare(first: Parts, second: Parts, farthest: int, out: Hashes) -> None:
    """The signed distance from the first word to the second, plus 64; or 0 without both.

    Distances fall in the buckets 0 to 5, 6-7, 8-10, 11-15, 16-24, and 25 or more.
    """
    for part in range(len(out)):
        step = np.int32(second[part] - first[part])
        far = min(np.int32(abs(step)), np.int32(farthest))
        bucket = 25 if far >= 25 else 16 if far >= 16 else 11 if far >= 11 else 8
        bucket = np.int32(bucket) if far >= 8 else min(far, np.int32(6))
        signed = np.int32(64 + bucket) if step > 0 else np.int32(64 - bucket)
        out[part] = np.int32(0) if min(first[part], second[part]) < 0 else signed


@inner
def _count(
    words: Hashes, parts: Parts, atom: NDArray[np.int64], running: Hashes, out: Hashes
) -> None:
    """How many words between two have a given value, or the value of one of the roles."""
    operation, first, second, attribute, argument = atom[0], atom[1], atom[2], atom[3], atom[4]
    running[0] = 0
    for row in range(1, len(words) if operation == COUNT else 0):
        running[row] = running[row - 1] + (words[row, attribute] == argument)
    for part in range(len(out)):
        low = min(parts[first, part], parts[second, part])
        high = max(parts[first, part], parts[second, part])
        found = 0
        if operation == COUNT:
            found = np.int64(running[np.uint32(max(high, low + 1))]) - running[np.uint32(low + 1)]
        else:
            wanted = words[parts[argument, part] + 1, attribute]
            for row in range(low + 2, high + 1):
                found += words[np.uint32(row), np.uint32(attribute)] == wanted
        out[part] = 0 if low < 0 else min(found, MOST_COUNTED)


@kernel
def atom_values(atoms: NDArray[np.int64], words: Hashes, parts: Parts) -> Hashes:
    """[atom, part]: each atom's value on each part."""
    values = np.empty((len(atoms), parts.shape[1]), np.uint32)
    scratch = np.empty(len(words), np.uint32)
    for number in range(len(atoms)):
        operation, field, second = atoms[number, 0], atoms[number, 1], atoms[number, 2]
        if operation == WORD:
            attribute, offset = atoms[number, 3], atoms[number, 4]
            _read_words(words, parts[field], attribute, offset, scratch, values[number])
        elif operation >= COUNT:
            _count(words, parts, atoms[number], scratch, values[number])
        elif operation >= DIRECTION:
            farthest = 1 if operation == DIRECTION else 25
            _compare(parts[field], parts[second], farthest, values[number])
        elif operation == SAME:
            column = words[:, atoms[number, 3]]
            for part in range(parts.shape[1]):
                values[number, part] = (
                    column[parts[field, part] + 1] == column[parts[second, part] + 1]
                )
        else:
            for part in range(parts.shape[1]):
                values[number, part] = parts[field, part] if operation == MEASURE else 0
    return values


@inner
def _hash_template(plan: Plan, template: int, values: Hashes, out: Hashes) -> None:
    for part in range(len(out)):
        out[part] = plan.templates[template, 0]
    for term in range(plan.templates[template, 1], plan.templates[template, 2]):
        atom, multiplier = values[plan.terms[term, 0]], plan.terms[term, 1]
        for part in range(len(out)):
            out[part] += multiplier * atom[part]
    shift = np.uint32(plan.shift & 31)
    for part in range(len(out)):
        out[part] >>= shift


@kernel
def feature_slots(plan: Plan, words: Hashes, parts: Parts) -> Hashes:
    """[template, part]: where each feature's weight lies."""
    values = atom_values(plan.atoms, words, parts)
    slots = np.empty((len(plan.templates), parts.shape[1]), np.uint32)
    for template in range(len(slots)):
        _hash_template(plan, template, values, slots[template])
    return slots


@kernel
def part_scores(weights: NDArray[np.number], slots: Hashes) -> NDArray[np.float32]:
    """Each part's score: the sum of its features' weights."""
    scores = np.zeros(slots.shape[1], np.float32)
    flat = slots.reshape(-1)
    for template in range(len(slots)):
        first = template * len(scores)
        for part in range(len(scores)):
            prefetch(weights, flat[np.uint64(min(first + part + _AHEAD, len(flat) - 1))])
            scores[part] += np.float32(weights[slots[template, part]])
    return scores


@inner
def _add_labels(
    weights: NDArray[np.number], slots: Hashes, coming: Hashes, scores: NDArray[np.float32]
) -> None:
    for part in range(len(slots)):
        prefetch(weights, coming[part])
        prefetch(weights, coming[part] + scores.shape[1] - 1)
        for label in range(scores.shape[1]):
            scores[part, label] += np.float32(weights[np.uint64(slots[part]) + np.uint64(label)])


@kernel
def label_scores(weights: NDArray[np.number], slots: Hashes, labels: int) -> NDArray[np.float32]:
    """[part, label]: a feature's weight for label k lies k places after its slot."""
    scores = np.zeros((slots.shape[1], labels), np.float32)
    for template in range(len(slots)):
        _add_labels(weights, slots[template], slots[min(template + 1, len(slots) - 1)], scores)
    return scores
