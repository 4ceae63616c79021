"""UPOS and XPOS are learned together, as pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ...data.text.folding import fold
from ...data.types.sentence import Sentence, unchecked

_COMMON_WORDS = 5_000

Layer = tuple[str, ...] | None


def tag_pairs(sentence: Sentence) -> list[tuple[str, str]]:
    blank = ("_",) * len(sentence)
    return list(zip(sentence.upos or blank, sentence.xpos or blank, strict=True))


def relation_names(sentence: Sentence) -> Sequence[str]:
    """Each word's relation, which is `_` in an unlabelled tree."""
    return sentence.relations or ("_",) * len(sentence)


def tag_names(pairs: Sequence[Sequence[str]]) -> list[str]:
    return ["/".join(tag for tag in pair if tag != "_") for pair in pairs]


def tag_layers(pairs: Sequence[Sequence[str]], labels: np.ndarray) -> list[Layer]:
    """The UPOS and the XPOS of each label. A layer that training lacked is None."""
    return [names_of(names, labels) for names in zip(*pairs, strict=True)]


def names_of(names: Sequence[str], labels: np.ndarray) -> Layer:
    return None if set(names) == {"_"} else tuple(np.array(names, object)[labels].tolist())


def usual_xpos(gold: Sequence[Sentence]) -> dict[str, str]:
    """The commonest XPOS of each UPOS, and of each common "UPOS word" that departs from it."""
    seen = Counter(
        row
        for s in gold
        if s.upos and s.xpos
        for row in zip(s.upos, s.xpos, s.require("words"), strict=True)
    )
    by_tag = Counter()
    for (upos, xpos, _), count in seen.items():
        by_tag[upos, xpos] += count
    usual = dict(reversed([pair for pair, _ in by_tag.most_common()]))
    common = reversed(seen.most_common(_COMMON_WORDS))
    best = {(upos, fold(word)): xpos for (upos, xpos, word), _ in common}
    return usual | {f"{upos} {word}": x for (upos, word), x in best.items() if x != usual[upos]}


def with_xpos(sentences: Sequence[Sentence], usual: Mapping[str, str]) -> list[Sentence]:
    """The sentences, with a guess at the XPOS of those that have only UPOS."""

    def guess(sentence: Sentence) -> Sentence:
        words = fold("\t".join(sentence.require("words"))).split("\t")
        pairs = zip(sentence.require("upos"), words, strict=False)
        xpos = tuple(usual.get(f"{upos} {word}") or usual.get(upos, "_") for upos, word in pairs)
        return unchecked(sentence, xpos=xpos)

    return [guess(s) if usual and s.xpos is None and s.upos else s for s in sentences]
