"""Parsed sentences in each form that --to names."""

import json
from collections.abc import Sequence
from itertools import count, repeat
from pathlib import Path
from typing import Any

from ..data.conll import format_conllu
from ..data.constituency.tree import Tree
from ..data.neighbours import format_json
from ..data.outline import format_outline

PICTURES = ("svg", "html")


def choose_form(to: str | None, output: Path | None, default: str) -> str:
    """--to, or else what the suffix of -o says."""
    suffix = output.suffix.lower()[1:] if output else ""
    return to or (suffix if suffix in (*PICTURES, "jsonl") else default)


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
