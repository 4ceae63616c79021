"""Each format that results are written in."""

import json
from importlib import import_module
from typing import Any

import pandas as pd

from ....data.display.tables import Table
from ....data.errors import check_option
from ....data.files import StrPath
from ....data.formats.registry import formats_with, iter_table, output_format
from . import tables

REPORT_FORMATS = (*formats_with("table"), "json", "html")


def check_format(path: StrPath | None, format: str | None) -> str:
    """The format given, or else the file's, once it is known that it can be written."""
    if format is None:
        format = "text" if path is None else output_format(path, REPORT_FORMATS)
    check_option("format", format, REPORT_FORMATS)
    if format == "html":
        import_module(".plots", __package__)
    return format


def format_frame(frame: pd.DataFrame, format: str = "text") -> str:
    """Write any frame's columns as a table in which every cell stays text.

    Parameters
    ----------
    frame : DataFrame
        Its index is left out, and a missing value is an empty cell.
    format : {"text", "csv", "tsv", "jsonl", "markdown", "latex"}, default="text"
        LaTeX needs the package booktabs.

    Returns
    -------
    str
        The table.

    Examples
    --------
    >>> print(format_frame(pd.DataFrame({"word": ["=1+1"], "count": [-2]}), "csv").split())
    ['word,count', "'=1+1,-2"]
    """
    rows = list(_with_none(frame).itertuples(index=False, name=None))
    return "".join(iter_table(format, [Table(list(frame.columns), rows)]))


def format_table(table: pd.DataFrame, format: str, alpha: float) -> str:
    """A table of results. Formats for programs keep every column, unrounded."""
    if format in ("csv", "tsv", "jsonl"):
        return format_frame(table, format)
    return format_frame(tables.readable(table, alpha), format)


def to_json(table: pd.DataFrame, scores: pd.DataFrame, record: dict[str, Any]) -> str:
    document = {
        "table": _with_none(table).to_dict("records"),
        "scores": _with_none(scores).to_dict("records"),
        "record": record,
    }
    return json.dumps(document, ensure_ascii=False, indent=1, allow_nan=False) + "\n"


def _with_none(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with None for each missing value."""
    return frame.astype(object).where(frame.notna(), None)
