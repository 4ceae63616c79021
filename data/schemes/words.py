"""GSD's words to those of the Penn Chinese Treebank. Each rule edits a tree in place."""

import re

from ..resources.wordlists import jieba_entries
from ..text.folding import fold
from ..text.numbers import COMPOUND_NUMBER
from .nodes import Node, Nodes, vocabulary

_NAME_DOTS = vocabulary("·")
_PLACE_SUFFIXES = vocabulary("省 市 县 区 州 郡 镇 乡 村 国 洲 山 河 江 湖 海 洋 岛 湾 港 路 街 寺")
_BOUND_PREFIXES = vocabulary("非 超 半 亚 准 次 不 阿")
_STEM_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "PART", "NUM", "X", "PRON"})
_SET_ADVERBS = vocabulary("因此 为什么 为甚么 为何 至今 从此 不再 进一步 实际上 基本上 事实上")
_SET_PHRASES = _SET_ADVERBS | vocabulary("之一 随着 有着 沿着 意味着 美元 日元 港元 大多数 是否")
_FUSING_COMPLEMENTS = vocabulary(
    "于 为 自 至 以 到 成 出 入 完 掉 见 住 起 上 下 进 回 开 走 来 去 有 予"
)
_WEEKS = vocabulary("星期 礼拜 周")
_WEEKDAYS = vocabulary("一 二 三 四 五 六 日 天")
_COPULAS = vocabulary("是 为")
_BEFORE_COPULA = vocabulary("不 也 就 都 亦 则 又 却 正 才 更 只 便 且 而 还")
_DEGREE_ADVERBS = vocabulary("很 最 较 更 太 颇 极")
_NOT_DEGREES = vocabulary(
    "很多 最后 最终 最初 最近 最佳 最为 更加 更为 更新 较为 太平 颇为 极为 极其 极端 极度 极力"
)
_NEGATED = vocabulary(
    "不会 不能 不想 不应 不愿 不需 不肯 不敢 不该 没能 不好 不多 不远 不大 不高 不到 不知 不受 不爱"
)
_DETERMINED = re.compile("该.|[每某][个位种次条项座枚片组所]")
_YEAR = re.compile("[0-9]{3,4}|[〇○零一二三四五六七八九]{4}")
_DAY = re.compile("[0-9]{1,2}|[一二三四五六七八九十廿]{1,3}")


def join_numbers(nodes: Nodes) -> None:
    """2024-03-15, 10:30 and 一点七五 are one word each."""
    source = nodes.source
    text = source.surface if source.offsets else "".join(source.require("words"))
    for match in COMPOUND_NUMBER.finditer(fold(text)):
        parts = [node for node in nodes if node.start < match.end() and match.start() < node.end]
        if len(parts) > 1:
            word = nodes.join_all(parts)
            word.upos = word.upos if word.upos in ("NOUN", "PROPN", "X") else "NUM"


def join_names(nodes: Nodes) -> None:
    """李/明 and 马克/·/吐温 are one word each."""
    for left, right in nodes.touching():
        if right.relation != "flat:name" or right.key.isascii():
            continue
        first = nodes.before(left)
        if left.key in _NAME_DOTS and first is right.head and first and first.end == left.start:
            left = nodes.join(first, left, first)
        if left is right.head:
            nodes.join(left, right, left).upos = "PROPN"


def join_suffixes(nodes: Nodes) -> None:
    """图书/馆, 现代/化 and 孩子/们 are one word each."""
    for stem, suffix in nodes.touching():
        is_bound = stem.relation == "compound" and stem.head is suffix and len(suffix.key) == 1
        is_stem = stem.upos in _STEM_TAGS and stem.relation not in ("case", "punct")
        if is_stem and suffix in stem.ancestors() and (is_bound or _is_suffix(suffix)):
            is_place = stem.upos == "PROPN" and suffix.key in _PLACE_SUFFIXES
            word = nodes.join(stem, suffix, suffix)
            word.upos = "PROPN" if is_place else _free_tag(word)
            word.xpos = "NN"
    for node in nodes:
        if _is_suffix(node):
            node.upos = _free_tag(node)


def _is_suffix(node: Node) -> bool:
    return node.xpos.startswith("SF") or (node.upos == "PART" and node.has("compound"))


def _is_prefix(node: Node) -> bool:
    is_before = node.head is not None and node < node.head and node.key not in "的之"
    return node.xpos.startswith("PF") or (
        is_before and (node.upos, node.relation) == ("PART", "case")
    )


def _free_tag(suffix: Node) -> str:
    if suffix.upos != "PART":
        return suffix.upos
    return {"SFV": "VERB", "SFA": "ADJ"}.get(suffix.xpos, "NOUN")


def join_prefixes(nodes: Nodes) -> None:
    """小/行星 is one word. Where no dictionary has the whole, as in 新/政府, it is an adjective."""
    for prefix, stem in nodes.touching():
        if _is_prefix(prefix) and prefix.head is stem and prefix.key != "副":
            is_nickname = stem.upos == "PROPN" and len(stem.key) == 1
            is_listed = prefix.key + stem.key in jieba_entries()
            if prefix.key in _BOUND_PREFIXES or is_nickname or is_listed:
                nodes.join(prefix, stem, stem)
    for node in nodes:
        if _is_prefix(node):
            node.retag("ADJ", "amod")


