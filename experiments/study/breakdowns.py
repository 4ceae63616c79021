"""The classes that errors are counted by, for words, for roles and for labels."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...data.types.frame import Frame, Role
from ...data.types.sentence import Sentence
from ...estimators.metrics.dependency import IS_RIGHT, align, can_compare
from ...estimators.metrics.labels import is_label, read_labels

_LAYERS = ("relations", "heads", "upos", "xpos", "words")  # the deepest first
# The layer that each way to class a word reads.
_OF_WORDS = {
    "relation": "relations",
    "arc_length": "heads",
    "upos": "upos",
    "sentence_length": "words",
    "unknown_words": "words",
}
_OF_ROLES = ("role", "role_length", "frame", "sentence_length", "unknown_words")
BREAKDOWNS = tuple(dict.fromkeys([*_OF_WORDS, *_OF_ROLES, "label"]))
CONFUSABLE = ("relation", "upos", "role", "frame", "label")

# The classes that have an order. A class of lengths ends at its number in `_LONGEST`.
ORDERS = {
    "arc_length": ("root", "1", "2", "3-6", "7+"),
    "role_length": ("1", "2-3", "4-6", "7+"),
    "sentence_length": ("1-10", "11-20", "21-30", "31-40", "41+"),
    "unknown_words": ("known", "unknown"),
}
_LONGEST = {
    "arc_length": (0, 1, 2, 6),
    "role_length": (1, 3, 6),
    "sentence_length": (10, 20, 30, 40),
}


class Item(NamedTuple):
    """A word, a role or a label of one side."""

    side: str  # "gold" or "predicted"
    kind: Hashable
    right: bool


def breakdowns_for(gold: Sequence[Any], predicted: Sequence[Any]) -> list[str]:
    """What `by` may be for these samples."""
    samples = [*gold, *predicted]
    if all(map(is_label, samples)):
        return ["label"]
    if all(isinstance(sample, Frame) for sample in samples):
        return [by for by in _OF_ROLES if by != "frame" or any(frame.name for frame in gold)]
    if not all(isinstance(sample, Sentence) for sample in samples):
        return []
    layers = _shared_layers(gold, predicted)
    return [by for by, layer in _OF_WORDS.items() if layer in layers]


def iter_items(
    gold: list[Any], predicted: list[Any], by: str, known: Collection[str]
) -> Iterator[Item]:
    if by == "label":
        return _labels(gold, predicted)
    return (_roles if isinstance(gold[0], Frame) else _words)(gold, predicted, by, known)


def iter_answers(gold: list[Any], predicted: list[Any], by: str) -> Iterable[tuple[Any, Any]]:
    """The gold and the predicted class of each label, and of each span that both sides have."""
    if by == "label":
        return zip(*read_labels(gold, predicted), strict=True)
    pairs = zip(gold, predicted, strict=True)
    if by == "frame":
        return ((wanted.name, found.name) for wanted, found in pairs if wanted.name)
    if by == "role":
        return (
            (one.name, other.name)
            for wanted, found in pairs
            for one in wanted.known_roles
            for other in found.known_roles
            if (one.start, one.end) == (other.start, other.end)
        )
    return (
        (_classify(pair.gold, word, by), _classify(pair.predicted, match, by))
        for pair in map(align, gold, predicted, strict=True)
        for word, match in pair.matches.items()
        if _classify(pair.gold, word, by) != "_"
    )


def length_class(by: str, length: int) -> str:
    return ORDERS[by][bisect_left(_LONGEST[by], length)]


def known_class(is_known: bool) -> str:
    return "known" if is_known else "unknown"


def _shared_layers(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> list[str]:
    """The layers that some gold and all predictions have, the deepest first."""
    return [layer for layer in _LAYERS if can_compare(gold, predicted, layer)]


def _labels(gold: list[Hashable], predicted: list[Hashable]) -> Iterator[Item]:
    for wanted, found in zip(*read_labels(gold, predicted), strict=True):
        yield Item("gold", wanted, bool(wanted == found))
        yield Item("predicted", found, bool(wanted == found))


def _roles(
    gold: list[Frame], predicted: list[Frame], by: str, known: Collection[str]
) -> Iterator[Item]:
    """A role is right if its span and its name are. Its frame is the gold's."""
    for wanted, found in zip(gold, predicted, strict=True):
        for side, frame, other in ("gold", wanted, found), ("predicted", found, wanted):
            for role in frame.known_roles:
                yield Item(side, _classify_role(wanted, role, by, known), role in other.known_roles)


def _classify_role(frame: Frame, role: Role, by: str, known: Collection[str]) -> str:
    if by == "unknown_words":
        return known_class(frame.word in known)
    if by == "sentence_length":
        return length_class(by, len(frame.sentence))
    if by == "role_length":
        return length_class(by, role.end - role.start)
    return role.name if by == "role" else frame.name or "_"


def _words(
    gold: list[Sentence], predicted: list[Sentence], by: str, known: Collection[str]
) -> Iterator[Item]:
    layer = _shared_layers(gold, predicted)[0]
    is_right = IS_RIGHT[layer]
    for pair in map(align, gold, predicted, strict=True):
        wanted, found = pair.scored(layer)
        hits = {w: pair.matches[w] for w in wanted if w in pair.matches and is_right(pair, w)}
        sides = (
            ("gold", pair.gold, wanted, hits),
            ("predicted", pair.predicted, found, set(hits.values())),
        )
        length = length_class("sentence_length", len(pair.gold))
        for side, sentence, words, right in sides:
            for word in words:
                kind = length if by == "sentence_length" else _classify(sentence, word, by, known)
                yield Item(side, kind, word in right)


def _classify(sentence: Sentence, word: int, by: str, known: Collection[str] = ()) -> str:
    if by == "unknown_words":
        return known_class(sentence.require("words")[word] in known)
    if by == "arc_length":
        head = sentence.heads[word] if sentence.heads else None
        return length_class(by, abs(head - word - 1) if head else 0)
    if by == "upos":
        return sentence.upos[word] if sentence.upos else "_"
    return sentence.relations[word].partition(":")[0] if sentence.relations else "_"
