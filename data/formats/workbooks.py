"""Excel workbooks, a row at a time. Text stays text, and never becomes a formula."""

import re
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from ..arrivals import peek
from ..display.tables import Table
from ..errors import InputError
from ..files import StrPath, is_compressed, write_whole
from .tables import SAMPLE, Row, Sheet, has_chinese

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, MergedCell
    from openpyxl.worksheet.worksheet import Worksheet

Cells = Iterable["Cell | MergedCell"]

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
_EXACT = 10**15  # Excel keeps 15 digits of a number


def open_workbook(path: StrPath, encoding: str) -> Sheet:
    """The one visible sheet that has Chinese in it. A workbook names its own encoding."""
    if path == "-" or is_compressed(path):
        raise InputError("A workbook must be a plain .xlsx file. Name it with -i.")
    return Sheet(path, *peek(_iter_rows(path), SAMPLE, live=False), "row")


def _iter_rows(path: StrPath) -> Iterator[Row]:
    with _open_book(path, data_only=False) as book:
        sheet = _choose_sheet(path, book.worksheets)
        results = _iter_results(path, sheet.title)  # opened at the first formula
        for number, cells in _numbered_cells(sheet):
            if any(cell.data_type == "f" for cell in cells):
                saved = next(row for place, row in results if place == number)
                cells = map(_result_or_text, cells, saved, strict=False)
            row = Row(number, dict(enumerate(map(_as_shown, cells))))
            if row.filled:
                yield row


@contextmanager
def _open_book(path: StrPath, data_only: bool) -> Generator["Workbook"]:
    import openpyxl

    with Path(path).open("rb") as file:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
                book = openpyxl.load_workbook(file, read_only=True, data_only=data_only)
            with closing(book):
                yield book
        except InputError:
            raise
        except Exception as error:  # of zip, of XML, and of each part of openpyxl
            raise InputError(f"{path} is not a whole .xlsx workbook ({error}).") from None


def _choose_sheet(path: StrPath, sheets: Iterable["Worksheet"]) -> "Worksheet":
    def is_chinese(sheet: "Worksheet") -> bool:
        rows = islice(_numbered_cells(sheet), SAMPLE)
        return any(has_chinese(str(cell.value)) for _, cells in rows for cell in cells)

    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    chosen, *others = list(filter(is_chinese, visible)) or visible[:1]
    if others:
        names = ", ".join(sheet.title for sheet in (chosen, *others))
        raise InputError(
            f"{path}: several sheets hold Chinese text: {names}. Hide all but one, or save "
            "each as a file of its own."
        )
    return chosen


def _numbered_cells(sheet: "Worksheet") -> Iterator[tuple[int, Cells]]:
    sheet.reset_dimensions()  # type: ignore[attr-defined]  # some programs write a wrong size
    return enumerate(sheet.iter_rows(), 1)


def _iter_results(path: StrPath, title: str) -> Iterator[tuple[int, Cells]]:
    with _open_book(path, data_only=True) as book:
        yield from _numbered_cells(book[title])


def _result_or_text(typed: "Cell | MergedCell", saved: "Cell | MergedCell") -> "Cell | MergedCell":
    """pandas saves a text that starts with = as a formula, which has no result."""
    return typed if saved.value is None and saved.data_type == "n" else saved


def _as_shown(cell: "Cell | MergedCell") -> str | int:
    value = cell.value
    if isinstance(value, str):
        return "" if cell.data_type == "e" else value.replace("_x000D_", "\r")
    if isinstance(value, int):
        return str(value).zfill(len(cell.number_format)) if _is_padded(cell) else value
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _is_padded(cell: "Cell | MergedCell") -> bool:
    """Whether a number is shown with zeros before it, as 007."""
    return re.fullmatch("00+", cell.number_format) is not None


def write_workbook(path: StrPath, parts: Iterable[Table]) -> None:
    """Write one table, which comes in parts, whole or not at all."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def as_cell(value: object, part: Table) -> object:
        if value is None or isinstance(value, float):
            return value
        if isinstance(value, int) and abs(value) < _EXACT:
            return value
        text = part.text_of(value)
        if len(text) > MAX_CELL_LENGTH:
            raise InputError(f"A cell of {path} is over Excel's {MAX_CELL_LENGTH:,} characters.")
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    count = 0
    try:
        for number, part in enumerate(parts):
            for row in part.rows if number else [part.header, *part.rows]:
                count += 1
                if count > MAX_ROWS:
                    raise InputError(f"{path} is over Excel's {MAX_ROWS:,} rows. Write .csv.")
                sheet.append([as_cell(value, part) for value in row])
    except BaseException:
        sheet.close()
        raise
    with write_whole(path, "wb") as file:
        book.save(file)