def join_bound_stems(nodes: Nodes) -> None:
    """北/美, 双/方 and 民族/主义 are one word each: a dictionary has them, and a part is bound."""
    for left, right in nodes.touching():
        if left.key in _WEEKS and right.key in _WEEKDAYS and left in (right.head, *right.children):
            nodes.join_all([left, right]).upos = "NOUN"
        elif left.head is right and _is_bound(left, right):
            nodes.join(left, right, right)


def _is_bound(modifier: Node, noun: Node) -> bool:
    if noun.upos not in ("NOUN", "PROPN") or {modifier.xpos, noun.xpos} & {"NNB", "M"}:
        return False
    is_modifier = modifier.relation in ("nmod", "compound", "amod") and not modifier.has("case")
    if noun.key == "主义":
        return is_modifier
    is_short = len(modifier.key) == 1 and modifier.upos == "NOUN" and not modifier.children
    is_number = modifier.relation == "nummod" and modifier.key in ("双", "单", "两", "半")
    return (is_number or (is_modifier and is_short)) and modifier.key + noun.key in jieba_entries()


def join_set_phrases(nodes: Nodes) -> None:
    """因/此, 为/什么, 之/一 and 随/着 are one word each."""
    for first in list(nodes):
        place = nodes.place(first)
        for parts in (nodes[place : place + 3], nodes[place : place + 2]):
            key = "".join(part.key for part in parts)
            if key not in _SET_PHRASES or parts[-1].end - parts[0].start != len(key):
                continue
            tops = [part for part in parts if part.head not in parts]
            if len(parts) > 1 and (len(tops) == 1 or key in ("之一", "不再")):
                word = nodes.join_all(parts)
                if key in _SET_ADVERBS and word.relation in ("obl", "advcl", "advmod"):
                    word.retag("ADV", "advmod")
                elif key == "之一":
                    word.upos = "NOUN"
                break


def join_complements(nodes: Nodes) -> None:
    """A verb and a complement of one syllable each are one word: 位/于, 成/为, 看/到."""
    for verb, complement in nodes.touching():
        is_marker = complement.relation == "mark" and complement.key in _FUSING_COMPLEMENTS
        is_complement = is_marker or complement.relation in ("compound:vv", "compound:dir")
        if is_complement and complement.head is verb and len(verb.key + complement.key) == 2:
            nodes.join(verb, complement, verb)


def join_dates(nodes: Nodes) -> None:
    """1998年, 12月 and 5日 are one word each, and the first heads the others as `flat`."""
    previous = None
    for number, unit in nodes.touching():
        if number.head is not unit and unit.head is not number:
            continue
        follows_date = previous is not None and nodes.before(number) is previous
        if unit.key == "年":
            after = nodes[nodes.place(unit) + 2 :][:1]
            is_date = _YEAR.fullmatch(number.key) or (after and after[0].key == "月")
        elif unit.key in ("日", "号"):
            is_day = unit.key == "日" and number.key.isdigit() and unit.relation != "obj"
            is_date = _DAY.fullmatch(number.key) and (follows_date or is_day)
        else:
            is_date = unit.key == "月" and _DAY.fullmatch(number.key)
        if is_date:
            previous = nodes.join(number, unit, unit)
            previous.xpos = "NT"
            previous.relation = previous.relation.replace("nummod", "nmod")
    for left, right in reversed(list(nodes.touching())):
        if left.xpos == right.xpos == "NT" and right in left.ancestors():
            left.replace(right, "flat")
            right.give_children(left)


def split_adverbs(nodes: Nodes) -> None:
    """不是, 就是, 不能 and 很大 are two words each."""
    for node in list(nodes):
        if len(node.key) == 2 and (node.key in _NEGATED or _is_copula(node) or _is_degree(node)):
            adverb = nodes.split(node)
            adverb.retag("ADV", "advmod")
            if node.relation in ("cop", "aux", "mark"):
                adverb.attach(node.head)
            if node.relation == "mark":
                node.retag("AUX", "cop")
            elif node.upos == "ADV":
                node.upos = "ADJ" if adverb.key in _DEGREE_ADVERBS else node.upos


def _is_copula(node: Node) -> bool:
    is_adverb = node.upos in ("ADV", "CCONJ") or (node.key == "还是" and node.relation == "mark")
    return node.key[0] in _BEFORE_COPULA and node.key[1] in _COPULAS and not is_adverb


def _is_degree(node: Node) -> bool:
    if node.key[0] not in _DEGREE_ADVERBS or node.key in _NOT_DEGREES:
        return False
    if node.key[0] == "最" and node.relation in ("amod", "compound", "nmod", "advmod"):
        return node.has("mark:rel", "case")  # 最高法院 and 最好别去 have one word
    return node.upos in ("ADJ", "ADV")


def split_determiners(nodes: Nodes) -> None:
    """该国 and 每个 are two words each."""
    for node in list(nodes):
        if _DETERMINED.fullmatch(node.key) and node.upos in ("DET", "NOUN"):
            nodes.split(node).retag("DET", "det")
            node.upos = "NOUN"
            if node.relation == "det":
                node.relation = "nmod" if node.has("case") else "clf"


WORD_RULES = (
    join_numbers,
    join_names,
    join_suffixes,
    join_prefixes,
    join_bound_stems,
    join_set_phrases,
    join_complements,
    join_dates,
    split_adverbs,
    split_determiners,
)
