"""Tables for people: text, Markdown and LaTeX. Whatever a cell holds stays text."""

import re
from collections.abc import Callable
from numbers import Number
from typing import Any

import pandas as pd
from rich.cells import cell_len

from ....data.formats.tables import inert

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after a row's \\, [ and * would be read as its options
    "]": "{]}",
    "*": "{*}",
}
_NUMBER = re.compile(r"[-+<]?[\d.,]*%?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def readable(table: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """A table of `Results` as strings, in percent, less the columns that say nothing."""

    def column(write: Callable[..., str], *names: str) -> list[str]:
        rows = zip(*(table[name] for name in names), strict=True)
        return ["" if pd.isna(row[0]) else write(*row) for row in rows]

    def p_value(p: float) -> str:
        return "<0.001" if p < 0.001 else f"{p:.3f}"

    level = f"{100 - 100 * alpha:g}%"
    columns = {
        "system": column(str, "system"),
        "metric": column(str, "metric"),
        "score": column(lambda score: f"{100 * score:.2f}", "score"),
        f"{level} interval": column(lambda a, b: f"{100 * a:.2f} to {100 * b:.2f}", "low", "high"),
        "seed sd": column(lambda spread: f"{100 * spread:.2f}", "seed_sd"),
        "against": column(str, "against") if len(set(table["against"].dropna())) > 1 else [],
        "change": column(lambda delta: f"{100 * delta:+.2f}", "delta"),
        "p (Holm)": column(p_value, "p_holm"),
        "verdict": column(str, "verdict"),
        "hash fill": column(lambda fill: f"{fill:.1%}", "fill"),
    }
    return pd.DataFrame({name: cells for name, cells in columns.items() if any(cells)})


def to_text(frame: pd.DataFrame) -> str:
    rows = _padded(frame, str)
    rows.insert(1, ["-" * cell_len(cell) for cell in rows[0]])
    return "".join("  ".join(row).rstrip() + "\n" for row in rows)


def to_markdown(frame: pd.DataFrame) -> str:
    rows = _padded(frame, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text))
    rules = zip(rows[0], _numeric(frame), strict=True)
    rows.insert(1, ["-" * max(cell_len(cell) - 1, 1) + "-:"[right] for cell, right in rules])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def to_latex(frame: pd.DataFrame) -> str:
    """A `tabular` for the booktabs package."""
    rows = _padded(frame, lambda text: text.translate(str.maketrans(_LATEX)))
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    start = r"\begin{tabular}{" + "".join("lr"[right] for right in _numeric(frame)) + "}"
    lines = [start, r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def to_csv(frame: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def guard(cell: Any) -> Any:
        return cell if isinstance(cell, Number | None) else inert(str(cell))

    return frame.map(guard).rename(columns=guard).to_csv(index=False, lineterminator="\r\n")


def _numeric(frame: pd.DataFrame) -> list[bool]:
    return [all(_NUMBER.fullmatch(str(cell)) for cell in cells) for _, cells in frame.items()]


def _padded(frame: pd.DataFrame, escape: Callable[[str], str]) -> list[list[str]]:
    columns = []
    for (name, values), right in zip(frame.items(), _numeric(frame), strict=True):
        cells = [escape(_CONTROL.sub(" ", str(cell))) for cell in (name, *values)]
        width = max(map(cell_len, cells))
        gaps = ((cell, " " * (width - cell_len(cell))) for cell in cells)
        columns.append([gap + cell if right else cell + gap for cell, gap in gaps])
    return list(map(list, zip(*columns, strict=True)))
