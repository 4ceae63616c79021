"""Declared state: what an estimator learns, and the checks that a stored copy of it must pass.

An estimator declares its state as the annotations of its class that end in `_`:

    class Tagger(TemplateEstimator):
        tags_: list[tuple[str, str]]

A declared type is built from None, bool, int, float, str, Any, `NDArray[...]`, list, tuple, dict,
unions, `Templates`, `Grammar`, estimators, and named tuples or dataclasses of these. What a type
cannot say, such as shapes and the ranges of indices, the method `_check_state` checks.
"""

import sys
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from ...data.errors import InputError

OPTIONAL = "optional"  # `Annotated[..., OPTIONAL]` declares an attribute that `fit` may not set

_ARRAY = get_origin(NDArray[Any])


class Record(dict[str, Any]):
    """The fields of a named tuple or a dataclass, by name. A file does not name the class."""


def get_state(model: BaseEstimator) -> dict[str, Any]:
    """The declared attributes as plain data, checked as `set_state` will check them."""
    state = {
        name: _plain(getattr(model, name)) for name in _fields(type(model)) if hasattr(model, name)
    }
    set_state(type(model)(**model.get_params(deep=False)), state)
    return state


def set_state(model: BaseEstimator, state: Mapping[str, Any]) -> None:
    """Check a state, and give it to a new estimator. The state of an unfitted one is empty."""
    if not state:
        return
    fields = _fields(type(model))
    expected = {name for name in fields if name in state or OPTIONAL not in get_args(fields[name])}
    try:
        check_names("the state", state, expected)
        for name, value in state.items():
            setattr(model, name, conform(value, fields[name], name))
        if check := getattr(model, "_check_state", None):
            check()
    except InputError as error:
        raise InputError(f"In the {type(model).__name__}, {error}") from None


def conform(value: Any, kind: Any, place: str) -> Any:
    """The value, with its records rebuilt, once it is known to be of this type."""
    if kind is Any or (kind is str and isinstance(value, str)):
        return value
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        return conform(value, arguments[0], place)
    if origin in (Union, UnionType):
        fitting = (option for option in arguments if _is_like(value, option))
        return conform(value, next(fitting, arguments[0]), place)
    if _is_record(origin) and isinstance(value, Record):
        fields = _fields(origin)
        check_names(place, value, set(fields))
        return origin(**{n: conform(value[n], fields[n], f"{place}.{n}") for n in fields})
    if not _is_like(value, kind):
        name = "an array" if origin is _ARRAY else f"of type {origin.__name__}"
        raise InputError(f"{place} must be {name}; got {value!r:.40}.")
    if isinstance(value, np.ndarray):
        return _checked_array(value, arguments, place)
    if origin is list:
        return [conform(item, arguments[0], place) for item in value]
    if origin is tuple:
        kinds = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        require(len(value) == len(kinds), f"{place} must hold tuples of {len(kinds)} items.")
        return tuple(conform(*pair, place) for pair in zip(value, kinds, strict=True))
    if origin is dict:
        keys, values = arguments
        return {conform(k, keys, place): conform(v, values, place) for k, v in value.items()}
    if origin in (int, float):
        require(
            abs(value) < 2**63, f"{place} holds the number {value!r:.40}, which is out of range."
        )
        return origin(value)
    return value


def require(condition: object, cause: str) -> None:
    """Refuse a state, unless the condition holds."""
    if not condition:
        raise InputError(cause)


def check_names(place: str, found: Mapping[str, Any], expected: set[str]) -> None:
    """Refuse a mapping whose keys are not just the expected ones."""
    if missing := expected - set(found):
        raise InputError(f"{place} lacks {', '.join(sorted(missing))}.")
    if unknown := set(found) - expected:
        raise InputError(f"{place} has the unknown field {min(unknown)!r:.40}.")


def check_shape(place: str, array: np.ndarray, *shape: int | None) -> None:
    """Refuse an array of another shape. None stands for any length but 0."""
    fits = array.ndim == len(shape) and all(
        found > 0 if wanted is None else found == wanted
        for found, wanted in zip(array.shape, shape, strict=True)
    )
    lengths = ", ".join("1 or more" if wanted is None else str(wanted) for wanted in shape)
    require(fits, f"{place} must have the shape ({lengths}); got {array.shape}.")


def check_range(place: str, indices: Any, start: Any, stop: Any) -> None:
    """Refuse indices outside start:stop. Either bound may be an array, with a bound for each."""
    indices = np.asarray(indices)
    if len(outside := indices[(indices < start) | (indices >= stop)]):
        raise InputError(f"{place} holds {outside[0]}, which is out of range.")


@cache
def _fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    if _is_record(kind):
        return hints
    return {name: hint for name, hint in hints.items() if name.endswith("_") and name[0] != "_"}


def _is_record(kind: type) -> bool:
    return hasattr(kind, "_fields") or is_dataclass(kind)


def _plain(value: Any) -> Any:
    match value:
        case np.generic():
            return value.item()
        case _ if _is_record(type(value)):
            return Record({name: _plain(getattr(value, name)) for name in _fields(type(value))})
        case list():
            return list(map(_plain, value))
        case tuple():
            return tuple(map(_plain, value))
        case dict():
            return {_plain(key): _plain(item) for key, item in value.items()}
    return value


def _is_like(value: Any, kind: Any) -> bool:
    """Whether the value is of the type, without looking inside it."""
    origin = get_origin(kind) or kind
    if _is_record(origin):
        return isinstance(value, Record) and set(value) == set(_fields(origin))
    if origin in (int, float, dict, NoneType):
        return type(value) is origin or (origin is float and type(value) is int)
    return isinstance(value, np.ndarray if origin is _ARRAY else origin)


def _checked_array(array: np.ndarray, arguments: tuple[Any, ...], place: str) -> np.ndarray:
    """`arguments` are those of the declared type. The last is the type of a cell, or its dtype."""
    cell = (get_args(arguments[-1]) or arguments[-1:])[0] if arguments else np.generic
    if not (np.issubdtype(array.dtype, cell) and array.dtype.isnative):
        raise InputError(f"{place} must hold {cell.__name__}; got {array.dtype}.")
    if array.dtype.kind == "f":
        require(np.isfinite(array).all(), f"{place} holds a number that is not finite.")
    if array.dtype.kind == "U":
        check_range(place, np.frombuffer(array.tobytes(), np.uint32), 0, sys.maxunicode + 1)
    return array
