"""Checksums of data, estimators and the code behind them, so that no stale fold is reused."""

import hashlib
import io
import os
import pickle
import platform
import site
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from sklearn.base import BaseEstimator

_ROOT = Path(__file__).parents[3]
_INSTALLED = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_first_seen: dict[str, str] = {}  # the checksum of each module of the user's when first met


class Fingerprint(NamedTuple):
    """`cacheable` is false if the digest may miss something, such as a function's state."""

    digest: str
    cacheable: bool = True

    def then(self, other: Fingerprint) -> Fingerprint:
        digest = hashlib.sha256((self.digest + other.digest).encode()).hexdigest()
        return Fingerprint(digest, self.cacheable and other.cacheable)


def fingerprint(value: object) -> Fingerprint:
    """A checksum of a value's content, and of the source of the user's classes in it."""
    buffer = io.BytesIO()
    pickler = _Pickler(buffer)
    try:
        pickler.dump(value)
    except pickle.PicklingError, TypeError, ValueError, AttributeError, RecursionError:
        return Fingerprint(os.urandom(32).hex(), cacheable=False)
    return Fingerprint(hashlib.sha256(buffer.getbuffer()).hexdigest(), pickler.cacheable)


def fingerprint_estimator(estimator: BaseEstimator) -> Fingerprint:
    """The same, with the content of any file or folder that a parameter names."""
    named = _paths(estimator.get_params().values())
    files = [file for path in named for file in (path, *path.rglob("*")) if file.is_file()]
    return fingerprint((estimator, _checksum(files)))


@cache
def code_checksum() -> str:
    """Of jufa's source and bundled models, which may change under one version number."""
    folders = ("data", "features", "estimators", "experiments")
    patterns = [f"{folder}/**/*.{kind}" for folder in folders for kind in ("py", "jufa")]
    return _checksum(file for pattern in patterns for file in _ROOT.glob(pattern))


@cache
def environment() -> Fingerprint:
    """Of jufa's code, Python, and the version of every installed package."""
    packages = sorted({f"{found.name} {found.version}" for found in metadata.distributions()})
    return fingerprint((code_checksum(), platform.python_version(), packages))


def _paths(values: Iterable[object]) -> list[Path]:
    names = [value for value in values if isinstance(value, str | os.PathLike)]
    found = filter(os.path.exists, names)  # unlike Path.exists, it takes any string
    return [Path(name) for name in found if str(name).strip("./")]


def _checksum(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in sorted(files):
        with path.open("rb") as file:
            total.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


class _Pickler(pickle.Pickler):
    """Writes equal values as equal bytes, and notes the code that they bring with them."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=5)
        self.fast = True  # no memo, so that the bytes do not depend on which objects are shared
        self.cacheable = True
        self._described: dict[type | FunctionType, str] = {}

    def persistent_id(self, obj: object) -> str | None:
        if isinstance(obj, set | frozenset):
            members = sorted(map(fingerprint, obj))
            self.cacheable &= all(member.cacheable for member in members)
            return " ".join(["set", *(member.digest for member in members)])
        if not isinstance(obj, type | FunctionType):
            return None
        if obj not in self._described:
            parts = obj.__mro__ if isinstance(obj, type) else [obj]
            self._described[obj] = " ".join(map(self._describe, parts))
        return self._described[obj]

    def _describe(self, code: type | FunctionType) -> str:
        name = f"{code.__module__}.{code.__qualname__}"
        package = str(code.__module__).split(".")[0]
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        known = package in ("jufa", *sys.stdlib_module_names) or file.startswith(_INSTALLED)
        if known and "<" not in name:
            return name
        source = _checksum(_sources(Path(file))) if Path(file).is_file() else ""
        unedited = _first_seen.setdefault(file, source) == source
        if source and unedited and isinstance(code, type) and "<" not in name:
            return name + source
        self.cacheable = False
        return f"{name}{source}{id(code)}"


def _sources(module: Path) -> Iterable[Path]:
    """A package's files, or a lone module's neighbours."""
    return module.parent.glob("**/*.py" if module.stem == "__init__" else "*.py")
