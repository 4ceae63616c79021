"""Model-labelled roles in everyday sentences, written as `[她 A0]把[窗户 A1]【打开】了。`."""

import re
from pathlib import Path
from typing import NamedTuple

from ...data.files import iter_lines
from ...data.types.sentence import Span

_PIECE = re.compile(r"\[(?P<role>[^ ]+) (?P<name>[^]]+)\]|【(?P<target>[^】]+)】|(?P<rest>.)")


class Marked(NamedTuple):
    """A text with its target and its roles, as spans of characters."""

    text: str
    target: Span
    roles: dict[Span, str]


def load_roles() -> list[Marked]:
    """For training: A0 to A2, time, place, negation and modals."""
    return _read("roles")


def load_roles_check() -> list[Marked]:
    """100 plain, 把 and 被 sentences with their A0 and A1, never for training or tuning."""
    return _read("roles-check")


def _read(name: str) -> list[Marked]:
    path = Path(__file__).with_name(f"{name}.model-labelled.txt")
    return [_parse(line) for _, line in iter_lines(path)]


def _parse(line: str) -> Marked:
    text, target, roles = "", (0, 0), {}
    for piece in _PIECE.finditer(line):
        start = len(text)
        text += piece["role"] or piece["target"] or piece["rest"]
        if piece["role"]:
            roles[start, len(text)] = piece["name"]
        elif piece["target"]:
            target = start, len(text)
    return Marked(text, target, roles)
