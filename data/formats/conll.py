"""Lossless CoNLL-U and CoNLL-X, and a reader of CoNLL-U Plus."""

import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cache
from itertools import count, repeat

from ..errors import InputError, check_option
from ..files import StrPath, iter_lines, line_error, source_name, write_whole
from ..limits import MAX_SENTENCE_LENGTH
from ..text.carry import spaced_misc
from ..types.sentence import TEXT_COMMENT, Sentence, TreeError, check_tree, find_offsets, unchecked

_COLUMNS = ("words", "lemmas", "upos", "xpos", "feats", "heads", "relations", "deps", "misc")
_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_DECLARED_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")  # CoNLL-U Plus's first line
_SENTENCE_ID = re.compile(r"(#(?<![^\n]#)[ \t]*sent_id[ \t]*=[ \t]*)(.*\S)")  # at a line's start
_EXTRA_ID = re.compile(r"[0-9]+[-.][0-9]+")  # a multiword token, 1-2, or an empty node, 1.1
_NUMBER = re.compile("[1-9][0-9]{0,17}")
_SEPARATOR = re.compile(" +")

Block = list[tuple[int, str]]


def iter_blocks(path: StrPath, encoding: str = "utf-8") -> Iterator[Block]:
    """Yield each run of numbered lines between blank lines."""
    block: Block = []
    for numbered in iter_lines(path, encoding):
        if numbered[1].strip():
            block.append(numbered)
            if len(block) > 2 * MAX_SENTENCE_LENGTH:
                cause = f"the sentence is over the limit of {MAX_SENTENCE_LENGTH:,} words."
                raise line_error(path, block[0][0], cause)
        elif block:
            yield block
            block = []
    if block:
        yield block


def iter_numbered_conllu(
    path: StrPath, *, encoding: str = "utf-8", errors: str = "raise"
) -> Iterator[tuple[int, Sentence]]:
    """Like `iter_conllu`, with the number of each sentence's first line."""
    check_option("errors", errors, ("raise", "skip"))
    reader = _BlockReader(path)
    first_skipped = None
    skipped = 0
    for block in iter_blocks(path, encoding):
        try:
            sentence = reader.read(block)
        except InputError as error:
            if errors == "raise":
                raise
            first_skipped = first_skipped or error
            skipped += 1
            continue
        if sentence is not None:
            yield block[0][0], sentence
    if skipped:
        summary = f"Skipped {skipped} malformed sentence(s) in {source_name(path)}."
        warnings.warn(f"{summary} The first: {first_skipped}", stacklevel=2)


def iter_conllu(
    path: StrPath, *, encoding: str = "utf-8", errors: str = "raise"
) -> Iterator[Sentence]:
    """Stream the sentences of a CoNLL-U or CoNLL-X file, as `read_conllu` reads them.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.
    errors : {"raise", "skip"}, default="raise"
        Whether a malformed sentence raises `InputError`, or is left out. One warning counts those
        left out.

    Yields
    ------
    Sentence

    Examples
    --------
    >>> next(iter_conllu("dev.conllu")).heads.count(0)
    1
    """
    return (pair[1] for pair in iter_numbered_conllu(path, encoding=encoding, errors=errors))


def read_conllu(path: StrPath, *, encoding: str = "utf-8", errors: str = "raise") -> list[Sentence]:
    """Read a CoNLL-U or CoNLL-X file: 10 or 8 columns, between tabs or spaces.

    A CoNLL-U Plus file has the columns that its `# global.columns` line names. Those of its own go
    into MISC, as `NAME=value`.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.
    errors : {"raise", "skip"}, default="raise"
        Whether a malformed sentence raises `InputError`, or is left out. One warning counts those
        left out.

    Returns
    -------
    list of Sentence
        A column that holds only `_` is an absent layer.

    Examples
    --------
    >>> read_conllu("dev.conllu")[0].heads.count(0)
    1
    """
    return list(iter_conllu(path, encoding=encoding, errors=errors))


