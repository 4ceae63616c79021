"""Why a noun may not name the same thing without an attribute."""

from collections.abc import Iterator

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.predicates import Predicate
from .. import events, lexicon, referents, senses, taxonomy
from ..edit import Doubt
from ..lexicon import among
from ..view import View
from .privatives import privatives

# Nouns that are the last part of a term, or that need a noun before them.
_BOUND = vocabulary("主义 分子 中心 方面 之一 部分 界 性 化 者 学 论 感 率 量 度 式")
_SHARES = vocabulary("多数 大多数 绝大多数 大部分 绝大部分 半数 主要 其他 其它 其余")
_LOCAL = vocabulary("本地 本土 本国 本市 本省 土著")
_REGIONS = ("Di02", "Cb25")  # countries and cities
_BODIES = ("Dm", "Di10")  # institutions and societies
# Kings, killers, land, weather, bombs, hats, storms, disasters, strongholds, fetters and wars.
_FIGURATIVE = ("Af05", "Af06", "An02A", "Be", "Bf", "Bo28", "Bq05", "Da02C", "Da09B", "Dd09A")
_FIGURATIVE += ("Dg05", "Di11B")


def attribute_doubts(view: View, word: Node, noun: Node, first: int) -> Iterator[Doubt]:
    """The reasons against dropping a noun's attributes, from the word at `first` to this one."""
    yield from privatives(view, noun, first, view.subtrees[word][1])
    if word.key in _SHARES:
        yield "quantifier", word.form
    if word.key[0] == "第" and view.words[view.subtrees[word][1]].upos == "ADJ":  # 第二大城市
        yield "comparison", word.form
    if own := view.predicate_at(noun):
        yield from _restrictions(view, word, noun, own)
    is_bared = view.subtrees[word][1] == view.index[noun]
    if (noun.key in _BOUND and is_bared) or noun.upos not in ("NOUN", "PROPN", "PRON"):
        yield "idiom", noun.form
    yield from idioms(view, noun)
    is_quality = lexicon.adjective(word.key) == "descriptive" and len(word.key) > 1
    if not (is_quality or word.key.endswith("色")):
        yield from _terms(view, word, noun, first)
        if word.relation in ("nmod", "compound"):
            yield from _owners(view, word, noun, first)


def idioms(view: View, noun: Node) -> Iterator[Doubt]:
    """The signs that a noun is meant as a figure of speech: 炒鱿鱼, 他是球队的黑马."""
    is_said_of = noun.has("cop") and any(w.key in "我你他她" for w in noun.dependents("nsubj"))
    if is_said_of and senses.must_be(noun.key, "Bh", "Bi", "Bo", "Bp"):
        yield "idiom", noun.form
    if noun.head is not None and noun.relation == "obj":
        phrase = noun.head.key + view.form(*view.noun_phrase(noun))
        if senses.of(phrase) and not senses.may_do(phrase, "F", "Hf", "Hg", "Hh", "Hj4"):
            yield "idiom", phrase


def _restrictions(view: View, word: Node, noun: Node, own: Predicate) -> Iterator[Doubt]:
    """The signs that the clause is about the attribute."""
    is_touched = noun is own.patient and events.is_action(own.head)
    if word.key in lexicon.NORMS and not is_touched:  # 开支包括[合理]费用
        yield "state", own.verb.form
    if word is referents.number(noun) and noun is own.subject and not events.is_done(view, own):
        yield "state", own.verb.form
    if word.relation == "acl" and _is_defined(noun, own):
        yield "state", own.verb.form
    is_said = word.relation == "compound" and {"saying", "deliberate"} <= lexicon.verb(word.key)
    if is_said and noun.relation == "nsubj" and referents.is_animate(noun):  # 信中举报局长受贿
        yield "attitude", word.form


def _is_defined(noun: Node, own: Predicate) -> bool:
    """Whether a predicate noun defines a term: 孤儿就是…的孩子, 合法行为是…的行为."""
    term = own.subject
    if term is None or noun is not own.head or referents.number(noun):
        return False
    is_common = all(word.upos not in ("PROPN", "PRON", "DET") for word in term.phrase())
    return is_common and (noun.has_word(among("就 即")) or term.key.endswith(noun.key))


