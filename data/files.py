"""The one place that opens files: numbered lines in, whole files out."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .errors import InputError
from .limits import MAX_LINE_LENGTH

StrPath = str | os.PathLike[str]

_UNDECODED = re.compile("[\0\udc80-\udcff]")


def source_name(path: StrPath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def line_error(path: StrPath, line: int, cause: object) -> InputError:
    return InputError(f"{source_name(path)}, line {line}: {cause}")


def iter_lines(path: StrPath, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Yield each line's number and text, without line end or BOM. "-" is standard input."""
    wrong_encoding = (
        f"this is not {encoding} text. Name the file's encoding with --encoding "
        "(encoding= in Python), such as gb18030, big5 or utf-16."
    )
    source = sys.stdin.fileno() if path == "-" else path
    number = 0
    try:
        with open(source, encoding=encoding, errors="surrogateescape", closefd=path != "-") as file:
            while line := file.readline(MAX_LINE_LENGTH + 2):
                number += 1
                line = line.removesuffix("\n").removeprefix("\ufeff")
                if _UNDECODED.search(line):
                    raise line_error(path, number, wrong_encoding)
                if len(line) > MAX_LINE_LENGTH:
                    raise line_error(path, number, f"over {MAX_LINE_LENGTH:,} characters long.")
                yield number, line
    except UnicodeError:
        raise line_error(path, number + 1, wrong_encoding) from None
    except LookupError:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, gb18030 or big5.") from None


@contextmanager
def write_whole(path: StrPath, mode: str = "w") -> Iterator[IO[Any]]:
    """Open a file that replaces `path` only once it is complete. Text is UTF-8."""
    options: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or device cannot be replaced
        with target.open(mode, **options) as file:
            yield file
        return
    target = target.resolve()
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {target.parent} does not exist.")
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open(mode, **options) as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
