"""What a noun phrase refers to: someone in particular, so many, a time or a real place."""

import re

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import DOWN, OPERATORS
from ...data.schemes.phrases import is_quantity
from . import lexicon, senses
from .lexicon import among

_DEMONSTRATIVES = vocabulary("这 那 该 此 本 这个 那个 这些 那些 这位 那位")
_KINDS = vocabulary("种 类 样")
_VAGUE = vocabulary("一些 有些 有的 许多 很多 不少 众多 大量 几 数 多 好几 若干 某 某个")
_GROUPS = vocabulary("群 对 队 伙 批 些 家 帮")
_DIVISIONS = vocabulary("联邦 共和国 自治区 自治州 自治县 行政区 大区")
# Things and places that more often stand for a point of view.
FIGURES = vocabulary("心 眼 脑 脑海 镜子 屏幕 纸 表面 面 角度 方面 领域 范围")
# A date, or a word for a time gone by.
PAST = re.compile(
    r"[\d〇零一二三四五六七八九十元]+[年月日号].*|[昨前当同次翌隔那][天日晚夜年]|去年|上[周次].?|上个?月"
    r"|[此日之]前|[此随其]后|后来|刚才|今[天年日早]|最近|近日|.*世纪|.*年代|年间|初年|末年"
    r"|(星期|周)[一二三四五六日天]|不久|[当此这那]时|早年|\d岁|岁时|[这本]个?(星期|周|月)"
)
YEAR = re.compile(r"\d{4}年")
FUTURE = re.compile("[明后][天年日晚早]|今晚|下个?(周|星期|月).?|将来|未来|今后|以后")


def kind(word: Node) -> str | None:
    """A noun's class in the lexicon. A name's last part says little, unless it is a place's."""
    name = lexicon.noun(word.key)
    if word.upos == "PRON":
        return "actor" if word.key[0] in "我你您他她咱" else "thing"
    return "actor" if word.upos in ("PROPN", "X") and name != "place" else name


def is_concrete(word: Node) -> bool:
    return kind(word) in ("actor", "relative", "thing", "material", "place")


def is_person(word: Node) -> bool:
    if word.upos == "PRON":
        return kind(word) == "actor"
    is_name = word.upos == "PROPN" and not senses.of(word.key)
    return is_name or senses.may_be(word.key, *senses.PEOPLE)


def is_animate(word: Node) -> bool:
    return is_person(word) or word.key == "动物" or senses.may_be(word.key, *senses.ANIMATE)


def demonstrative(noun: Node) -> Node | None:
    """The 这 or 那 that points to a thing, and not to a kind."""
    words = (word for word in noun.children if word.key in _DEMONSTRATIVES)
    return next((word for word in words if not word.has_word(_KINDS)), None)


def number(noun: Node) -> Node | None:
    """The numeral, or the word such as 一些, that counts a noun."""
    words = (word for word in noun.children if word.relation == "nummod" or word.key in _VAGUE)
    return next((word for word in words if word < noun), None)


def is_numeral(word: Node) -> bool:
    """Whether a word is a number. 一 is only an article."""
    return word.upos == "NUM" and word.key != "一"


def is_some(noun: Node) -> bool:
    """Whether a word such as 许多 says that some of a kind are meant."""
    return (counter := number(noun)) is not None and counter.key in _VAGUE - {"多"}


def is_counted(noun: Node) -> bool:
    """Whether a number counts things, and not kinds."""
    return (counter := number(noun)) is not None and not counter.has_word(_KINDS)


def is_plural(noun: Node) -> bool:
    counter = number(noun)
    if counter is not None and (counter.key != "一" or counter.has_word(_GROUPS)):
        return counter.key not in ("某", "某个", "半")
    return noun.has_word(among("们 这些 那些"))


def is_numbered(noun: Node) -> bool:
    """Whether a phrase is plural, or may hold its number in a word: 五岳, 四大发明."""
    words = (noun, *noun.dependents("amod", "compound"))
    is_set = any(w.key[0] in "两三四五六七八九十" and w.upos != "PROPN" for w in words)
    return is_set or is_plural(noun)


def is_universal(noun: Node) -> bool:
    return any(OPERATORS.get(word.key) == ("determiner", DOWN) for word in noun.children)


def is_specific(noun: Node | None) -> bool:
    """Whether a phrase names individuals that the speaker has in mind."""
    if noun is None:
        return False
    owners = (word for word in noun.dependents("nmod", "appos") if word.upos in ("PRON", "PROPN"))
    is_owned = any(
        kind(word) != "place" or not senses.may_be(noun.key, "Bi", "Bh") for word in owners
    )
    if noun.has_word(among("那些")) and noun.has("acl"):  # those who
        return False
    is_group = noun.has_word(among("们")) and noun.key != "人"
    is_named = noun.upos in ("PRON", "PROPN") or noun.has_word(among("《"))
    return is_named or is_owned or is_group or bool(demonstrative(noun))


def is_measure(word: Node) -> bool:
    """A number or a unit. A noun with a classifier of its own is none: 两瓶水."""
    counters = word.dependents("nummod")
    return is_quantity(word) and not any(counter.has("clf") for counter in counters)


def is_region(word: Node) -> bool:
    """Whether a word names one of some nested regions or ranks: 广东省, 蔷薇科."""
    is_name = word.upos == "PROPN" or not senses.of(word.key) or word.key in _DIVISIONS
    is_name = is_name or (
        word.key[-1] in "科属" and word.head is not None and word.head.key[-1] == "属"
    )
    is_unit = len(word.key) > 1 and word.key[-1] in "国邦省州市县区郡镇乡村纲目科属"
    return (is_name and is_unit) or (word.upos == "PROPN" and kind(word) == "place")


def is_side(word: Node) -> bool:
    """西北部, 东端, 南岸."""
    return word.key[0] in "东南西北中" and word.key[-1] in "部端侧岸角方边面郊"


def is_time(word: Node) -> bool:
    if word.has_word(among("中 里")) and kind(word) == "content":  # 剧中
        return False
    is_relative = any(mark.key[-1] in "后时" for mark in word.dependents("case:loc", "mark"))
    is_relative = is_relative or (word.upos == "VERB" and word.has_word(among("前 之前 以前")))
    is_named = word.upos == "NOUN" and lexicon.noun(word.key) == "time"
    return word.relation == "obl:tmod" or word.xpos in ("NT", "nt") or is_relative or is_named


def is_real_place(noun: Node) -> bool:
    """Whether a noun is known to name a place, a thing or an event of this world."""
    if noun.key in FIGURES or noun.has_word(among("《 「")):
        return False
    is_inside = noun.has_word(among("里 中 里面")) or noun.key[-1] in "里中"
    if noun.upos == "PRON":
        return noun.key[-1] in "里儿边" or not is_inside
    if noun.upos in ("PROPN", "X"):  # 在哈利·波特里
        return kind(noun) == "place" or not is_inside
    if lexicon.noun(noun.key) == "place" or noun.key in ("首都", "总部", "网"):
        return True
    name = lexicon.noun(noun.key.rstrip("上里中内") or noun.key)
    return name in ("place", "thing", "material", "occasion", "actor", "relative")
