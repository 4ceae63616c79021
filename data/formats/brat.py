"""BRAT's standoff format: pairs in a .txt file, and their chunks in the .ann file beside it."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, SampleError, unknown_name
from ..files import StrPath, iter_lines, line_error, write_whole
from ..text.folding import fold
from ..types.chunk import CLAUSE, CONSTITUENT, HEAD, MODIFIER, ORDER, TYPES, Chunk, ChunkedPair
from ..types.sentence import Span

ENTITIES = ("Antedt", "Consqt")  # in the premise, and in the hypothesis

# brat turns each character of a name that is not ASCII into _, which would merge the five types.
_NAMES = {
    CONSTITUENT: "Constituent_extraction",
    CLAUSE: "Clause_extraction",
    ORDER: "Order_change",
    MODIFIER: "Modifier_omission",
    HEAD: "Head_omission",
}
_TYPES = {name.lower(): type for type in TYPES for name in (type, _NAMES[type])}
_CONFIGURATION = [
    "[entities]",
    *ENTITIES,
    "[relations]",
    *(f"{name}\tArg1:Antedt, Arg2:Consqt" for name in _NAMES.values()),
    "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
    "[events]",
    "[attributes]",
]

_OFFSETS = r"[0-9]{1,12} [0-9]{1,12}"
# T1, a tab, "Antedt 0 2;4 6" with one or more fragments, a tab, and the quoted text.
_ENTITY = re.compile(rf"(T\S+)\t(\S+) ({_OFFSETS}(?:;{_OFFSETS})*)\t(.*)")
# R1, a tab, and "Order_change Arg1:T1 Arg2:T2".
_RELATION = re.compile(r"(R\S+)\t(\S+) \w+:(\S+) \w+:(\S+)\s*")
# #1, a tab, "AnnotatorNotes R1", a tab, and "rule: NAME".
_RULE_NOTE = re.compile(r"#\S*\tAnnotatorNotes (R\S+)\trule: (.+)")
_OTHER = re.compile(r"[EAMN#*]\S*\t.*")  # events, attributes, notes and so on
_BREAKS = re.compile(r"[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029\ufeff]")  # would move offsets


class _Entity(NamedTuple):
    line: int
    type: str
    fragments: list[Span]
    text: str


class _PlacedText(NamedTuple):
    """A sentence: its line and column in the .txt file, and its text."""

    line: int
    column: int
    text: str


def brat_paths(path: StrPath) -> tuple[Path, Path]:
    """The .txt and the .ann file, from the name of either or from their common stem."""
    path = Path(path)
    stem = path.stem if path.suffix.lower() in (".txt", ".ann") else path.name
    given = {path.suffix.lower(): path}  # it may be .ANN
    text, annotations = (given.get(end, path.parent / f"{stem}{end}") for end in (".txt", ".ann"))
    return text, annotations


def read_brat(path: StrPath, *, encoding: str = "utf-8") -> list[ChunkedPair]:
    """Read premises and hypotheses with their chunks.

    Premises and hypotheses take turns in the text, with a line end or a tab after each. A chunk is
    a relation between an `Antedt` and a `Consqt`, named for one of the five types in Chinese or as
    `write_brat` names it.

    Parameters
    ----------
    path : str or Path
        The .ann file, the .txt file or their common stem.
    encoding : str, default="utf-8"
        The encoding of both files.

    Returns
    -------
    list of ChunkedPair

    Examples
    --------
    >>> chunk = Chunk(None, "省略修饰语", (2, 4), (2, 3))
    >>> write_brat([ChunkedPair("她喝热茶", "她喝茶", (chunk,))], "tea.ann")
    >>> read_brat("tea")[0].chunks == (chunk,)
    True
    """
    text_path, path = brat_paths(path)
    lines = [line for _, line in iter_lines(text_path, encoding)]
    pieces = list(_pieces(lines))
    if len(pieces) % 2:
        raise line_error(text_path, pieces[-1].line + 1, "this premise has no hypothesis.")
    entities, relations, rules = _read_annotations(path, encoding)
    places = _locate(path, entities, lines, pieces)
    chunks: list[list[Chunk]] = [[] for _ in pieces[::2]]
    for number, (name, type, *arguments) in relations:
        if fold(type) not in _TYPES:
            known = (*TYPES, *_NAMES.values())
            raise line_error(path, number, unknown_name("type", type[:40], known))
        ends = {entities[end].type: places[end] for end in arguments if end in entities}
        if set(ends) != set(ENTITIES):
            raise line_error(path, number, "a relation must join an Antedt and a Consqt.")
        (first, premise), (second, hypothesis) = (ends[name] for name in ENTITIES)
        if first % 2 or second != first + 1:
            cause = "the Antedt must be in a premise, and the Consqt in the hypothesis after it."
            raise line_error(path, number, cause)
        chunks[first // 2].append(Chunk(rules.get(name), _TYPES[fold(type)], premise, hypothesis))
    texts = [piece.text for piece in pieces]
    return list(map(ChunkedPair, texts[::2], texts[1::2], map(tuple, chunks), strict=True))


def _pieces(lines: list[str]) -> Iterator[_PlacedText]:
    for number, line in enumerate(lines):
        for match in re.finditer("[^\t]+", line):
            if match[0].strip():
                yield _PlacedText(number, match.start(), match[0])


def _read_annotations(
    path: Path, encoding: str
) -> tuple[dict[str, _Entity], list[tuple[int, tuple[str, ...]]], dict[str, str]]:
    """The entities by id, the numbered relations, and the rule noted for each relation."""
    entities = {}
    relations = []
    rules = {}
    for number, line in iter_lines(path, encoding):
        if match := _ENTITY.fullmatch(line):
            if match[1] in entities:
                raise line_error(path, number, f"the id {match[1]} is used twice.")
            ends = list(map(int, re.split("[ ;]", match[3])))
            fragments = list(zip(ends[::2], ends[1::2], strict=True))
            entities[match[1]] = _Entity(number, match[2], fragments, match[4])
        elif match := _RELATION.fullmatch(line):
            relations.append((number, match.groups()))
        elif match := _RULE_NOTE.fullmatch(line):
            rules[match[1]] = match[2].strip()
        elif line.strip() and not _OTHER.fullmatch(line):
            cause = "expected an id, a tab and an annotation, such as 'T1\\tAntedt 0 2\\t小狗'"
            raise line_error(path, number, f"{cause}; found {line!r:.40}.")
    return entities, relations, rules


def _locate(
    path: Path, entities: dict[str, _Entity], lines: list[str], pieces: list[_PlacedText]
) -> dict[str, tuple[int, Span]]:
    """Each chunk's sentence, and its span there. A chunk in fragments runs from first to last.

    Offsets may or may not count a BOM and carriage returns. The quoted text shows which.
    """
    wanted = {name: entity for name, entity in entities.items() if entity.type in ENTITIES}
    failures = []
    for bom, line_end in product((0, 1), (1, 2)):
        line_starts = list(accumulate((len(line) + line_end for line in lines), initial=bom))
        starts = [line_starts[piece.line] + piece.column for piece in pieces]
        places = {name: _place(entity, pieces, starts) for name, entity in wanted.items()}
        if not (wrong := [wanted[name] for name in places if places[name] is None]):
            return {name: places.get(name) or (-1, (0, 0)) for name in entities}
        failures.append(wrong)
    entity = min(failures, key=len)[0]
    cause = f"these offsets do not give {entity.text!r:.40} within one sentence of the .txt file."
    raise line_error(path, entity.line, cause)


def _place(
    entity: _Entity, pieces: list[_PlacedText], starts: list[int]
) -> tuple[int, Span] | None:
    if (index := bisect_right(starts, min(entity.fragments)[0]) - 1) < 0:
        return None
    text = pieces[index].text
    spans = [(start - starts[index], end - starts[index]) for start, end in entity.fragments]
    quoted = " ".join(text[start:end] for start, end in spans)
    if quoted.strip() != entity.text.strip() or not all(a < b <= len(text) for a, b in spans):
        return None
    return index, (min(spans)[0], max(end for _, end in spans))


def write_brat(pairs: Iterable[ChunkedPair], path: StrPath) -> None:
    """Write a .txt and an .ann file, each whole or not at all.

    The types get ASCII names, such as `Order_change`. An `annotation.conf` that declares them is
    written too, unless the folder has one.

    Parameters
    ----------
    pairs : iterable of ChunkedPair
        A line break or a tab in a sentence becomes a space.
    path : str or Path
        The .ann file, the .txt file or their common stem. A file that is not named is replaced
        only if the other is there too, as after an earlier run.

    Examples
    --------
    >>> chunk = Chunk(None, "省略修饰语", (2, 4), (2, 3))
    >>> write_brat([ChunkedPair("她喝热茶", "她喝茶", (chunk,))], "tea.ann")
    >>> Path("tea.txt").read_text("utf-8").split()
    ['她喝热茶', '她喝茶']
    """
    named = Path(path)
    text_path, path = brat_paths(path)
    for file, partner in ((text_path, path), (path, text_path)):
        if file != named and file.exists() and not partner.exists():
            cause = f"Writing {named} would replace {file}, which has no {partner.name} beside it."
            raise InputError(f"{cause} Choose another name.")
    offset = 0
    count = 0
    with write_whole(text_path) as text, write_whole(path) as annotations:
        for row, pair in enumerate(pairs):
            if not (
                isinstance(pair, ChunkedPair) and pair.premise.strip() and pair.hypothesis.strip()
            ):
                raise SampleError(
                    row, f"must be a ChunkedPair of two texts; got {pair!r:.60}.", "Row"
                )
            sentences = [_BREAKS.sub(" ", side) for side in (pair.premise, pair.hypothesis)]
            starts = offset, offset + len(sentences[0]) + 1
            for chunk in pair.chunks:
                count += 1
                annotations.writelines(_format(chunk, count, sentences, starts))
            offset += text.write("{}\n{}\n\n".format(*sentences))
    _configure(path.with_name("annotation.conf"))


def _configure(path: Path) -> None:
    """Declare our types to brat. A file that is already there is never changed."""
    if not (path.exists() or path.is_symlink()):
        with write_whole(path) as file:
            file.writelines(f"{line}\n" for line in _CONFIGURATION)
    elif path.is_file():
        declared = path.read_text("ascii", "replace").split()
        if missing := [name for name in (*ENTITIES, *_NAMES.values()) if name not in declared]:
            cause = f"{path} was left as it is, and brat will miss {', '.join(missing)} in it."
            warnings.warn(f"{cause} Add them, or write to another folder.", stacklevel=3)


def _format(chunk: Chunk, number: int, sentences: list[str], starts: Span) -> Iterator[str]:
    if chunk.type not in TYPES:
        raise unknown_name("type", chunk.type, TYPES)
    for side, (start, end) in enumerate((chunk.premise, chunk.hypothesis)):
        if not 0 <= start < end <= len(sentences[side]):
            raise InputError(f"The span {start, end} is not within {sentences[side]!r:.60}.")
        offsets = f"{starts[side] + start} {starts[side] + end}"
        text = sentences[side][start:end]
        yield f"T{2 * number - 1 + side}\t{ENTITIES[side]} {offsets}\t{text}\n"
    yield f"R{number}\t{_NAMES[chunk.type]} Arg1:T{2 * number - 1} Arg2:T{2 * number}\n"
    if chunk.rule:
        yield f"#{number}\tAnnotatorNotes R{number}\trule: {_BREAKS.sub(' ', chunk.rule)}\n"
