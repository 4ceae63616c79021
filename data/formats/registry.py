"""The one table of formats: their names, suffixes, readers and writers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..display import drawing, outline, roles, tables
from ..errors import InputError, check_option, unknown_name
from ..files import StrPath, write_whole
from ..types.frame import Frame
from ..types.sentence import Sentence
from ..types.tree import Tree
from . import conll, jsonl, text
from .frames import columns


@dataclass(frozen=True)
class Format:
    """What a format is called on disk, and its function for each thing that it can hold.

    Parameters
    ----------
    suffixes : tuple of str
        In lower case, with the dot.
    read : callable, optional
        `read(path, encoding=...)` yields each sentence after the number of its first line.
    sentence : callable, optional
        `sentence(sentence, number, line)` is the text of a file's sentence `number`, which came
        from the source line `line`.
    tree : callable, optional
        `tree(tree, line)` is the text of a constituency tree.
    frames : callable, optional
        `frames(sentence, frames, line)` is the text of a sentence's frames.
    table : callable, optional
        `table(parts)` yields the text of a `Table` that comes in parts.
    pictures : callable, optional
        `pictures(items, gold)` yields the text of a file that draws the items.
    segmented : bool, default=False
        Whether the sentences that `read` yields have words.
    holds_pairs : bool, default=False
        Whether `read_pairs` reads such a file.
    bom : bool, default=False
        Whether a written file starts with a byte order mark.
    """

    suffixes: tuple[str, ...] = ()
    read: Callable[..., Iterator[tuple[int, Sentence]]] | None = None
    sentence: Callable[[Sentence, int, int], str] | None = None
    tree: Callable[[Tree, int], str] | None = None
    frames: Callable[[Sentence, Sequence[Frame], int], str] | None = None
    table: Callable[[Iterable[tables.Table]], Iterator[str]] | None = None
    pictures: Callable[..., Iterator[str]] | None = None
    segmented: bool = False
    holds_pairs: bool = False
    bom: bool = False


FORMATS = {
    "text": Format((".txt",), read=text.iter_text, table=tables.iter_plain),
    "lines": Format(read=partial(text.iter_text, format="lines")),
    "words": Format(
        read=partial(text.iter_text, format="words"),
        sentence=lambda sentence, *_: text.format_words(sentence.require("words")),
        tree=lambda tree, _: text.format_words(tree.words),
        segmented=True,
    ),
    "conllu": Format(
        (".conllu", ".conll", ".conllx"),
        read=conll.iter_numbered_conllu,
        sentence=conll.format_conllu,
        tree=lambda tree, _: f"{tree}\n",  # brackets stand in for CoNLL-U
        frames=columns.format_blocks,
        segmented=True,
    ),
    "tree": Format(
        sentence=lambda sentence, *_: f"{outline.format_outline(sentence)}\n\n",
        tree=lambda tree, _: f"{tree.indented()}\n\n",
    ),
    "table": Format(frames=lambda sentence, frames, _: roles.format_roles(sentence, frames)),
    "tsv": Format((".tsv",), table=tables.iter_tsv, holds_pairs=True),
    # Excel reads UTF-8 only after a byte order mark.
    "csv": Format((".csv",), table=tables.iter_csv, holds_pairs=True, bom=True),
    "jsonl": Format(
        (".jsonl",),
        sentence=jsonl.format_sentence,
        tree=jsonl.format_tree,
        frames=jsonl.format_frames,
        table=tables.iter_jsonl,
        holds_pairs=True,
    ),
    "markdown": Format((".md",), table=tables.iter_markdown),
    "latex": Format((".tex",), table=tables.iter_latex),
    "svg": Format((".svg",), pictures=drawing.iter_svg),
    "html": Format((".html",), pictures=drawing.iter_html),
    # Each of these belongs to one command or function, which reads or writes it itself.
    "scores": Format(),
    "brat": Format((".ann",)),
    "json": Format((".json",)),
    "propositions": Format((".conllup",)),
    # Nothing writes these. They are here so that no text is ever saved under such a name.
    "Excel workbooks": Format((".xlsx", ".xls")),
    "PDF or bitmaps": Format((".pdf", ".png", ".jpg", ".jpeg")),
}


def get_format(name: str) -> Format:
    if name not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return FORMATS[name]


def formats_with(*functions: str) -> tuple[str, ...]:
    """The names of the formats that have any of these functions of `Format`.

    >>> formats_with("pictures")
    ('svg', 'html')
    """
    return tuple(name for name, row in FORMATS.items() if any(getattr(row, f) for f in functions))


def get_function(name: str, function: str) -> Callable[..., Any]:
    """A function of a `Format`, such as its "table". The error lists the formats that have one."""
    check_option("format", name, formats_with(function))
    return getattr(FORMATS[name], function)


def suffix_format(path: StrPath) -> str | None:
    """The name of the format that the path's suffix stands for, if there is one."""
    suffix = Path(path).suffix.lower()
    return next((name for name, row in FORMATS.items() if suffix in row.suffixes), None)


def output_format(path: StrPath, choices: Collection[str], default: str | None = None) -> str:
    """The one of `choices` that the path's suffix stands for. Any other format is an error.

    The `default` is for a suffix that says nothing: an unknown one, or .txt.
    """
    name = suffix_format(path)
    if default is not None and name in (None, "text"):
        return default
    if name is None or name not in choices:
        suffixes = [suffix for choice in choices for suffix in get_format(choice).suffixes[:1]]
        cause = f"Cannot write {name} here, as {path} suggests."
        if name is None:
            cause = f"Cannot tell the format of {path}."
        raise InputError(
            f"{cause} End the name in {', '.join(suffixes)}, or give the format with --to "
            "(format= in Python)."
        )
    return name


def iter_table(name: str, parts: Iterable[tables.Table]) -> Iterator[str]:
    """The text of one table, which may come in parts.

    >>> "".join(iter_table("csv", [tables.Table(["word", "count"], [("=1+1", -2)])]))
    "word,count\\n'=1+1,-2\\n"
    """
    return get_function(name, "table")(parts)


def write_file(path: StrPath, name: str, pieces: Iterable[str]) -> None:
    """Write the text of a format to a file, whole or not at all."""
    with write_whole(path) as file:
        if get_format(name).bom:
            file.write("\ufeff")
        for piece in pieces:
            file.write(piece)
            file.flush()  # the path may be a pipe