class _BlockReader:
    """Reads one file's blocks. Unless it names its columns, its first row sets their number."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.width = 0
        self.names: tuple[str, ...] = ()  # of the columns, if they are not the usual ones
        self.blank = "_"
        self.comments: list[str] = []  # a block of comments alone belongs to the next sentence

    def read(self, block: Block) -> Sentence | None:
        comments = self.comments
        self.comments = []
        rows = []
        numbers = []
        extra_rows = []
        for number, line in block:
            if line[0] == "#" and not self._is_row(line):
                if declared := _DECLARED_COLUMNS.match(line):
                    self._declare(number, tuple(declared[1].upper().split()))
                if not (declared and self.names):  # what we write has the usual columns
                    comments.append(line.rstrip())
                continue
            row = self._split(number, line)
            if self.names:
                row = self._usual_row(row, len(rows) + 1)
            if row[0] == str(len(rows) + 1):
                rows.append(row)
                numbers.append(number)
            elif _EXTRA_ID.fullmatch(row[0]):
                extra_rows.append((len(rows), "\t".join(row)))
            elif row[0].upper() == "ID" and not rows:  # DDParser's header; it writes - for _
                self.blank = "-" if row[1] == "FROM" else "_"
            else:
                cause = f"expected word number {len(rows) + 1}, found {row[0]!r:.20}."
                if row[0] == "1":
                    cause += " A blank line must come before a new sentence."
                raise line_error(self.path, number, cause)
        if not rows:
            if extra_rows:
                raise line_error(self.path, block[0][0], "the sentence has no words.")
            self.comments = comments
            return None
        layers = self._layers(rows, numbers)
        text = next((m[1].strip() for m in map(TEXT_COMMENT.match, comments) if m), None)
        return unchecked(
            text=text,
            offsets=None if text is None else find_offsets(text, layers["words"]),
            comments=tuple(comments),
            extra_rows=tuple(extra_rows) or None,
            **layers,
        )

    def _declare(self, number: int, names: tuple[str, ...]) -> None:
        if "FORM" not in names or len(set(names)) < len(names):
            cause = "global.columns must name FORM, for the words, and no column twice."
            raise line_error(self.path, number, cause)
        self.width = len(names)
        self.names = () if names == _NAMES else names

    def _is_row(self, line: str) -> bool:
        """Whether a line that starts with # does so because that is its word."""
        is_word_first = self.names[:1] == ("FORM",)
        return is_word_first and self.width > 1 and line.count("\t") == self.width - 1

    def _usual_row(self, row: list[str], word: int) -> list[str]:
        """The ten columns of CoNLL-U. Any others join MISC, where | is written \\p."""
        cells = {"ID": str(word)} | dict(zip(self.names, row, strict=True))
        *usual, misc = (cells.pop(name, "_") for name in _NAMES)
        own = [f"{name}={cell}".replace("|", r"\p") for name, cell in cells.items() if cell != "_"]
        return [*usual, "|".join(own if misc == "_" else [misc, *own]) or "_"]

    def _split(self, number: int, line: str) -> list[str]:
        line = line.strip(" \t")
        row = line.split("\t") if "\t" in line else _SEPARATOR.split(line)
        if len(row) != self.width:
            if self.width or len(row) not in (8, 10):
                expected = self.width or "10 (CoNLL-U) or 8 (CoNLL-X)"
                cause = f"expected {expected} columns, found {len(row)}."
                raise line_error(self.path, number, cause)
            self.width = len(row)
        if "" in row:
            raise line_error(self.path, number, f"column {row.index('') + 1} is empty; write _.")
        return row

    def _layers(self, rows: list[list[str]], numbers: list[int]) -> dict[str, tuple]:
        _, *columns = zip(*rows, strict=True)
        layers: dict[str, tuple] = {
            name: tuple(map(sys.intern, column))
            for name, column in zip(_COLUMNS, columns, strict=False)
            if name == "words" or column.count(self.blank) < len(column)
        }
        if "heads" in layers:
            for number, head in zip(numbers, layers["heads"], strict=True):
                if head != "_" and (not head.isdecimal() or len(head) > 9):
                    cause = f"the head must be a word number, 0 or _, found {head!r:.20}."
                    raise line_error(self.path, number, cause)
            layers["heads"] = tuple(None if head == "_" else int(head) for head in layers["heads"])
            try:
                check_tree(layers["heads"])
            except TreeError as error:
                raise line_error(self.path, numbers[error.word], error) from None
        return layers


