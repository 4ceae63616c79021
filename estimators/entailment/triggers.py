"""Find the words of a sentence that act as operators."""

import re
from collections.abc import Iterator

from ...data.schemes.nodes import Node
from ...data.schemes.operators import NEGATIONS, NEITHER, OPERATORS, Operator, is_potential
from ...data.types.sentence import Span
from . import lexicon, senses
from .lexicon import among
from .view import View

SHARE = re.compile(r".*%|.*分之.*|[一两三四五六七八九]成|[一大]半|半数|大部分")
# An ordinal, a first of its kind, a place in a contest, or a superlative.
_RANK = re.compile(
    r"第[\d一二三四五六七八九十百]+.?|首[座届家例批部任架枚度条张支本款艘场名]"
    r"|[冠亚季]军|榜首|之[最首冠]|最[^近终后初].*"
)
_A_NOT_A = re.compile(r"(\w)\w?[不没]\1")  # 是不是, 喜欢不喜欢
_OTHERWISE = ("要不", "不然", "再不")
_QUANTIFIERS = {word for word, operator in OPERATORS.items() if operator.kind == "quantifier"}
# Operators that are none before these words: 可是, 少数民族.
_HARMLESS_BEFORE = {
    "可": "是 见 知",
    "什么": "的 都 也",
    "谁": "都 也",
    "少数": "民族 族裔",
    "更": "是",
    "想": "着 了 起 到",
}


def triggers(view: View) -> Iterator[tuple[Span, Operator]]:
    """The longest runs of whole words that are operators. Titles and set phrases hold none."""
    skips = {start: end for start, end in view.brackets if view.form(start) == "《"}
    skips.update(span for span in view.clauses if lexicon.is_filler(view.form(*span)))
    start = 0
    while (start := skips.get(start, start)) < len(view):
        for end in range(min(start + 3, len(view)), start, -1):
            operator = _operator(view, start, end)
            if operator and not is_in_adverb(view, start):
                yield (start, end), operator
                start = end - 1
                break
        start += 1


def is_in_adverb(view: View, index: int) -> bool:
    """Whether a word is only the first half of an adverb: 不 in 不小心."""
    if index + 1 == len(view) or view.words[index + 1].relation not in ("advmod", "advcl"):
        return False
    return lexicon.adverb(view.form(index, index + 2)) == "manner"


def _operator(view: View, start: int, end: int) -> Operator | None:
    """An operator of the table, or one by its place or its parts."""
    word, text = view.words[start], view.form(start, end)
    if kind := _placed_kind(view, start, end, text):
        return Operator(kind, NEITHER)
    if operator := OPERATORS.get(text):
        is_word = end == start + 1 or text == "除了"
        is_said = text == "的话" and view.words[end - 1].relation == "obj"  # "words"
        return None if is_said or (is_word and _is_homonym(view, word, operator.kind)) else operator
    if _A_NOT_A.fullmatch(text):
        return Operator("question", NEITHER)
    kind = _built_kind(word) if end == start + 1 else None
    return Operator(kind, NEITHER) if kind else None


def _placed_kind(view: View, start: int, end: int, text: str) -> str | None:
    """The kind of operator that a word is because of those around it."""
    match text:
        case "只有" if "才" not in view.letters:
            return "quantifier"
        case "最多" | "最少" | "最初" | "最后" if view.form(end) == "的":
            return "comparison"
        case "最近" if not {"距", "离"}.isdisjoint(view.form(0, start)):
            return "comparison"
        case "就" if end < len(view) and view.words[end].relation == "nsubj":  # 就他来了
            return "quantifier" if view.words[start].relation == "advmod" else None
        case "所谓" if start == view.clause(start)[0] and "是" in view.form(end, len(view)):
            return "definition"
        case "加上" | "算上" | "连同" if start == view.clause(start)[0]:  # a sum follows
            later = view.words[view.clause(start)[1] : view.sentence(start)[1]]
            return "exception" if any(word.upos == "NUM" for word in later) else None
        case "就是" | "便是":  # 不是A，就是B
            earlier = view.form(0, start)
            is_second = earlier.endswith(",") and "不是" in earlier
            return "disjunction" if is_second or earlier.endswith(_OTHERWISE) else None
    return None


def _built_kind(word: Node) -> str | None:
    """The kind of operator that a word outside the table may be, by its parts."""
    text = word.form
    if word.upos == "SCONJ" and text[0] in "如若倘一":  # 如有, 若非, 一见
        return "condition"
    if text == "零" and word.relation != "nummod":
        return "negation"
    if text[0] == "每" and word.relation == "obl:tmod":  # 每周
        return "determiner"
    if SHARE.fullmatch(text):
        return "quantifier"
    if _RANK.fullmatch(text):
        return "comparison"
    is_known = word.upos in ("PROPN", "NOUN") or senses.of(text) or lexicon.adverb(text) == "manner"
    is_negative = not is_known and (text[0] in "不没未" or text[:2] in _QUANTIFIERS)
    return "negation" if is_negative or is_potential(word) else None


def _is_homonym(view: View, word: Node, kind: str) -> bool:
    """Whether the tree shows another use: 只 as a classifier, 计划 as a noun, 将 as 把."""
    index = view.index[word]
    start, end = view.clause(index)
    is_noun = word.upos == "NOUN" and kind in ("attitude", "modal", "condition")
    is_joined = view.form(index + 1) in among(_HARMLESS_BEFORE.get(word.key, ""))
    if is_noun or is_joined or word.relation == "clf":
        return True
    match word.key:
        case "一定" | "主要":
            return word.relation == "amod"
        case "可以":  # "all right"
            return word.upos == "ADJ"
        case "更":  # "moreover"
            return word.head is not None and "event" in lexicon.verb(word.head.key)
        case "以下":  # "the following"
            return index == start or word.upos == "DET"
        case "以内":  # a deadline
            return lexicon.noun(view.form(index - 1)) == "time" or view.form(index - 1) in "日天"
        case "如":  # "such as"
            rest = view.words[index + 1 : end]
            is_list = end == view.clauses[-1][1] or any(other.key in "、等" for other in rest)
            return is_list and start > 0 and not any(w.upos in ("VERB", "ADJ") for w in rest)
        case "除了" | "除":  # "besides"
            keys = {other.key for other in view.words[index : view.clause(end)[1] + 1]}
            return bool(keys & among("还 还有 也 又")) and not keys & (
                NEGATIONS | {"都", "均", "?"}
            )
        case "指":
            return not word.has("obj", "ccomp", "mark:rel")
        case "请":
            return word in view.predicates and view.predicates[word].subject is not None
        case "说" | "准备":
            return word.has("obj", "obl:patient", "mark:rel") and not word.has("ccomp")
        case "什么":  # "any"
            return word.relation == "det" and view.form(index - 1) in ("没", "没有")
        case "任何":  # 不认识任何人
            return any(other.key in NEGATIONS for other in view.words[start:index])
    if kind == "purpose":
        return word.relation != "mark"
    return kind == "modal" and word.relation in ("case", "det")
