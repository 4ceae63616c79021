"""Read JSON Lines, or a JSON array, one record at a time."""

import json
import re
from collections.abc import Iterable, Iterator

from ..arrivals import peek
from ..errors import InputError
from ..files import StrPath, is_live, iter_lines, line_error
from ..limits import MAX_LINE_LENGTH
from .tables import SAMPLE, Column, Header, Row, Sheet

# An object's first key, a list's first item, or the lone bracket that starts indented JSON.
JSON_START = re.compile(r'\s*(\{\s*"|\[\s*["{[0-9]|[{\[]\s*$)')

_DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None)  # 1.10 is not 1.1
_FILLED = re.compile(r"\S")
_EXPECTED = "expected one JSON object on each line, or one array of them"


def open_json(path: StrPath, encoding: str, texts: bool) -> Sheet:
    return json_sheet(path, iter_lines(path, encoding, keep_ends=True, cut=True), texts)


def json_sheet(path: StrPath, lines: Iterable[tuple[int, str]], texts: bool) -> Sheet:
    """With `texts`, an array of strings is a column. Otherwise it is one row."""
    scanner = _Scanner(path, lines)
    is_array = scanner.ahead(1) == "[" and (texts or scanner.ahead(2)[1:] in "{[]")
    records = enumerate(scanner.items(), 1) if is_array else scanner.values()
    sheet = Sheet(path, [], iter(()), "item" if is_array else "line")
    sample, rows = peek(_iter_rows(sheet, records), SAMPLE, is_live(path))
    keys: Header = {key: key for row in sample for key in row.cells if isinstance(key, str)}
    return sheet._replace(sample=sample, rows=rows, header=keys)


def _iter_rows(sheet: Sheet, records: Iterable[tuple[int, object]]) -> Iterator[Row]:
    first_kind = None
    for number, record in records:
        if record is None:
            continue
        first_kind = first_kind or type(record)
        if type(record) is not first_kind or isinstance(record, int):
            raise sheet.error(Row(number, {}), f"{_EXPECTED}; found {record!r:.40}.")
        if isinstance(record, dict):
            if _is_whole_table(record):
                cause = f'{_EXPECTED}. From pandas, save the table with orient="records".'
                raise sheet.error(Row(number, {}), cause)
            yield Row(number, _flat(record))
        elif isinstance(record, list):
            yield Row(number, dict(enumerate(record)))
        else:
            yield Row(number, {"text": record})


def _is_whole_table(record: dict[str, object]) -> bool:
    """Whether it holds only objects with the same keys, as pandas writes columns or rows."""
    keys = [value.keys() for value in record.values() if isinstance(value, dict)]
    return len(record) == len(keys) > 0 and all(other == keys[0] for other in keys)


def _flat(record: dict[str, object]) -> dict[Column, object]:
    """The values of an inner object get keys such as user.name."""
    cells: dict[Column, object] = {}
    pending = list(record.items())
    for key, value in pending:
        if isinstance(value, dict):
            pending += [(f"{key}.{inner}", cell) for inner, cell in value.items()]
        else:
            cells[key] = value
    return cells


class _Scanner:
    """Decodes the JSON values of a text, and holds little more than one of them."""

    def __init__(self, path: StrPath, pieces: Iterable[tuple[int, str]]) -> None:
        self.path = path
        self.pieces = iter(pieces)
        self.text = ""
        self.start = 0  # of what is not yet decoded
        self.line = 1  # on which `start` stands

    def values(self) -> Iterator[tuple[int, object]]:
        """Each value up to the end, after the number of its first line."""
        while self._skip_space():
            yield self.line, self._decode()

    def items(self) -> Iterator[object]:
        """The items of each array up to the end."""
        while self._skip_space():
            self._take("[")
            closed = self.ahead(1) == "]" and self._take("]")
            while not closed:
                self._skip_space()
                yield self._decode()
                closed = self._take(",]") == "]"

    def ahead(self, count: int) -> str:
        """The next few characters that are not white space."""
        while self._skip_space():
            found = zip(range(count), _FILLED.finditer(self.text, self.start), strict=False)
            marks = "".join(match[0] for _, match in found)
            if len(marks) == count or not self._read():
                return marks
        return ""

    def _take(self, marks: str) -> str:
        mark = self.ahead(1)
        if not mark or mark not in marks:
            raise self._error(f"{' or '.join(marks)} is missing")
        self._advance(self.start + 1)
        return mark

    def _decode(self) -> object:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.start)
            except json.JSONDecodeError as error:
                is_cut = not self.text.endswith("\n") or not _FILLED.search(self.text, error.pos)
                if not (is_cut and self._read_more()):
                    raise self._error(error.msg.removesuffix(" at")) from None
            except ValueError, RecursionError:
                raise self._error("a number is too long, or the nesting too deep") from None
            else:
                self._advance(end)
                return value

    def _read_more(self) -> bool:
        """A long value of many lines is doubled, or else it would be decoded once for each."""
        size = len(self.text) - self.start
        if size > MAX_LINE_LENGTH:
            raise self._error(f"a record is over {MAX_LINE_LENGTH:,} characters long")
        return self._read(size if size > 1000 and self.text.endswith("\n") else 0)

    def _read(self, least: int = 0) -> bool:
        """Add the next piece, or enough for `least` characters. False at the end."""
        pieces = []
        for _, piece in self.pieces:
            pieces.append(piece)
            least -= len(piece)
            if least <= 0:
                break
        self.text = "".join([self.text[self.start :], *pieces])
        self.start = 0
        return bool(pieces)

    def _skip_space(self) -> bool:
        while not (found := _FILLED.search(self.text, self.start)):
            self._advance(len(self.text))
            if not self._read():
                return False
        self._advance(found.start())
        return True

    def _advance(self, end: int) -> None:
        self.line += self.text.count("\n", self.start, end)
        self.start = end

    def _error(self, detail: str) -> InputError:
        return line_error(self.path, self.line, f"{_EXPECTED} ({detail}).")
