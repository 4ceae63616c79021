"""Tags that agree with the tree: UPOS as the UD validator wants it, and Penn Chinese XPOS."""

import re

from .nodes import Node, Nodes, vocabulary
from .particles import is_clause

_FUNCTION_WORDS = (
    "case",
    "case:loc",
    "mark",
    "mark:rel",
    "mark:adv",
    "cc",
    "aux",
    "aux:pass",
    "cop",
)
_TIME_WORDS = vocabulary(
    "今天 明天 昨天 前天 后天 今日 昨日 今晚 昨晚 今年 明年 去年 同年 当年 翌年 次年 每年 每天 "
    "当天 现在 目前 当前 当时 那时 这时 此时 如今 现时 现今 后来 最近 最后 刚才 以前 以后 之前 "
    "之后 过去 未来 将来 今后 此前 此后 早上 上午 中午 下午 晚上 傍晚 凌晨 清晨 白天 周末 春天 "
    "夏天 秋天 冬天 近年"
)
# A year, month or day, or a day of the week.
_DATE = re.compile("[0-9〇○零一二三四五六七八九十廿]+[年月日]|(?:星期|周|礼拜)[一二三四五六日天]")
_BY_UPOS = {
    "ADV": "AD",
    "CCONJ": "CC",
    "DET": "DT",
    "INTJ": "IJ",
    "NUM": "CD",
    "PRON": "PN",
    "PROPN": "NR",
    "PUNCT": "PU",
    "SYM": "PU",
    "X": "FW",
}
_PARTICLES = {"mark:rel": "DEC", "mark:adv": "DEV", "compound:ext": "DER", "case": "DEG"}
# For each relation, the tags that it allows. A word with another takes the first.
_ALLOWED = {
    "advmod": ("ADV", "ADJ", "CCONJ", "PART"),
    "aux": ("AUX",),
    "aux:pass": ("AUX",),
    "case": ("ADP", "PART"),
    "case:loc": ("ADP",),
    "cc": ("CCONJ",),
    "cop": ("AUX",),
    "det": ("DET",),
    "mark": ("SCONJ", "ADP", "PART"),
    "mark:rel": ("PART",),
    "nummod": ("NUM",),
}


def settle_function_words(nodes: Nodes) -> None:
    """A function word has a tag that fits its relation, and no dependents but its conjuncts."""
    for node in nodes:
        if node.relation == "punct" and node.upos != "PUNCT":
            node.relation = "dep"
        if node.relation == "det" and node.upos not in ("DET", "PRON"):
            node.relation = "compound"
        if node.relation.startswith("obl") and node.head is not None and not is_clause(node.head):
            node.relation = "nmod"
        allowed = _ALLOWED.get(node.relation, (node.upos,))
        if node.upos not in allowed:
            node.upos = allowed[0]
        if node.head is not None and node.relation in (*_FUNCTION_WORDS, "clf"):
            for child in list(node.children):
                if child.relation != "conj" and not (node.has("conj") and node < child):
                    child.attach(node.head)


def tag_penn(nodes: Nodes) -> None:
    """XPOS is the tag of the Penn Chinese Treebank that the word and its arc imply."""
    for before, node in zip([None, *nodes], nodes, strict=False):
        node.xpos = _BY_UPOS.get(node.upos) or _penn_tag(node, before)


def _penn_tag(node: Node, before: Node | None) -> str:
    follows_head = node.head is not None and node.head < node
    match node.upos:
        case "NOUN" if node.key in _TIME_WORDS or _DATE.fullmatch(node.key):
            return "NT"
        case "NOUN":
            is_counted = before in node.children and before and before.upos == "NUM"
            return "M" if node.relation == "clf" or is_counted else "NN"
        case "ADJ" if node.key.startswith("第"):
            return "OD"
        case "ADJ":
            return "JJ" if node.relation == "amod" and not node.has("mark:rel") else "VA"
        case "VERB" | "AUX" if node.relation == "cop" or node.key == "是":
            return "VC"
        case "VERB":
            return "VE" if node.key in ("有", "没有", "无") else "VV"
        case "AUX" if node.relation == "aux:pass":
            return "SB"
        case "AUX":
            return "AS" if follows_head and node.relation == "aux" else "VV"
        case "ADP" if follows_head:
            return "LC"
        case "ADP":
            return {"把": "BA", "将": "BA", "被": "LB"}.get(node.key, "P")
        case "SCONJ":
            return "MSP" if node.key in ("所", "以", "来", "去") else "CS"
        case "PART" if node.key in ("等", "等等"):
            return "ETC"
        case _:
            return _PARTICLES.get(node.relation, "SP")
