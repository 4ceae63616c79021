"""Real numbers as a few ranges, so that near values share their features."""

import math
from collections.abc import Iterable
from itertools import count, pairwise, starmap

import numpy as np

from ...data.errors import InputError
from ..types import Floats
from .columns import Column

Edges = tuple[float, ...]  # bin i holds the numbers from edge i - 1 up to, but without, edge i

_SLACK = 0.05  # the share of a bin by which an edge may move, to have fewer digits
_MISSING = frozenset({"", "_", "none", "null", "na", "n/a", "<na>", "nan"})


def read_number(text: str) -> float | None:
    """The number that a text spells: NaN for a missing value, and None for any other text."""
    if text.strip().lower() in _MISSING:
        return math.nan
    try:
        return None if "_" in text else float(text)  # Python would read 1_2 as 12
    except ValueError:
        return None


def spell_reals(texts: set[str]) -> bool:
    """Whether most of these distinct texts are numbers, and not all of those are integers."""
    numbers = {text: read_number(text) for text in texts}
    finite = [text for text, n in numbers.items() if n is not None and math.isfinite(n)]
    has_fraction = any("." in text or "e-" in text.lower() for text in finite)
    return has_fraction and len(finite) > list(numbers.values()).count(None)


def read_numbers(values: Column, name: str, forms: Column) -> Floats:
    """The number in each row of an attribute, or NaN. `name` and `forms` are for the error."""
    rows, inverse = values.distinct()
    numbers = [read_number(values.string(row)) for row in rows]
    if None in numbers:
        row = rows[numbers.index(None)]
        raise InputError(
            f"Templates read {name} as a number, but its value for {forms.string(row)!r:.40} "
            f"is {values.string(row)!r:.40}."
        )
    return np.array(numbers, np.float64)[inverse]


def fit_edges(numbers: Floats, counts: np.ndarray, bins: int) -> Edges:
    """The edges of at most so many bins, over which the counted numbers fall about evenly.

    A common number counts for one bin's share at most, so that it leaves the other bins to the
    rest. NaN and the infinities count for nothing.
    """
    known = np.isfinite(numbers) & (counts > 0)
    distinct, inverse = np.unique(numbers[known], return_inverse=True)
    if len(distinct) <= bins:
        return tuple(starmap(_edge, pairwise(distinct.tolist())))
    counts = np.bincount(inverse, counts[known])
    left = counts.sum() - np.append(0, np.cumsum(np.sort(counts)[:-bins:-1]))
    counts = np.minimum(counts, (left / np.arange(bins, 0, -1)).min())
    places = (np.cumsum(counts) - counts / 2) * bins / counts.sum()  # bin i is from i to i + 1
    cuts = np.arange(1, bins)
    below = distinct[np.searchsorted(places, cuts - _SLACK) - 1]
    above = distinct[np.searchsorted(places, cuts + _SLACK)]
    return tuple(sorted(set(map(_edge, below.tolist(), above.tolist(), strict=True))))


def _edge(below: float, above: float) -> float:
    """The number with the fewest digits in the middle half of a range, for a short, exact name."""
    middle = below / 2 + above / 2
    roundings = (float(f"{middle:.{digits}g}") for digits in count(1))
    edge = next(near for near in roundings if abs(near - middle) <= above / 4 - below / 4)
    return edge if edge > below else above  # two floats may have none between them


def check_edges(name: str, edges: Iterable[float]) -> Edges:
    checked = tuple(map(float, edges))
    if not all(low < high for low, high in pairwise((-math.inf, *checked, math.inf))):
        raise InputError(f"The edges of the bins of {name!r:.60} must be finite, and must rise.")
    return checked


def bin_column(numbers: Floats, edges: Edges) -> Column:
    """Each number's bin, counted from 0. That of NaN is the empty string."""
    bins = np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers, side="right"))
    return Column.of([str(number) for number in range(len(edges) + 1)]).take(bins)


def bin_ranges(edges: Edges) -> list[str]:
    """The name of each bin.

    >>> bin_ranges((0.25, 3.0))
    ['(-inf, 0.25)', '[0.25, 3)', '[3, inf)']
    """
    ends = [repr(edge).removesuffix(".0") for edge in (-math.inf, *edges, math.inf)]
    return [f"{'(' if low == '-inf' else '['}{low}, {high})" for low, high in pairwise(ends)]
