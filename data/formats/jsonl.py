"""JSON Lines: one object for each sentence, with `line` for its source line."""

import json
from collections.abc import Sequence

from ..types.frame import Frame
from ..types.sentence import Sentence
from ..types.tree import Tree

_LAYERS = ("text", "words", "offsets", "upos", "xpos", "lemmas", "feats", "heads", "relations")


def format_sentence(sentence: Sentence, number: int, line: int) -> str:
    """The known layers, under the names that `Sentence` has for them."""
    layers = {name: layer for name in _LAYERS if (layer := getattr(sentence, name)) is not None}
    return _format_record(line=line, **layers)


def format_tree(tree: Tree, line: int) -> str:
    return _format_record(line=line, tree=str(tree))


def format_frames(sentence: Sentence, frames: Sequence[Frame], line: int) -> str:
    records = list(map(_frame_record, frames))
    return _format_record(line=line, text=sentence.surface, words=sentence.words, frames=records)


def _frame_record(frame: Frame) -> dict[str, object]:
    roles = [
        vars(role) | {"confidence": round(role.confidence or 0, 4), "text": frame.text_of(role)}
        for role in frame.known_roles
    ]
    return {"target": frame.target, "word": frame.word, "name": frame.name, "roles": roles}


def _format_record(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"