def format_conllu(sentence: Sentence, number: int | None = None, line: int | None = None) -> str:
    r"""Write one sentence as CoNLL-U.

    A sentence that was read from a file keeps its comments and MISC as they were. Any other gets
    `sent_id`, `source_line`, `text` and `SpaceAfter=No`.

    Parameters
    ----------
    sentence : Sentence
        It must have words.
    number : int, optional
        The `sent_id`.
    line : int, optional
        The `source_line`.

    Returns
    -------
    str
        The block, with its closing blank line.

    Examples
    --------
    >>> format_conllu(Sentence(words=["好"], heads=[0]), number=7).splitlines()
    ['# sent_id = 7', '1\t好\t_\t_\t_\t_\t0\t_\t_\t_', '']
    """
    if sentence.words is None:
        raise InputError(f"{sentence!r:.60} has no words to write. Segment it first.")
    length = len(sentence)
    if not length:
        return ""
    words, comments, misc = sentence.words, sentence.comments, sentence.misc
    text = sentence.text and " ".join(sentence.text.split())
    if comments is None:
        known = (("sent_id", number), ("source_line", line))
        comments = [f"# {key} = {value}" for key, value in known if value is not None]
    if text and not any(map(TEXT_COMMENT.match, sentence.comments or ())):
        comments = [*comments, f"# text = {text}"]
        misc = spaced_misc(sentence)
        if text != sentence.text:  # a word's own spaces must be those of the comment
            words = [" ".join(word.split()) for word in words]
    numerals = _numerals(max(length, 255).bit_length())
    heads = sentence.heads and ["_" if head is None else numerals[head] for head in sentence.heads]
    columns = (sentence.lemmas, sentence.upos, sentence.xpos, sentence.feats, heads)
    filled = [c or repeat("_") for c in (*columns, sentence.relations, sentence.deps, misc)]
    ids = numerals[1 : length + 1]
    rows = list(map("\t".join, zip(ids, words, *filled, strict=False)))
    table = "".join(rows)
    if table.count("\t") != 9 * length or "\n" in table or "\r" in table:
        raise InputError(f"CoNLL-U cannot hold a tab or line break in {sentence!r:.60}.")
    for position, row in reversed(sentence.extra_rows or ()):
        rows.insert(position, row)
    return "\n".join([*comments, *rows, "\n"])


def write_conllu(sentences: Iterable[Sentence], path: StrPath) -> None:
    """Write sentences as CoNLL-U, which CoNLL-X readers accept if they have no comments.

    No `sent_id` is written twice: the second `s1` becomes `s1-2`.

    Parameters
    ----------
    sentences : iterable of Sentence
        They must have words.
    path : str or Path
        The file, which is replaced whole or not at all.

    Examples
    --------
    >>> write_conllu([Sentence(words=["我", "来"], heads=[2, 0])], "mine.conllu")
    >>> read_conllu("mine.conllu")
    [Sentence(words=('我', '来'), heads=(2, 0))]
    """
    if isinstance(sentences, str | Sentence):
        raise InputError("sentences must be a list of samples. For one sample, write [sample].")
    # New sentences are numbered around the ids of the others, if those can be seen beforehand.
    taken = {sentence_id(s.comments) for s in sentences} if isinstance(sentences, Sized) else ()
    numbers = (number for number in count(1) if str(number) not in taken)
    with write_whole(path) as file:
        file.writelines(with_unique_ids(map(format_conllu, sentences, numbers, strict=False)))


def sentence_id(comments: Sequence[str] | None) -> str | None:
    """The `sent_id` among a sentence's comment lines."""
    match = comments and _SENTENCE_ID.search("\n".join(comments))
    return match[2] if match else None


def with_unique_ids(pieces: Iterable[str]) -> Iterator[str]:
    """The whole blocks of one CoNLL-U file, with a number after each `sent_id` that is repeated.

    >>> list(with_unique_ids(["# sent_id = s1", "# sent_id = s1"]))
    ['# sent_id = s1', '# sent_id = s1-2']
    """
    copies: dict[str, int] = {}
    counted = 0  # the ids from 1 to this are taken too, so that our own numbers cost no memory

    def is_taken(name: str) -> bool:
        return name in copies or bool(_NUMBER.fullmatch(name) and int(name) <= counted)

    def unique(match: re.Match[str]) -> str:
        nonlocal counted
        name = given = match[2]
        if name == str(counted + 1) and name not in copies:
            counted += 1
            return match[0]
        while is_taken(name):
            copies[given] = copies.get(given, 1) + 1
            name = f"{given}-{copies[given]}"
        copies[name] = 1
        return match[1] + name

    return (_SENTENCE_ID.sub(unique, piece) for piece in pieces)


@cache
def _numerals(bits: int) -> list[str]:
    """The numbers below 2**bits as text, since converting each head anew is slow."""
    return [str(number) for number in range(2**bits)]
