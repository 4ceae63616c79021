"""Turn the plain things that users have into pairs of texts."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain
from typing import Any

from ..errors import InputError, SampleError
from .samples import as_list
from .sentence import Sentence

Pair = tuple[Any, Any]  # of strings or Sentences


def as_pairs(X: Any, name: str = "X") -> list[Pair]:
    """Turn samples into pairs of texts.

    Parameters
    ----------
    X : list of pairs, (n, 2) array or two-column DataFrame
        Each member is a `Sentence` or a string that is not blank.
    name : str, default="X"
        What an error calls the input.

    Returns
    -------
    list of tuple
        One pair for each row.

    Examples
    --------
    >>> as_pairs([["木头", "桌子"]])
    [('木头', '桌子')]
    """
    if (columns := getattr(X, "columns", None)) is not None:
        if len(columns) != 2:
            raise InputError(f"{name} must have two columns; got {list(columns)}. Select two.")
        X = X.to_numpy()
    rows = X.tolist() if getattr(X, "ndim", 0) == 2 else as_list(X, name)
    if not _all_plain(rows):
        rows = [_as_pair(row, number, name) for number, row in enumerate(rows)]
    return list(map(tuple, rows))


def _all_plain(rows: list[Any]) -> bool:
    if not (set(map(type, rows)) <= {tuple, list} and set(map(len, rows)) <= {2}):
        return False
    members = list(chain.from_iterable(rows))
    return set(map(type, members)) <= {str} and all(map(str.strip, members))


def _as_pair(row: object, number: int, name: str) -> Pair:
    members = []
    if isinstance(row, Iterable) and not isinstance(row, str | bytes | Mapping | Set):
        members = list(row)
    if len(members) != 2:
        raise SampleError(
            number,
            f"of {name} must be a pair; got {row!r:.60}. For one pair, write [(first, second)].",
            "Row",
        )
    for side, member in zip(("first", "second"), members, strict=True):
        text = member.surface if isinstance(member, Sentence) else member
        if not (isinstance(text, str) and text.strip()):
            raise SampleError(
                number,
                f"of {name}: the {side} member must be text; got {member!r:.40}. "
                "Fill it in, or drop the row.",
                "Row",
            )
    return members[0], members[1]
