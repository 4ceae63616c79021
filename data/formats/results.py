"""Read back whatever a command wrote, so that it can be scored."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..files import StrPath, iter_lines, line_error, source_name
from ..types.frame import Frame, Role
from ..types.sentence import Sentence
from ..types.tree import Tree
from .brackets import read_trees
from .brat import read_brat
from .conll import read_conllu
from .frames.files import read_frames
from .pairs import open_pairs, read_pairs
from .registry import FORMATS, input_format
from .text import iter_text

# How the first line of a file starts, comments aside.
_CONLL = re.compile(r"[0-9][0-9.-]*\t")
_BRACKETS = re.compile(r"\s*(\(\s*\(|\([A-Za-z]|<\w+[ >]|#[0-9]+:)")  # Penn, its SGML, or Sinica
_JSON_RESULT = re.compile(r'\{.*"(words|tree)":')
_ROLE_MARK = re.compile(r"[0-9]+:[SB]-")  # in column 9
_LAYERS = ("text", "words", "upos", "xpos", "heads", "relations")
# The columns in which `jufa n1n2` and `jufa entail` write their pairs and their answers.
_ANSWER_COLUMNS = (("n1", "n2", "relation"), ("premise", "hypothesis", "answer"))


class LabelledRow(NamedTuple):
    pair: tuple[str, str]
    label: str


def read_results(path: StrPath, encoding: str, is_gold: bool = False) -> list[Any]:
    """Sentences, trees, frames, labelled pairs or chunked pairs.

    The suffix says which, or else the first line does. A pipe holds CoNLL-U. Of a table that has
    both, the gold is the labels and the results are the answers.
    """
    format = input_format(path)
    if format == "brat":
        return read_brat(path, encoding=encoding)
    if format == "xlsx":
        return _read_labels(path, encoding, is_gold)
    if not Path(path).is_file():
        return read_conllu(path, encoding=encoding)
    lines = (line for _, line in iter_lines(path, encoding) if line.strip())
    first = next((line for line in lines if _BRACKETS.match(line) or line[0] != "#"), "")
    if format == "json" or (format == "propositions" and len(first.split()) == 4):
        return read_frames(path, encoding=encoding)
    if _JSON_RESULT.match(first):
        return _read_records(path, encoding)
    if format is not None and FORMATS[format].sheet:
        return _read_labels(path, encoding, is_gold)
    if _BRACKETS.match(first):
        return read_trees(path, encoding=encoding)
    if format in (None, "text") and not _CONLL.match(first):
        return [sentence for _, sentence in iter_text(path, "words", encoding=encoding)]
    sentences = read_conllu(path, encoding=encoding)
    if any(_ROLE_MARK.match(mark) for sentence in sentences for mark in sentence.deps or ()):
        return read_frames(path, encoding=encoding)
    return sentences


def _read_records(path: StrPath, encoding: str) -> list[Any]:
    """What `jsonl.py` writes."""
    results = []
    for number, line in iter_lines(path, encoding):
        try:
            results += _from_record(json.loads(line)) if line.strip() else []
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else f"not jufa's JSON ({error!r:.80})."
            raise line_error(path, number, cause) from None
    return results


def _from_record(record: dict[str, Any]) -> list[Sentence] | list[Tree] | list[Frame]:
    if "tree" in record:
        return [Tree.parse(record["tree"])]
    sentence = Sentence(**{name: record[name] for name in _LAYERS if name in record})
    sentence.require("words")
    if "frames" not in record:
        return [sentence]
    frames = record["frames"]
    roles = ([Role(r["start"], r["end"], r["name"]) for r in frame["roles"]] for frame in frames)
    return [
        Frame(sentence, f["target"], f["name"], own) for f, own in zip(frames, roles, strict=True)
    ]


def _read_labels(path: StrPath, encoding: str, is_gold: bool) -> list[LabelledRow]:
    sheet = open_pairs(path, None, encoding)
    header = {*sheet.header, *(cell for row in sheet.sample[:1] for cell in row.filled.values())}
    answers = next((names for names in _ANSWER_COLUMNS if header.issuperset(names)), ())
    has_gold = is_gold and header & {"gold", "label"}
    table = read_pairs(path, columns=() if has_gold else answers, encoding=encoding)
    if table.labels is None:
        raise InputError(f"{source_name(path)} has no column of labels.")
    return list(map(LabelledRow, table.pairs, table.labels, strict=True))