def _terms(view: View, word: Node, noun: Node, first: int) -> Iterator[Doubt]:
    """The signs that an attribute is part of a name or a term."""
    start, end = view.subtrees[word]
    is_marked, after = view.form(end - 1) in ("的", "之"), view.words[end]
    if not is_marked and _is_term(view, word, noun):
        yield "idiom", view.quote((start, view.index[noun] + 1))
    is_letter = len(word.key) == 1 and start + 1 == end and not referents.is_person(word)
    is_prefix = is_letter and word.upos != "PRON" and after.upos == "PROPN"  # 新东京
    is_middle = referents.is_side(noun) and view.noun_phrase(noun)[0] < first  # 美国[加州]北部
    is_free = word.upos == "ADJ" or word.key[-1] in "性式型" or referents.is_time(word)
    is_free = is_free or is_marked or _is_name(word) or referents.is_concrete(noun)
    is_stacked = after.relation == "compound" and after < noun and not is_free  # 计划生育政策
    if is_prefix or is_middle or is_stacked:
        yield "idiom", view.quote((start, end + 1))


def _owners(view: View, word: Node, noun: Node, first: int) -> Iterator[Doubt]:
    """The signs that the noun would pass to another owner."""
    is_marked = view.form(view.subtrees[word][1] - 1) in ("的", "之")
    for other in noun.dependents("nmod", "compound"):  # 美国[总统]夫人, 小王的[哥哥的]车
        is_tied = other.relation == "compound" or is_marked or referents.is_animate(word)
        is_within = (_is_name(word) or referents.is_time(word)) and referents.kind(other) == "place"
        is_within = is_within or other.key in lexicon.CLASSIFIERS
        is_within = is_within or (referents.is_region(other) and _is_trade(word, noun))
        is_next = view.subtrees[other][1] == first and not other.key.endswith("色")
        if is_next and is_tied and not is_within:
            yield "roles", other.form
    if _is_name(word) and view.words[view.subtrees[word][1] + is_marked].key[:2] in _LOCAL:
        yield "roles", word.form  # [上海]本地人
    if referents.is_person(word) and (is_marked or len(word.key) > 1):
        counter = referents.number(noun)  # 两个[学生的]家长, [小王的]妈妈, 扭伤了[小王的]脚
        is_limb = noun.relation == "obj" and senses.may_be(noun.key, "Bk") and word.key != "自己"
        is_owned = is_limb or referents.kind(noun) == "relative"
        if (is_marked and counter < word) if counter else is_owned:
            yield "roles", word.form


def _is_trade(word: Node, noun: Node) -> bool:
    """Whether a word says what sort of person: 中国[竞走]运动员, but not 美国[总统]夫人."""
    return referents.is_person(noun) and referents.kind(word) not in ("actor", "relative")


def _is_name(word: Node) -> bool:
    return word.upos in ("PROPN", "PRON") or referents.kind(word) == "place"


def _is_term(view: View, word: Node, noun: Node) -> bool:
    """Whether a modifier with no 的 may make one name with its noun: 北京师范大学, 黑名单."""
    is_region = referents.is_region(word) or (
        word.upos == "PROPN" and senses.may_be(word.key, *_REGIONS)
    )
    if noun.upos == "PROPN":
        return not (is_region or referents.is_time(word) or senses.may_be(word.key, *senses.PEOPLE))
    is_named = any(other.upos == "PROPN" for other in noun.dependents("compound"))
    if is_named and senses.may_be(noun.key, *_BODIES):
        return not is_region or any(other < word for other in noun.dependents("compound"))
    whole = view.form(view.index[word], view.index[noun] + 1)
    if senses.of(whole):
        is_role = senses.must_be(noun.key, *senses.PEOPLE)
        return not (is_role or taxonomy.is_kind_of(whole, noun.key))
    is_idea = referents.kind(word) in ("abstract", "measure", "content", "thing")
    is_idea = is_idea and (referents.kind(word) != "thing" or referents.is_person(noun))
    if is_idea and senses.may_mean(noun.key, *_FIGURATIVE):  # 金融海啸, 精神枷锁
        return True
    if noun.key == "人":  # 橡皮人
        return senses.must_be(word.key, "B")
    if word.upos == "PRON" or (word.upos == "ADJ" and len(word.key) > 1):
        return False
    if len(noun.key) == 1 or word.key in "黑白红黄绿冷热":
        return not senses.may_be(noun.key, *senses.CONCRETE)
    return not senses.of_noun(noun.key) and not senses.of(noun.key)
