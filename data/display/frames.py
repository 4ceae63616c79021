"""A sentence's frames as `jufa roles` prints them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from ..formats.frames.columns import format_columns
from ..types.frame import Frame
from ..types.sentence import Sentence
from .outline import printable

# What PropBank's labels mostly mean.
_GLOSSES = {
    "A0": "agent",
    "A1": "patient",
    "A2": "goal",
    "AM-TMP": "time",
    "AM-LOC": "place",
    "AM-NEG": "negation",
    "AM-MOD": "modal",
    "AM-MNR": "manner",
    "AM-ADV": "adverbial",
    "AM-DIS": "connective",
    "AM-CAU": "cause",
    "AM-PRP": "purpose",
}
_COPULA_GLOSSES = _GLOSSES | {"A1": "theme", "A2": "attribute"}


def format_roles(form: str, sentence: Sentence, frames: Sequence[Frame], line: int) -> str:
    """`form` is table, jsonl or conllu, and `line` is the sentence's source line."""
    if form == "conllu":
        return "".join(format_columns(frame, line=line) for frame in frames)
    if form == "jsonl":
        record = {"line": line, "text": sentence.surface, "words": sentence.words}
        return (
            json.dumps(record | {"frames": list(map(_record, frames))}, ensure_ascii=False) + "\n"
        )
    rows = [row for frame in frames for row in _rows(frame)] or ["  (no roles found)"]
    return "\n".join(map(printable, [sentence.surface, *rows])) + "\n\n"


def _record(frame: Frame) -> dict[str, Any]:
    roles = [
        vars(role) | {"confidence": round(role.confidence or 0, 4), "text": frame.text_of(role)}
        for role in frame.roles or ()
    ]
    return {"target": frame.target, "word": frame.word, "name": frame.name, "roles": roles}


def _rows(frame: Frame) -> Iterator[str]:
    yield f"  {frame.word}" + (f" ({frame.name})" if frame.name else "")
    roles = frame.roles or ()
    is_copula = "是" in frame.word or (frame.sentence.upos or ())[frame.target] == "AUX"
    glosses = _COPULA_GLOSSES if is_copula else _GLOSSES
    labels = [f"{role.name} {glosses.get(role.name, '')}".strip() for role in roles]
    width = max(map(cell_len, labels), default=0)
    for role, label in zip(roles, labels, strict=True):
        padding = " " * (width - cell_len(label))
        yield f"    {label}{padding}  {role.confidence:.2f}  {frame.text_of(role)}"
