"""A user's own attributes: categories or numbers of words, and values of pairs of words."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ...data.errors import InputError
from .columns import Column
from .pairs import Cosines, PairSource, PairValues
from .tokens import Attribute, Tokens, WordIndex

AttributeSource = Mapping[Any, object] | Callable[[str], object] | pd.Series | pd.DataFrame
WordSource = dict[str, str] | dict[str, float] | Callable[[str], object]
OwnAttribute = WordSource | PairSource

Entries = list[tuple[Any, Any]]


def own_attribute(name: str, source: Any) -> OwnAttribute:
    """Check what a user gave, and copy it in the form that its keys and values call for."""
    if not str(name).isidentifier():
        raise InputError(f"An attribute's name must be letters, digits and _; got {name!r}.")
    if callable(source) or isinstance(source, PairSource):
        return source
    if isinstance(source, dict) and {*map(type, source), *map(type, source.values())} <= {str}:
        return dict(source)  # as a model file holds categories, so that it opens quickly
    if isinstance(source, pd.DataFrame):
        items = zip(source.index, source.to_numpy(), strict=True)
    elif hasattr(source, "items"):
        items = source.items()
    else:
        raise InputError(f"The attribute {name!r} must be a mapping from words, or a function.")
    given = list(_flattened(items))
    entries = [(key, value) for key, value in given if not _is_missing(value)]
    is_table = any(isinstance(key, tuple) for key, _ in entries)
    if is_table or any(_is_vector(value) for _, value in entries):
        if name in ("distance", "direction"):
            raise InputError(f"{name}(head, dep) is built in. Give the attribute another name.")
        return _pair_values(name, entries) if is_table else _cosines(name, entries)
    if _are_integers_with_gaps([value for _, value in given]):
        return {str(word): str(int(value)) for word, value in entries}
    if any(is_real(value) for _, value in entries):
        return {str(word): _number(name, word, value) for word, value in entries}
    return {str(word): str(value) for word, value in entries}


def word_attribute(name: str, source: WordSource) -> Attribute:
    """A mapping is tried with the word as typed, and then folded. A callable gets it as typed."""
    if callable(source):

        def call(tokens: Tokens) -> Column:
            words = map(tokens.forms.string, range(tokens.bounds[-1]))
            return Column.of([_spelt(name, source(word)) for word in words])

        return call
    index = WordIndex(list(source))
    values = Column.of(list(map(str, source.values())))
    return lambda tokens: values.take(index.find(tokens))


def is_real(value: object) -> bool:
    """Whether a value is a float or its like. An integer may be the name of a category."""
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, Integral)
    return is_number and not _is_missing(value)


def _are_integers_with_gaps(values: list[Any]) -> bool:
    """pandas turns integers into floats when one is missing."""
    if not all(isinstance(value, float) for value in values):
        return False
    known = [value for value in values if not _is_missing(value)]
    return len(known) < len(values) and all(value.is_integer() for value in known)


def _is_missing(value: Any) -> bool:
    return pd.isna(value) is True


def _is_vector(value: object) -> bool:
    """A tuple of integers or a list of strings is a category."""
    if isinstance(value, list | np.ndarray | pd.Series):
        return np.ndim(value) > 0 and any(isinstance(cell, Real) for cell in value)
    return isinstance(value, tuple) and any(map(is_real, value))


def _spelt(name: str, value: Any) -> str:
    """What a function returned, as text."""
    if isinstance(value, str):
        return value
    if _is_vector(value):
        raise InputError(f"The function {name!r} gives vectors. Give them as a mapping from words.")
    return "" if _is_missing(value) else str(float(value) if is_real(value) else value)


def _flattened(items: Iterable[tuple[Any, Any]]) -> Iterable[tuple[Any, Any]]:
    """A mapping of mappings is a table of pairs."""
    for key, value in items:
        if isinstance(value, Mapping):
            yield from (((key, second), number) for second, number in value.items())
        else:
            yield key, value


def _number(name: str, key: object, value: Any) -> float:
    if not isinstance(value, float | Real | Decimal | np.bool_):
        raise InputError(
            f"The attribute {name!r} holds numbers, but its value for {key!r:.60} is "
            f"{value!r:.40}. Leave a missing value out, or give None."
        )
    return float(value)


def _pair_values(name: str, entries: Entries) -> PairValues:
    for key, _ in entries:
        if not (isinstance(key, tuple) and len(key) == 2):
            raise InputError(f"The attribute {name!r} holds pairs of words, and also {key!r:.60}.")
    numbers: dict[str, int] = {}
    ends = [numbers.setdefault(str(word), len(numbers)) for key, _ in entries for word in key]
    values = np.array([_number(name, key, value) for key, value in entries])
    return PairValues(list(numbers), np.array(ends, np.int32).reshape(-1, 2), values)


def _cosines(name: str, entries: Entries) -> Cosines:
    """A vector of zeros, or of NaN alone, stands for a word that has none."""
    size = next(len(value) for _, value in entries if _is_vector(value))
    if size < 2:
        raise InputError(f"The attribute {name!r} has vectors of one number. Give the numbers.")
    vectors = np.empty((len(entries), size), np.float32)
    for row, (word, value) in enumerate(entries):
        try:
            vectors[row] = np.asarray_chkfinite(value, np.float32).reshape(size)
        except TypeError, ValueError:
            if not np.all(pd.isna(value)):
                raise InputError(
                    f"The attribute {name!r} holds vectors of {size} finite numbers, but its "
                    f"value for {word!r:.40} is {value!r:.60}."
                ) from None
            vectors[row] = 0
    kept = np.flatnonzero(vectors.any(axis=1))
    return Cosines([str(entries[row][0]) for row in kept], vectors[kept])
