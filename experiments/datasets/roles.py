"""Model-labelled roles in everyday sentences, written as `[她 A0]把[窗户 A1]【打开】了。`."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from ...data.files import iter_lines
from ...data.types.frame import Frame, Role
from ...data.types.sentence import Sentence, Span
from ...estimators.storage.persistence import shared_analyzer

_PIECE = re.compile(r"\[(?P<role>[^ ]+) (?P<name>[^]]+)\]|【(?P<target>[^】]+)】|(?P<rest>.)")


class Marked(NamedTuple):
    """A text with its target and its roles, as spans of characters."""

    text: str
    target: Span
    roles: dict[Span, str]


def load_roles() -> list[Marked]:
    """For training: A0 to A2, time, place, negation and modals, with a line for each predicate."""
    return _read("roles")


def load_roles_check() -> list[Marked]:
    """100 plain, 把 and 被 sentences with their A0 and A1, never for training or tuning."""
    return _read("roles-check")


def marked_frames(marked: Sequence[Marked]) -> list[Frame]:
    """The samples as frames, over the default analyzer's words. Those of one text share them."""
    by_text: dict[str, list[Marked]] = {}
    for sample in marked:
        by_text.setdefault(sample.text, []).append(sample)
    segmented = shared_analyzer("ud")[0].predict(list(by_text))
    return [
        frame for own in map(_as_frames, by_text.values(), segmented, strict=True) for frame in own
    ]


def _as_frames(marked: list[Marked], segmented: Sentence) -> Iterator[Frame]:
    """On the segmenter's words, cut again at the edges of the roles and before the targets."""
    text = marked[0].text
    spans = [*segmented.require("offsets"), *(span for sample in marked for span in sample.roles)]
    cuts = sorted({*(sample.target[0] for sample in marked), *chain.from_iterable(spans)})
    sentence = Sentence(text, [text[start:end] for start, end in pairwise(cuts)])
    for sample in marked:
        roles = [Role(cuts.index(a), cuts.index(b), name) for (a, b), name in sample.roles.items()]
        yield Frame(sentence, cuts.index(sample.target[0]), None, roles)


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
