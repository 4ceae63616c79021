"""Words that may stand for each other: those on one `=` line of Cilin, never a `#` line."""

from collections.abc import Iterator
from functools import lru_cache

from ...data.resources.cilin import SYNONYMS
from ...data.schemes.nodes import Node
from ...data.types.chunk import MODIFIER
from . import lexicon, senses
from .edit import Edit
from .trees import letters
from .view import View

LEVELS = ("none", "forms", "all")

_LONGEST = 4  # characters in a synonym
_AFFIXES = frozenset("子人士性头小年")


def replacements(premise: View, hypothesis: str, level: str) -> Iterator[Edit]:
    """An edit for each word of the premise that has a synonym in the hypothesis."""
    for start in range(len(premise) if level != "none" else 0):
        for end in range(start + 1, min(start + 2, len(premise)) + 1):
            if any(word.upos not in ("NOUN", "VERB", "ADJ") for word in premise.words[start:end]):
                continue
            for other in _synonyms(premise.form(start, end), level):
                if other in hypothesis and not is_gone(premise.words[start]):
                    is_wider = other in premise.form(start, end)  # 喝酒 as 喝
                    span = start, end
                    yield Edit(MODIFIER, span, span, instead=other, reversible=not is_wider)


def is_gone(verb: Node) -> bool:
    """Whether 走 or 跑 may tell of leaving or of an errand, and not of a gait: 他走了, 跑业务."""
    aspects = (word.has_word(lexicon.among("了")) for word in (verb, *verb.ancestors()))
    return senses.may_mean(verb.key, "Fb01") and (verb.has("obj") or any(aspects))


def could_supply(premise: str, hypothesis: str, place: int, level: str) -> bool:
    """Whether any word that covers a letter of the hypothesis has a synonym in the premise."""
    words = (
        hypothesis[start:end]
        for start in range(max(place - _LONGEST + 1, 0), place + 1)
        for end in range(place + 1, start + _LONGEST + 1)
    )
    return level != "none" and any(
        word in _synonyms(other, level)
        for word in filter(senses.of, words)
        for other in filter(premise.__contains__, _synonyms(word, "all"))
    )


@lru_cache(maxsize=2**16)
def _synonyms(word: str, level: str) -> tuple[str, ...]:
    found = []
    for code in senses.of(word):
        if code.endswith(SYNONYMS) and code[0] < "K":  # not as function words, where 好 is 坏
            line = letters(" ".join(senses.cilin().lines[code])).split()
            found += [
                other for other in line if level == "all" or _is_form(word, other, line, code)
            ]
    return tuple(
        other for other in dict.fromkeys(found) if other != word and len(other) <= _LONGEST
    )


def _is_form(word: str, other: str, line: list[str], code: str) -> bool:
    """Whether two synonyms share a root, and differ by an affix (女子, 女士) or a synonym (玩耍).

    Every line of Cilin is loose somewhere: 女人 stands with 女儿, and 酒吧 with 酒店.
    """
    if code.startswith("Fb") and line[0] in word and line[0] in other:  # a gait: 奔跑, 跑步
        return True
    if word in other and other[-1] in "给过到出入开":  # 借 is not 借给
        return False
    if other[0] != word[0] and other[0] in "双两众群":  # 手 is not 双手
        return False
    if other == word[1:] and word[0] in lexicon.PRIVATIVES:  # 类风湿
        return False
    if other in word or (word in other and {word, other} <= set(line[:3])):  # 街道, 街; 读, 阅读
        return other not in _AFFIXES | lexicon.DESCRIPTIONS
    is_core = code[0] in "FHI" and {word, other} <= set(line[:3])  # the first verbs: 表演, 演出
    if is_core and len(word) == len(other) == 2 and set(word) & set(other):
        return True
    added, lost = set(other) - set(word), set(word) - set(other)
    shares_root = bool(set(word) & set(other) - _AFFIXES)
    narrows = ("小" in added and "子" not in lost) or ("人" in lost and added & set("头翁汉"))
    if len(word) == 1 and word not in line[:2]:  # one of many senses: 跑 is not 逃跑
        narrows = narrows or other[0] != word
    return shares_root and not narrows and added | lost <= _AFFIXES.union(line)
