"""Read tables as people save them: CSV with any separator, and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from ..files import StrPath, line_error

Row = tuple[int, list[str]]  # a row's first line, and its cells

_SEPARATORS = "\t,;|，"
DECLARED_SEPARATOR = re.compile(r"sep=(.)", re.IGNORECASE)  # Excel's first line
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')  # a quoted cell, in which "" is a quotation mark
_SAMPLE = 50  # lines that settle the separator


def split_rows(path: StrPath, lines: Sequence[tuple[int, str]]) -> Iterator[Row]:
    """The rows of a table's numbered lines, with their cells stripped and empty rows left out."""
    if (
        lines
        and (declared := DECLARED_SEPARATOR.fullmatch(lines[0][1]))
        and declared[1] in _SEPARATORS
    ):
        separator, lines = declared[1], lines[1:]
    else:
        separator = _separator([line for _, line in lines if line.strip()][:_SAMPLE])
    if separator is None:
        rows = ((number, line.split()) for number, line in lines)
    else:
        rows = _tab_rows(lines) if separator == "\t" else _quoted_rows(path, lines, separator)
    for number, cells in rows:
        if any(cells := [cell.strip() for cell in cells]):
            yield number, cells


def _separator(lines: list[str]) -> str | None:
    """A tab if half the lines have one, or else the mark that most have outside quotes.

    Sentences hold Chinese commas and spaces, so those count only if no other mark is there.
    None stands for white space.
    """
    bare = [_QUOTED.sub('""', line) for line in lines]
    counts = {mark: sum(mark in line for line in bare) for mark in _SEPARATORS}
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"
    best = max(_SEPARATORS[:-1], key=counts.__getitem__)
    return next((mark for mark in (best, _SEPARATORS[-1]) if counts[mark]), None)


def _tab_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    """A row a line. Many TSV files quote nothing, so a stray quotation mark is text."""
    for number, line in lines:
        cells = line.split("\t")
        yield number, list(map(_unquoted, cells)) if '"' in line else cells


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _quoted_rows(path: StrPath, lines: Sequence[tuple[int, str]], separator: str) -> Iterator[Row]:
    texts = (line.rstrip() + "\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    start = 0
    try:
        for cells in reader:
            yield lines[start][0], cells
            start = reader.line_num
    except csv.Error as error:
        cause = f"not valid CSV ({error}). Close each quoted cell, and double the quotes in it."
        raise line_error(path, lines[start][0], cause) from None
