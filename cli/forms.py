"""Which format a command reads or writes: --from and --to, or else the file's suffix."""

# The choices come from the table of formats, so a type checker cannot know them.
# pyright: reportInvalidTypeForm=false

from pathlib import Path
from typing import Literal, TypeAlias, get_args

from ..data.formats.registry import FORMATS, formats_with, output_format, suffix_format
from .streams import locate

PICTURES = formats_with("pictures")
_TABLES = formats_with("table")

SentenceInput: TypeAlias = Literal[formats_with("read")]
PairInput: TypeAlias = Literal["pairs", *formats_with("read")]
EntailmentInput: TypeAlias = Literal["pairs", "brat", "conllu"]
ParseOutput: TypeAlias = Literal[formats_with("sentence", "tree", "pictures")]
RolesOutput: TypeAlias = Literal[formats_with("frames", "pictures")]
TableOutput: TypeAlias = Literal[_TABLES]
EntailmentOutput: TypeAlias = Literal[*_TABLES, "brat", *PICTURES]
ReportOutput: TypeAlias = Literal[*_TABLES, "json", "html"]
ScoresOutput: TypeAlias = Literal["scores", *_TABLES, *PICTURES]


def input_form(given: str | None, source: str | None, choices: object, default: str) -> str:
    """--from; or else what the suffix of -i says, if that is in the `Literal` `choices`."""
    if given or source is None:
        return given or default
    name = suffix_format(locate(source))
    if name is None or name == "text":  # .txt does not say what its lines hold
        return default
    if FORMATS[name].holds_pairs and "pairs" in get_args(choices):
        return "pairs"
    return name if name in get_args(choices) else default


def given_by(form: str) -> str:
    """What an input format gives a model to start from: "text" or "words"."""
    return "words" if FORMATS[form].segmented else "text"


def output_form(given: str | None, output: Path | None, choices: object, default: str) -> str:
    """--to; or else what the suffix of -o says, which must be in the `Literal` `choices`."""
    if given or output is None:
        return given or default
    return output_format(output, get_args(choices), default)
