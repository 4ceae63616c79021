"""Which form a command reads or writes: --from and --to, or else the file's suffix."""

from pathlib import Path
from typing import Any, get_args

from ..data.errors import InputError
from .streams import locate

PICTURES = ("svg", "html")

_TREEBANKS = dict.fromkeys((".conllu", ".conll", ".conllx"), "conllu")
_READ = _TREEBANKS | dict.fromkeys((".csv", ".tsv", ".jsonl"), "pairs") | {".ann": "brat"}
_WRITTEN = _TREEBANKS | {f".{form}": form for form in (*PICTURES, "csv", "tsv", "jsonl")}
_WRITTEN |= {".ann": "brat", ".md": "markdown", ".tex": "latex"}


def input_form(given: str | None, source: str | None, default: str = "text", *others: str) -> str:
    """--from; or else what the suffix of -i says, if that is CoNLL-U or one of `others`."""
    if given or source is None:
        return given or default
    found = _READ.get(Path(locate(source)).suffix.lower(), default)
    return found if found in ("conllu", *others) else default


def output_form(given: str | None, output: Path | None, forms: Any, default: str) -> str:
    """--to; or else what the suffix of -o says, which must be in the `Literal` `forms`."""
    if given or output is None:
        return given or default
    if (form := _WRITTEN.get(output.suffix.lower(), default)) not in get_args(forms):
        raise InputError(
            f"This command does not write {form}, as {output} suggests. "
            f"Give another name, or --to with one of {', '.join(get_args(forms))}."
        )
    return form
