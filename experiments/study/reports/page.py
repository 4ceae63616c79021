"""The HTML report: one file, with no script and nothing to fetch."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

import pandas as pd

from ..analysis import ways_for
from ..results import Results
from .plots import plot_errors, plot_table
from .tables import readable

_SHOWN_SYSTEMS = 5  # in the error analysis
_SHOWN_ROWS = 25
_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>jufa study</title>
<style>
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; line-height: 1.5; color: #222;
  background: #fff }
body, svg text { font-family: system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC",
  sans-serif !important }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0;
  font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #ddd; text-align: left }
svg { display: block; max-width: 100%; height: auto }
pre { overflow-x: auto }
</style>
</head>
<body>"""


def to_html(results: Results, table: pd.DataFrame, settings: dict[str, Any]) -> str:
    record = results.record
    summary = (
        f"{record['samples']:,} samples, {record['folds']} fold(s), "
        f"{len(results.study.seeds)} seed(s). Scores are percent. "
        f"Verdicts are by the {settings['test']} test, at {settings['alpha']:g}."
    )
    details = json.dumps(settings | record, ensure_ascii=False, indent=1)
    parts = [
        _HEAD,
        f"<h1>Results</h1><p>{escape(summary)}</p>",
        _table(readable(table, settings["alpha"])),
        *(plot_table(rows) for _, rows in table.groupby("metric", sort=False)),
        *_analysis(results),
        "<h2>Record</h2><details><summary>Seeds, versions, parameters and checksums</summary>",
        f"<pre>{escape(details)}</pre></details>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _analysis(results: Results) -> Iterator[str]:
    """Of the first system, and of those furthest from it."""
    first, *others = results.systems
    others.sort(key=lambda name: -abs(results.score(name) - results.score(first)))
    shown = [first, *others[: _SHOWN_SYSTEMS - 1]]
    frames = list(map(results.predictions, shown))
    ways = ways_for(list(frames[0]["gold"]), [p for frame in frames for p in frame["predicted"]])
    for way in ways:
        errors: Any = results.errors(way, shown)
        errors = errors[errors[way].isin(errors[way].unique()[:_SHOWN_ROWS])]
        yield f"<h2>Errors by {way.replace('_', ' ')}</h2>"
        yield plot_errors(errors, way)
        yield f"<details><summary>Table</summary>{_table(errors)}</details>"
    if {"relation", "upos", "label"} & set(ways):
        yield f"<h2>Confusions of {escape(first)}</h2>"
        yield _table(results.confusions().head(_SHOWN_ROWS))
    if others:
        yield f"<h2>Where {escape(first)} and {escape(others[0])} differ most</h2>"
        rows = results.disagreements(first, others[0]).head(_SHOWN_ROWS)
        rows = rows.filter(["sample", "text", "first_score", "second_score"])
        yield _table(rows.set_axis(["sample", "text", first, others[0]], axis="columns"))


def _table(frame: pd.DataFrame) -> str:
    def row(cells: Any, tag: str) -> str:
        texts = (f"{100 * cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"

    body = (row(cells, "td") for cells in frame.itertuples(index=False))
    return "\n".join(["<table>", row(frame.columns, "th"), *body, "</table>"])
