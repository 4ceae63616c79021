"""The model file: one JSON document and plain arrays in a zip, with a version and a checksum."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...data.errors import InputError, check_integer
from ...data.files import StrPath, write_whole
from ...data.limits import MAX_MODEL_BYTES
from .migrations import FORMAT_VERSION, Json

_READ_SIZE = 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),
    *(KeyError, TypeError, ValueError, OverflowError, OSError),
)


class Archive(NamedTuple):
    version: int  # of the format
    document: Json
    arrays: list[np.ndarray]


def write_archive(path: StrPath, document: Json, arrays: Sequence[np.ndarray]) -> None:
    """Write a model file, whole or not at all. The same content gives the same bytes."""
    stored = [np.asarray(a, a.dtype.newbyteorder("<"), order="C") for a in arrays]
    if sum(array.nbytes for array in stored) > MAX_MODEL_BYTES:
        raise InputError(f"The model is over the limit of {MAX_MODEL_BYTES >> 30} GiB.")
    layout = [[array.dtype.str, array.shape] for array in stored]
    description = json.dumps({"model": document, "arrays": layout}).encode()
    members: dict[str, Any] = {"model.json": description}
    members |= {f"arrays/{n}": array.reshape(-1).view(np.uint8) for n, array in enumerate(stored)}
    header = {"format": "jufa", "version": FORMAT_VERSION, "sha256": _checksum(members.values())}
    with write_whole(path, "wb") as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in {"header.json": json.dumps(header), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def read_archive(path: StrPath) -> Archive:
    """Read and verify a model file. No code in it is run."""
    with open(path, "rb") as file:  # noqa: PTH123
        try:
            with zipfile.ZipFile(file) as archive:
                return _read_members(archive)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except _DAMAGE as error:
            raise InputError(f"{path} is damaged, or is not a jufa model ({error}).") from None


def _read_members(archive: zipfile.ZipFile) -> Archive:
    if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
        raise InputError(f"it unpacks to over the limit of {MAX_MODEL_BYTES >> 30} GiB.")
    header = json.loads(archive.read("header.json"))
    check_integer("its format version", header["version"], 1)
    if header["version"] > FORMAT_VERSION:
        raise InputError(
            f"it has format version {header['version']}, and this jufa reads up to "
            f"{FORMAT_VERSION}. Upgrade jufa."
        )
    description = archive.read("model.json")
    content = json.loads(description)
    blobs = [_read_bytes(archive, f"arrays/{n}") for n in range(len(content["arrays"]))]
    if _checksum([description, *blobs]) != header["sha256"]:
        raise InputError("its checksum is wrong, so it was altered or damaged after saving.")
    arrays = [
        np.frombuffer(blob, np.dtype(dtype)).reshape(shape)
        for blob, (dtype, shape) in zip(blobs, content["arrays"], strict=True)
    ]
    return Archive(header["version"], content["model"], arrays)


def _read_bytes(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    """A member in memory of NumPy's, whose huge pages make reading scattered weights faster."""
    blob = np.empty(archive.getinfo(name).file_size, np.uint8)
    with archive.open(name) as member:
        for start in range(0, len(blob), _READ_SIZE):
            blob[start : start + _READ_SIZE] = np.frombuffer(member.read(_READ_SIZE), np.uint8)
    return blob


def _checksum(blobs: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for blob in blobs:
        digest.update(blob)
    return digest.hexdigest()
