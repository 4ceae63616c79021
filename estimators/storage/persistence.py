"""Save estimators as data, and rebuild them. `archive` holds the file itself.

An estimator is stored as its public name, its parameters and its attributes that end in `_`.
Those may hold None, numbers, strings, arrays, `Weights`, `Templates`, a `Grammar`, other
estimators of ours, and lists, tuples and dicts of these.
"""

import hashlib
import json
import os
from collections.abc import Mapping, Set
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from ... import __version__, estimators, features
from ...data.errors import InputError
from ...data.files import StrPath
from ...data.grammars.grammar import Grammar
from ...features.templates.groups import Templates
from ..learning.online import Weights
from .archive import read_archive, write_archive

BUNDLED_FOLDER = Path(__file__).parents[1] / "models"


def save(model: BaseEstimator, path: StrPath) -> None:
    """Write a jufa estimator, or a Pipeline of them, to a model file: whole or not at all."""
    if not isinstance(model, BaseEstimator):
        raise InputError(f"save takes an estimator and then a path; got {model!r:.60} first.")
    writer = _Writer()
    write_archive(path, {"jufa": __version__, "object": writer.write(model)}, writer.arrays)


def load(name: StrPath = "analyzer") -> Any:
    """Open a model file, or a bundled model: "analyzer", "gsd", "srl" or "n1n2".

    No code in it is run.

    >>> load().predict(["她把窗户打开了。"])[0].heads
    (4, 3, 4, 0, 4, 4)
    """
    bundled = {path.stem: path for path in BUNDLED_FOLDER.glob("*.jufa")}
    bundled["analyzer"] = bundled["gsd"]
    path = bundled.get(name, name) if isinstance(name, str) else name
    if not Path(path).exists():
        names = ", ".join(sorted(bundled))
        raise FileNotFoundError(f"There is no model file {name}. The bundled models are: {names}.")
    document, arrays = read_archive(path)
    try:
        return _Reader(arrays).read(document["object"])
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause = f"{path} holds a model that this jufa cannot rebuild ({error})."
        raise InputError(f"{cause} If a newer jufa saved it, upgrade.") from None


def _public(name: str) -> Any:
    return getattr(estimators, name, None) or getattr(features, name, None)


@cache
def shared_analyzer(name: str) -> Any:
    """One copy of a bundled analyzer, for estimators that parse. It must not be changed."""
    return load(name)


class _Writer:
    def __init__(self) -> None:
        self.arrays: list[np.ndarray] = []
        self._numbers: dict[Any, int] = {}

    def write(self, value: Any) -> Any:
        match value:
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
            case os.PathLike():
                return os.fspath(value)
            case list():
                return list(map(self.write, value))
            case tuple():
                return {"tuple": self.write(list(value))}
            case Set():
                return {"set": self.write(sorted(value))}
            case np.ndarray() if value.dtype == object:
                return {"objects": self.write(value.tolist())}
            case np.ndarray():
                return {"array": self._store(value)}
            case np.random.RandomState():
                return {"random": self.write(value.get_state())}
            case Grammar():
                return {"grammar": str(value)}
            case Weights():
                return {"weights": [self._store(value.table), value.scale]}
            case Templates():
                own = {
                    name: self._mapping(name, value.attributes[name]) for name in value.attributes
                }
                return {"templates": [dict(value), own]}
            case Mapping():
                return {"dict": [self.write(list(item)) for item in value.items()]}
            case Pipeline() if type(value) is Pipeline:
                return {"pipeline": [self.write(list(step)) for step in value.steps]}
        return {"estimator": self._estimator(value)}

    def _estimator(self, model: Any) -> list[Any]:
        name = type(model).__name__
        if _public(name) is not type(model) or not hasattr(model, "get_params"):
            raise InputError(
                f"Cannot save {model!r:.60}: a model file holds only data and jufa's own "
                "estimators. Use pickle or joblib for other objects."
            )
        params = getattr(model, "_stored_params", lambda: model.get_params(deep=False))()
        learned = {k: v for k, v in vars(model).items() if k.endswith("_") and k[0] != "_"}
        return [name, *({k: self.write(v) for k, v in d.items()} for d in (params, learned))]

    def _mapping(self, name: str, source: Any) -> int:
        if callable(source):
            raise InputError(
                f"Cannot save the word attribute {name!r}, because it is a function and a model "
                "file holds no code. Give it as a mapping from words, or as a MISC key."
            )
        text = json.dumps(source, ensure_ascii=False, separators=(",", ":"))
        return self._store(np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8))

    def _store(self, array: np.ndarray) -> int:
        """Equal arrays are stored once."""
        key = array.dtype.str, array.shape, hashlib.sha256(array.tobytes()).digest()
        if key not in self._numbers:
            self._numbers[key] = len(self.arrays)
            self.arrays.append(array)
        return self._numbers[key]


class _Reader:
    def __init__(self, arrays: list[np.ndarray]) -> None:
        self.arrays = arrays
        self._mappings: dict[int, Mapping[str, str]] = {}

    def read(self, node: Any) -> Any:
        match node:
            case list():
                return list(map(self.read, node))
            case {"tuple": items}:
                return tuple(self.read(items))
            case {"set": items}:
                return set(self.read(items))
            case {"objects": items}:
                return np.array(self.read(items), object)
            case {"array": number}:
                return self.arrays[number]
            case {"random": state}:
                random = np.random.RandomState()
                random.set_state(self.read(state))
                return random
            case {"grammar": str(text)}:
                return Grammar.parse(text)
            case {"weights": [number, scale]}:
                return Weights(self.arrays[number], float(scale))
            case {"templates": [groups, own]}:
                return Templates(groups, {name: self._mapping(own[name]) for name in own})
            case {"dict": items}:
                return dict(self.read(items))
            case {"pipeline": steps}:
                return Pipeline(list(map(tuple, self.read(steps))))
            case {"estimator": [name, params, learned]}:
                return self._estimator(name, params, learned)
            case dict():
                raise ValueError(f"unknown kind of value {list(node)}")
        return node

    def _estimator(self, name: str, params: dict[str, Any], learned: dict[str, Any]) -> Any:
        kind = _public(name)
        if not (isinstance(kind, type) and issubclass(kind, BaseEstimator)):
            raise ValueError(f"unknown estimator {name!r}")
        model = kind(**{key: self.read(value) for key, value in params.items()})
        for key, value in learned.items():
            if key.startswith("_") or not key.endswith("_"):
                raise ValueError(f"{key!r} is not learned state")
            setattr(model, key, self.read(value))
        return model

    def _mapping(self, number: int) -> Mapping[str, str]:
        if number not in self._mappings:
            self._mappings[number] = json.loads(self.arrays[number].tobytes())
        return self._mappings[number]
