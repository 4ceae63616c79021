"""The decoders as functions over score arrays."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ...data.errors import InputError, check_integer
from ...features.types import Floats, Ints
from .climbing import decode_climbing
from .edmonds import decode_edmonds
from .eisner import decode_eisner
from .graph import Graph, TreeScores, attachment_parts, build_graph


def eisner(
    scores: ArrayLike, siblings: ArrayLike | None = None, grand_siblings: ArrayLike | None = None
) -> Ints:
    """Find the best projective tree, by Eisner's algorithm.

    Parameters
    ----------
    scores : array-like of shape (n + 1, n + 1)
        `scores[h, d]` scores the arc from head h to dependent d. Words count from 1, and 0 is the
        root. Minus infinity rules an arc out.
    siblings : array-like with 3 axes of n + 1, optional
        `siblings[h, s, d]` is added when s is the dependent of h next to d on h's side, with
        s = h if there is none.
    grand_siblings : array-like with 4 axes of n + 1, optional
        `grand_siblings[g, h, s, d]` is added when g is also the head of h.

    Returns
    -------
    ndarray of shape (n,)
        Each word's head. Exactly one word is under the root.

    Examples
    --------
    >>> eisner([[0, 1, 5, 1], [0, 0, 1, 1], [0, 4, 0, 3], [0, 1, 1, 0]]).tolist()
    [2, 0, 2]
    """
    return _decode_arrays(decode_eisner, scores, siblings, grand_siblings)


def chu_liu_edmonds(scores: ArrayLike) -> Ints:
    """Find the best tree, in which arcs may cross.

    Parameters
    ----------
    scores : array-like of shape (n + 1, n + 1)
        `scores[h, d]` scores the arc from head h to dependent d. Words count from 1, and 0 is the
        root. Minus infinity rules an arc out.

    Returns
    -------
    ndarray of shape (n,)
        Each word's head. Exactly one word is under the root.

    Examples
    --------
    >>> chu_liu_edmonds([[0, 0, 9, 0], [0, 0, 0, 9], [0, 9, 0, 0], [0, 0, 0, 0]]).tolist()
    [2, 0, 1]
    """
    return _decode_arrays(decode_edmonds, scores)


def hill_climbing(
    scores: ArrayLike,
    siblings: ArrayLike | None = None,
    grand_siblings: ArrayLike | None = None,
    *,
    restarts: int = 100,
) -> Ints:
    """Find a good tree, in which arcs may cross, under scores of up to third order.

    The search is not exact, but the tree is never worse than Eisner's.

    Parameters
    ----------
    scores, siblings, grand_siblings : array-like
        As for `eisner`.
    restarts : int, default=100
        How many times to scramble the best tree so far and climb again.

    Returns
    -------
    ndarray of shape (n,)
        Each word's head. Exactly one word is under the root.

    Examples
    --------
    >>> hill_climbing([[0, 0, 9, 0], [0, 0, 0, 9], [0, 9, 0, 0], [0, 0, 0, 0]]).tolist()
    [2, 0, 1]
    """
    check_integer("restarts", restarts, 0)
    decode = partial(decode_climbing, restarts=int(restarts))
    return _decode_arrays(decode, scores, siblings, grand_siblings)


def _decode_arrays(
    decode: Callable[[Graph, TreeScores], Ints],
    scores: ArrayLike,
    siblings: ArrayLike | None = None,
    grand_siblings: ArrayLike | None = None,
) -> Ints:
    size = max(len(np.atleast_1d(scores)), 1)
    arcs = _checked("scores", scores, size, 2)
    order = 1 if siblings is None else 2
    if grand_siblings is not None:
        order = 3
    graph = build_graph(np.ascontiguousarray(-np.inf < arcs.T), order)
    head, dep, sibling, grand = attachment_parts(graph, True, True)
    total = arcs[head, dep]
    sibling = np.where(sibling < 0, head, sibling)
    if siblings is not None:
        total += _checked("siblings", siblings, size, 3)[head, sibling, dep]
    if grand_siblings is not None:
        third = _checked("grand_siblings", grand_siblings, size, 4)[grand, head, sibling, dep]
        total += np.where(head > 0, third, 0)
    heads = decode(graph, TreeScores(total, np.zeros((size, size + 1))))
    roots = np.flatnonzero(heads == 0) + 1
    if size > 1 and (len(roots) != 1 or arcs[0, roots[0]] == -np.inf):
        raise InputError("The arcs that are not ruled out hold no tree with one root.")
    return heads


def _checked(name: str, scores: ArrayLike, size: int, dimensions: int) -> Floats:
    array = np.asarray(scores, np.float64)
    if array.shape != (size,) * dimensions:
        raise InputError(f"{name} must have shape {(size,) * dimensions}; got {array.shape}.")
    if not (array < np.inf).all():
        raise InputError(f"{name} holds NaN or infinity. Only minus infinity is allowed.")
    return array
