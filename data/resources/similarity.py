"""Word similarity from the distance between two codes in Cilin."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import check_option
from ..text.vocabulary import index_words
from .cilin import RELATED, Cilin
from .senses import LEVELS, MARKS, Integers, Paths

Scores = NDArray[np.float64]


def _tian(depth: Integers, siblings: Integers, gap: Integers) -> Scores:
    """Tian and Zhao 2010."""
    weight = np.array([0, 0.65, 0.8, 0.9, 0.96])[depth]
    score = weight * np.cos(np.radians(siblings)) * (siblings - gap + 1) / siblings
    return np.where(depth == 0, 0.1, score)


def _zhu(depth: Integers, siblings: Integers, gap: Integers) -> Scores:
    """Zhu et al. 2016."""
    distance = np.array([18, 13, 8, 3, 1])[depth]
    return (1.05 - 0.05 * distance) * np.sqrt(np.exp(-gap / (2 * siblings)))


def _chen(depth: Integers, siblings: Integers, gap: Integers) -> Scores:
    """Chen et al. 2016."""
    weights = np.array([8, 6, 4, 1.5, 0.5])
    above = (np.cumsum(weights) - weights)[depth]
    common = above + 0.9
    return common / (common + 2 * (weights.sum() - above) + weights[depth] * gap / siblings)


_FORMULAS = {"chen2016": _chen, "zhu2016": _zhu, "tian2010": _tian}
METHODS = (*_FORMULAS, "depth")


def _apply(formula: Callable[..., Scores], paths: Paths, left: Integers, right: Integers) -> Scores:
    depth = paths.depth(left, right)
    fork = np.minimum(depth, LEVELS - 1)
    gap = np.abs(paths.symbols[left, fork] - paths.symbols[right, fork])
    apart = formula(fork, np.maximum(paths.siblings[left, fork], 1), gap).clip(0)
    together = np.where(paths.symbols[left, -1] == MARKS.index(RELATED) + 1, 0.5, 1.0)
    return np.where(depth == LEVELS, together, apart)


def line_scorer(method: str, paths: Paths) -> Callable[[Integers, Integers], np.ndarray]:
    """The function that scores pairs of line numbers."""
    check_option("method", method, METHODS)
    return paths.depth if method == "depth" else partial(_apply, _FORMULAS[method], paths)


class Comparison(NamedTuple):
    scores: Scores
    lines: Integers  # (n, 2): where in `Cilin.lines` the closest senses stand, or -1
    missing: list[str]  # folded words that Cilin does not list


def compare(pairs: object, method: str, cilin: Cilin) -> Comparison:
    """`similarity`, with the senses behind each score."""
    words, numbers = index_words(pairs)
    senses = cilin.senses(words)
    scores, lines = senses.closest(numbers, line_scorer(method, cilin.paths))
    scores = np.where(numbers[:, 0] == numbers[:, 1], LEVELS if method == "depth" else 1, scores)
    scores = np.where((lines < 0).any(1), np.nan, scores)
    heads = zip(words, senses.head_lengths.tolist(), strict=True)
    return Comparison(scores, lines, [word for word, length in heads if length < len(word)])


def similarity(pairs: object, method: str = "chen2016", *, cilin: Cilin | None = None) -> Scores:
    """Measure how close each pair of words is in Cilin, by their closest senses.

    A word that Cilin lacks is scored by its head word, with a warning.

    Parameters
    ----------
    pairs : list of pairs, (n, 2) array or two-column DataFrame
        The words, in either script.
    method : {"chen2016", "zhu2016", "tian2010", "depth"}, default="chen2016"
        A formula from 0 to 1, or the depth of the common ancestor, from 0 to 5.
    cilin : Cilin, optional
        By default, the installed one.

    Returns
    -------
    ndarray of shape (n,)
        The scores. That of a word with no head word is NaN: unknown is not unrelated.

    Examples
    --------
    >>> similarity([("轿车", "汽车"), ("中午", "绳子")]).round(2).tolist()
    [0.94, 0.02]
    """
    cilin = Cilin() if cilin is None else cilin
    scores, _, missing = compare(pairs, method, cilin)
    if missing:
        notes = "; ".join(cilin.lookup(word).note for word in missing[:3])
        more = f"; and {len(missing) - 3:,} more words are missing" if missing[3:] else ""
        warnings.warn(f"{notes}{more}.", stacklevel=2)
    return scores
