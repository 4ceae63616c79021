"""Which format a command reads or writes: --from and --to, or else the file's suffix."""

# The choices come from the table of formats, so a type checker cannot know them.
# pyright: reportInvalidTypeForm=false
# Typer cannot read a `type` statement.
# ruff: noqa: UP040

from pathlib import Path
from typing import Literal, TypeAlias, get_args

from ..data.errors import InputError
from ..data.files import is_compressed
from ..data.formats.registry import FORMATS, check_name, formats_with, output_format, suffix_format

PICTURES = formats_with("pictures")
_TABLES = formats_with("table")
_SHEETS = formats_with("sheet")

SentenceInput: TypeAlias = Literal[formats_with("read", "sheet")]
DocumentInput: TypeAlias = Literal["text", "paragraphs", *_SHEETS]
PairInput: TypeAlias = Literal["pairs", *formats_with("read", "sheet")]
EntailmentInput: TypeAlias = Literal["pairs", "brat", "conllu", *_SHEETS]
ParseOutput: TypeAlias = Literal[formats_with("sentence", "tree", "pictures")]
RolesOutput: TypeAlias = Literal[formats_with("frames", "pictures")]
TableOutput: TypeAlias = Literal[_TABLES]
RowsOutput: TypeAlias = Literal[formats_with("table", "save")]
ChunkOutput: TypeAlias = Literal[*formats_with("table", "save"), "brat"]
EntailmentOutput: TypeAlias = Literal[*formats_with("table", "save"), "brat", *PICTURES]
ReportOutput: TypeAlias = Literal[*_TABLES, "json", "html"]
ScoresOutput: TypeAlias = Literal["scores", *_TABLES, "json", *PICTURES]


def output_form(given: str | None, output: Path | None, choices: object, default: str) -> str:
    """--to; or else what the suffix of -o says, which must be in the `Literal` `choices`."""
    if output is None or str(output) == "-":
        if given and FORMATS[given].binary:
            raise InputError(f"{given} is not text, so it needs a file: -o results.{given}.")
        return given or default
    form = given or output_format(output, get_args(choices), default)
    check_name(output, form)
    return form


def model_path(output: Path) -> Path:
    """-o for a model, whose name may not suggest another format."""
    if is_compressed(output) or suffix_format(output) not in (None, "text", "archives"):
        raise InputError(f"A model is not what {output} suggests. End its name in .jufa.")
    return output
