"""Sentences to the network's input."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...data.text.folding import fold
from ...data.text.units import Units, find_units
from ...data.types.sentence import Sentence
from ..dependency.pieces import cut_pieces
from .network import Example


def unit_strings(units: Units) -> list[list[str]]:
    """Each text's units, folded."""
    joined = fold("\n".join(units.texts))
    strings = [joined[s:e] for s, e in zip(units.starts.tolist(), units.ends.tolist(), strict=True)]
    return [strings[low:high] for low, high in pairwise(units.bounds.tolist())]


def make_example(sentence: Sentence, units: list[str], starts: Sequence[int]) -> Example:
    pieces = [end - start for start, end in cut_pieces(sentence.require("words"))]
    return Example(units, list(starts), sentence.upos or sentence.xpos or (), pieces)


def given_words(sentence: Sentence) -> Example:
    """The example that keeps a sentence's words."""
    words = [units or ["_"] for units in unit_strings(find_units(sentence.require("words")))]
    starts = np.cumsum([0, *map(len, words)])[:-1].tolist()
    return make_example(sentence, [unit for units in words for unit in units], starts)


def length_batches(lengths: np.ndarray, size: int) -> list[np.ndarray]:
    """Positions sorted by length, in batches of about `size` units."""
    order = np.argsort(lengths, kind="stable")
    filled = np.cumsum(lengths[order]) // size
    return np.split(order, np.flatnonzero(np.diff(filled)) + 1) if len(order) else []
