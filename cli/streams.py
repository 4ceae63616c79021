"""Where a command's sentences come from, and where its output goes."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

from ..data.conll import iter_numbered_conllu, read_conllu
from ..data.corpora import corpus_path
from ..data.errors import InputError
from ..data.files import StrPath, write_whole
from ..data.sentence import Sentence
from ..data.text import iter_text, split_line

Numbered = tuple[int, Sentence]  # a sentence with its source line

CHUNK_SIZE = 40_000  # characters or words held at once


def locate(source: str) -> StrPath:
    """The file that a command's argument names: a path, or a corpus such as gsd:train."""
    return source if Path(source).exists() else corpus_path(source) or source


def read_gold(sources: Iterable[str], encoding: str) -> list[Sentence]:
    """The sentences of one or more treebanks."""
    gold = []
    for source in sources:
        if not (sentences := read_conllu(locate(source), encoding=encoding)):
            raise InputError(f"{source} holds no sentences.")
        gold += sentences
    return gold


def iter_input(
    text: str | None, source: str | None, format: str, encoding: str
) -> Iterator[Numbered]:
    """The sentences of the TEXT argument, of -i, or else of standard input."""
    if text is None:
        path = "-" if source is None else locate(source)
        if format == "conllu":
            return iter_numbered_conllu(path, encoding=encoding)
        return iter_text(path, format, encoding=encoding)
    if source is not None or format == "conllu":
        raise InputError("Give either the text itself, or a file with -i. CoNLL-U needs -i.")
    if any("\udc80" <= character <= "\udcff" for character in text):
        raise InputError("The text is not in this locale's encoding. Use -i and --encoding.")
    lines = enumerate(text.splitlines(), 1)
    return ((number, s) for number, line in lines for s in split_line(line, format))


def iter_chunks(
    text: str | None, source: str | None, format: str, encoding: str
) -> Iterator[list[Numbered]]:
    """`iter_input` in chunks of bounded size. Typed sentences are answered one by one."""
    typed = text is None and source is None and sys.stdin.isatty()
    chunk, filled = [], 0
    for numbered in iter_input(text, source, format, encoding):
        chunk.append(numbered)
        filled += len(numbered[1].words or numbered[1].surface) + 1
        if typed or filled >= CHUNK_SIZE:
            yield chunk
            chunk, filled = [], 0
    if chunk:
        yield chunk


def number_chunks(chunks: Iterable[list[Numbered]]) -> Iterator[tuple[int, list[Numbered]]]:
    """Each chunk after the number of its first sentence."""
    first = 1
    for chunk in chunks:
        yield first, chunk
        first += len(chunk)


def open_output(path: Path | None) -> AbstractContextManager[IO[str]]:
    return nullcontext(sys.stdout) if path is None or str(path) == "-" else write_whole(path)


def to_terminal(path: Path | None) -> bool:
    return path is None and sys.stdout.isatty()


def check_output(output: Path | None, sources: Iterable[StrPath | None]) -> None:
    """Refuse, before any long work, a place that cannot or must not take the result."""
    if output is None:
        return
    if not output.resolve().parent.is_dir() or output.is_dir():
        raise InputError(f"Cannot write {output}: name a file in a folder that exists.")
    for source in filter(None, sources) if output.is_file() else ():
        path = Path(locate(os.fspath(source)))
        if path.exists() and output.samefile(path):
            raise InputError(
                f"-o names the input {source}, which would be lost. Name another file."
            )


def find_word(sentence: Sentence, name: str) -> int:
    """The position of the word that a user names by its spelling, or by its number from 1."""
    words = sentence.words or ()
    if name.isdecimal() and 1 <= int(name) <= len(words):
        return int(name) - 1
    if words.count(name) != 1:
        numbered = " ".join(f"{number}:{word}" for number, word in enumerate(words, 1))
        cause = "stands more than once" if name in words else "is not a word"
        raise InputError(f"{name} {cause} here. Give its number: {numbered}")
    return words.index(name)
