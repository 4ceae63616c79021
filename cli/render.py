"""Parsed sentences, tables and scores in each form that --to names."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, repeat
from typing import Any

from ..data.display.outline import format_outline
from ..data.formats.conll import format_conllu
from ..data.formats.interop import format_json
from ..data.formats.tables import inert
from ..data.types.tree import Tree

Columns = Mapping[str, Any]  # equally long, by header


def render(form: str, results: Sequence[Any], lines: Sequence[int], first: int) -> str:
    """`lines` are the results' source lines, and `first` is the first one's number."""
    return "".join(map(_render, repeat(form), results, count(first), lines))


def _render(form: str, result: Any, number: int, line: int) -> str:
    if form == "words":
        return " ".join(result.words) + "\n"
    if isinstance(result, Tree):  # brackets stand in for CoNLL-U
        if form == "jsonl":
            return json.dumps({"line": line, "tree": str(result)}, ensure_ascii=False) + "\n"
        return f"{result.indented()}\n\n" if form == "tree" else f"{result}\n"
    if form == "conllu":
        return format_conllu(result, number, line)
    return format_json(result, line) if form == "jsonl" else f"{format_outline(result)}\n\n"


def iter_table(form: str, batches: Iterable[Columns]) -> Iterator[str]:
    """One table as tsv, csv or jsonl, with a piece of text for each batch of rows."""
    for number, columns in enumerate(batches):
        rows, text = zip(*columns.values(), strict=True), io.StringIO()
        if form == "jsonl":
            records = (dict(zip(columns, row, strict=True)) for row in rows)
            text.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        else:
            writer = csv.writer(text, delimiter="," if form == "csv" else "\t", lineterminator="\n")
            writer.writerows([] if number else [columns])
            writer.writerows(map(_cell, row) for row in rows)
        yield text.getvalue()


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return inert(" ".join(str(value).splitlines()).replace("\t", " "))


def format_scores(scores: Mapping[str, float], form: str = "scores") -> str:
    """Scores from 0 to 1, in percent."""
    percents = {name: round(100 * score, 2) for name, score in scores.items()}
    if form == "jsonl":
        return json.dumps(percents) + "\n"
    if form == "scores":
        return "".join(f"{name}\t{score:.2f}\n" for name, score in percents.items())
    return "".join(iter_table(form, [{"metric": percents, "score": percents.values()}]))
