"""Each format that results are written in."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from ....data.errors import InputError, check_option
from ....data.files import StrPath, write_whole
from ..results import Results
from . import tables

SUFFIXES = {
    ".txt": "text",
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
}
_WRITERS = {
    "text": tables.to_text,
    "csv": tables.to_csv,
    "markdown": tables.to_markdown,
    "latex": tables.to_latex,
}


def check_format(path: StrPath | None, format: str | None) -> str:
    """The format given, or else the file's, once it is known that it can be written."""
    if (format := format or SUFFIXES.get(Path(path or "a.txt").suffix.lower())) is None:
        raise InputError(f"Cannot tell the format of {path}. End it in {', '.join(SUFFIXES)}.")
    check_option("format", format, SUFFIXES.values())
    if format == "html":
        import_module(".plots", __package__)
    return format


def format_frame(frame: pd.DataFrame, format: str = "text") -> str:
    """Any frame's columns as text, csv, markdown or latex, with every cell kept as text.

    >>> print(format_frame(pd.DataFrame({"word": ["=1+1"], "count": [-2]}), "csv").split())
    ['word,count', "'=1+1,-2"]
    """
    check_option("format", format, _WRITERS)
    return _WRITERS[format](frame)


def render(results: Results, format: str, **options: Any) -> str:
    format = check_format(None, format)
    table = results.table(**options)
    settings = {"test": "randomization", "alpha": 0.05} | options
    if format == "json":
        frames = {"table": table, "scores": results.scores}
        plain = {name: _records(frame) for name, frame in frames.items()}
        document = plain | {"record": settings | results.record}
        return json.dumps(document, ensure_ascii=False, indent=1, allow_nan=False) + "\n"
    if format == "html":
        from .page import to_html

        return to_html(results, table, settings)
    return format_frame(
        table if format == "csv" else tables.readable(table, settings["alpha"]), format
    )


def save(results: Results, path: StrPath, format: str | None = None, **options: Any) -> None:
    format = check_format(path, format)
    text = render(results, format, **options)
    with write_whole(path) as file:
        file.write("\ufeff" * (format == "csv") + text)  # Excel reads UTF-8 only after a BOM


def _records(frame: pd.DataFrame) -> Any:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
