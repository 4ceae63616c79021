"""What every reader of tables gives."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..files import StrPath, check_characters, source_name

Column = int | str  # a place from 0, or the key of a JSON object
Header = Mapping[Column, str]

SAMPLE = 100  # rows that settle a table's separator and columns
SEPARATOR_HINT = "Quote text that holds the separator or a line break."

has_chinese = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]").search


class Row(NamedTuple):
    """A row's first line, and its cells. A cell is text as typed, an integer, or a JSON list."""

    number: int
    cells: Mapping[Column, object]

    def text(self, column: Column | None) -> str:
        """A cell without the white space around it. It is empty if it is missing or no text."""
        cell = None if column is None else self.cells.get(column)
        return str(cell).strip() if isinstance(cell, str | int) else ""

    @property
    def filled(self) -> dict[Column, str]:
        return {column: text for column in self.cells if (text := self.text(column))}


class Sheet(NamedTuple):
    """A table that is being read.

    Attributes
    ----------
    path : str or Path
    sample : list of Row
        The first rows.
    rows : iterator of Row
        Every row that is not empty, the sample's too.
    unit : {"line", "row", "item"}
        What the rows' numbers count: in text, in a workbook or in a JSON array.
    header : mapping
        Each column's name, if it is known: a key of JSON objects, or a cell of the row of names.
    """

    path: StrPath
    sample: list[Row]
    rows: Iterator[Row]
    unit: str = "line"
    header: Header = {}

    def error(self, row: Row, cause: object) -> InputError:
        return InputError(f"{source_name(self.path)}, {self.unit} {row.number}: {cause}")

    def check_text(self, row: Row, *texts: str) -> None:
        """JSON and workbooks can spell characters that are not text."""
        try:
            for text in texts:
                check_characters(text)
        except InputError as error:
            raise self.error(row, error) from None

    def below(self, top: Row) -> Sheet:
        """The table under this row of names. A pipe is awaited until it has given a row."""
        rows = self._under(top, self.rows)
        sample = list(islice(rows, max(1, len(list(self._under(top, self.sample))))))
        return self._replace(sample=sample, rows=chain(sample, rows), header=top.filled)

    def _under(self, top: Row, rows: Iterable[Row]) -> Iterator[Row]:
        """Files that were joined repeat their header."""
        width = len(top.cells)
        for row in rows:
            if row.number <= top.number or row.cells == top.cells:
                continue
            if any(map(row.text, range(width, len(row.cells)))):
                cause = f"{len(row.cells)} cells under a header of {width}."
                raise self.error(row, f"{cause} {SEPARATOR_HINT}")
            yield row
