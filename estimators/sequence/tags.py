"""UPOS and XPOS are learned together, as pairs."""

from collections.abc import Sequence

import numpy as np

from ...data.sentence import Sentence

Layer = tuple[str, ...] | None


def tag_pairs(sentence: Sentence) -> list[tuple[str, str]]:
    blank = ("_",) * len(sentence)
    return list(zip(sentence.upos or blank, sentence.xpos or blank, strict=True))


def tag_layers(pairs: Sequence[Sequence[str]], labels: np.ndarray) -> list[Layer]:
    """The UPOS and the XPOS of each label. A layer that training lacked is None."""
    return [names_of(names, labels) for names in zip(*pairs, strict=True)]


def names_of(names: Sequence[str], labels: np.ndarray) -> Layer:
    return None if set(names) == {"_"} else tuple(np.array(names, object)[labels].tolist())
