"""The rule that puts a wider word in the place of a narrower one."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.phrases import conjuncts, is_quantity
from ....data.types.chunk import MODIFIER
from .. import events, lexicon, referents, senses, taxonomy
from ..edit import Doubt, Edit
from ..lexicon import among
from ..scopes import BOUNDS
from ..synonyms import is_gone
from ..view import View
from .attributes import idioms
from .privatives import privatives

NUMERALS = "一两三四五六七八九十"
_SOME = ("有些", "一些", "有的", "有")
# What the rule may put in, whether or not the taxonomy has it for a word of the premise.
WORDS = (*NUMERALS, *_SOME, *"人几群看带", "至少", "他们", "东西")
_LIGHT_VERBS = vocabulary("打 开 上 下 坐 炒")  # whose object gives them their sense: 打电话
_MANY = vocabulary("所有 每 每个 全部 全体 大多数 多数 大部分 很多 许多 不少 几")
_CROWDS = vocabulary("四 五 六 七 八 九 十 十几 几十 许多 很多")
_BOUNDS = (*BOUNDS, "至少", "起码", "超过")
_CROSSING = vocabulary("走过 跑过 爬过 爬上 穿过 穿越")


def category(view: View) -> Iterator[Edit]:
    """Keep only what sort of thing a word names: 男孩 → 人, 狗 → 动物, 戴着 → 有."""
    for word in view.words:
        if word.relation in ("nummod", "det") and word.head is not None:
            yield from _quantities(view, word, word.head)
        elif word.upos == "VERB":
            yield from _verbs(view, word)
        elif word.upos in ("NOUN", "PROPN") and word.relation != "clf" and not is_quantity(word):
            yield from _nouns(view, word)
            yield from _groups(view, word)
            yield from _places(view, word)


def _quantities(view: View, word: Node, noun: Node) -> Iterator[Edit]:
    """每个 → 有些, 十几个 → 一群, 三个 → 几个, and 至少五 → 至少三."""
    wider = partial(Edit, MODIFIER, phrase=view.noun_phrase(noun))
    names = ["一群"] * (word.key in _CROWDS and referents.is_animate(noun))
    names += _SOME if word.key in _MANY and noun.relation == "nsubj" else ()
    yield from (wider(view.subtrees[word], instead=name, what="quantity") for name in names)
    count = NUMERALS.find(word.key) + 1 if len(word.key) == 1 else 0
    before = view.form(view.index[word] - 2, view.index[word]).removesuffix("有")
    names = list(NUMERALS[: max(count - 1, 0)]) if before.endswith(_BOUNDS) else []
    own = view.predicate_at(noun)
    is_each = own and noun is own.subject and events.is_individual(own) and not events.amount(own)
    if (is_each or own is None) and referents.is_concrete(noun) and not names:
        names = [least + fewer for least in ("至少", "至少有") for fewer in NUMERALS[:count]]
        names += ["几"] * (2 < count < 10)
    yield from (wider(view.at(word), instead=name, what="noun") for name in names)


def _verbs(view: View, verb: Node) -> Iterator[Edit]:
    """注视 → 看, 拿着 → 带着, 戴着帽子 → 有帽子, and 做除尘工作 → 工作."""
    start = view.index[verb]
    names = ["看"] if view.form(start, start + 2) == "望着" else taxonomy.wider_verbs(verb.key)
    for name in names if not is_gone(verb) else ():
        yield Edit(MODIFIER, view.at(verb), view.at(verb), instead=name, what="manner")
    for thing in (word for word in verb.dependents("obj") if verb < word):
        end, last = view.subtrees[thing]
        is_thing = senses.may_be(thing.key, "B") and not referents.is_animate(thing)
        if verb.key in lexicon.HOLDING and is_thing:
            yield Edit(MODIFIER, (start, end), (start, last), instead="有")
            if view.form(start, start + 2) == "拿着":
                yield Edit(MODIFIER, view.at(verb), (start, last), instead="带")
        elif verb.key in ("做", "进行") and "bodily" in lexicon.verb(thing.key):
            span, doubts = (start, view.index[thing] + 1), partial(privatives, view, thing)
            yield Edit(MODIFIER, span, span, instead=thing.form, what="noun", doubts=doubts)


def _nouns(view: View, noun: Node) -> Iterator[Edit]:
    """A big ant is no big animal, so adjectives go with the noun."""
    names = taxonomy.categories(noun.key) or ["人"] * _names_people(noun)
    verb = noun.head.key if noun.head else ""
    for sex in "男女" if names == ["人"] else ():  # 男警察
        names = [*names, *taxonomy.wider(sex)] if noun.has_word(among(f"{sex} {sex}性")) else names
    if verb in among("看 望 盯") and noun.relation == "obj" and senses.must_be(noun.key, "B"):
        names = names or ["东西"]
    kinds = [w for w in noun.dependents("amod", "compound") if not w.key.endswith("色")]
    kinds += noun.dependents("nmod") * (referents.kind(noun) == "relative")  # not 他的女人
    start = min(view.index[noun], *(view.subtrees[word][0] for word in kinds), len(view))
    phrase = view.noun_phrase(noun)
    doubts = partial(_noun_doubts, view, noun, start)
    wider = partial(Edit, MODIFIER, phrase=phrase, what="noun", doubts=doubts)
    for name in names if noun.upos == "NOUN" else ():
        if name != noun.key and not (verb in _LIGHT_VERBS and name == "东西"):
            yield wider((start, view.index[noun] + 1), instead=name)
    own = view.predicate_at(noun)
    is_one = noun.upos == "PROPN" and referents.is_person(noun) or "人" in names
    if is_one and own and noun is own.subject and events.is_episode(view, own):
        yield wider(phrase, instead="有人", what="group", doubts=partial(privatives, view, noun))


def _noun_doubts(view: View, noun: Node, start: int) -> Iterator[Doubt]:
    yield from privatives(view, noun, start)
    yield from idioms(view, noun)
    own = view.predicate_at(noun)
    if own is not None and own.head.upos == "ADJ":
        yield "state", own.head.form


def _places(view: View, noun: Node) -> Iterator[Edit]:
    """在草地上 → 在户外, 在教室里 → 在室内, and 跑过草地 → 在户外跑."""
    (start, end), verb = view.subtrees[noun], noun.head
    if verb is None or noun.relation not in ("obl", "obj"):
        return
    own, frames = view.predicates.get(verb), [("", "")]  # the words before and after the name
    is_seen = own and own.subject and referents.is_counted(own.subject)  # 过 is no "has been"
    if verb.key in among("住 居住") or (verb.has_word(among("了")) and verb.has("obj")):
        return  # a house or a shop may stand there
    if is_seen and view.form(view.index[verb], start) in _CROSSING and not noun.has("det"):
        start, frames = view.index[verb], [("在", ""), ("在", verb.key[0].strip("穿"))]
    elif view.form(start) in ("沿着", "顺着"):
        frames = [("在", "")]
    elif view.form(start - (verb.key == "在")) == "在":
        start += verb.key != "在"
    else:
        return
    wider = partial(Edit, MODIFIER, what="noun", doubts=partial(privatives, view, noun))
    for name, (at, gait) in product(_surroundings(noun), frames):
        yield wider((start, end), (start, end), instead=at + name + gait)


def _surroundings(noun: Node) -> list[str]:
    """The wider places. A fixture is in the place that it belongs to: 教室的桌子."""
    names = taxonomy.surroundings(noun.key) if noun.upos == "NOUN" else ()
    sides = "".join(word.key[0] for word in noun.dependents("case:loc"))
    if sides == "外":
        return list(taxonomy.OUTDOORS) * senses.must_be(noun.key, "Bn01", "Dm")
    names = [name for name in names if name != taxonomy.INDOORS or sides in "里中内"]
    for area in noun.dependents("nmod")[:1] if senses.must_be(noun.key, "Bp26") else ():
        if not area.has("case:loc") and (around := taxonomy.surroundings(area.key)):
            names += [*around, area.form + "里"]
    return names


def _groups(view: View, noun: Node) -> Iterator[Edit]:
    """People taken together: 一个男人和两个女人 → 三个人, 一对夫妇 → 两个人."""
    is_there = noun.head is not None and noun.head.key == "有" and noun.relation == "obj"
    items = conjuncts(noun) if noun.relation in ("nsubj", "root") or is_there else []
    if not items or noun.has("cop") or not all(map(_names_people, items)):
        return
    counts = list(map(_count, items))
    names = []
    if all(counts) and 1 < sum(counts) <= len(NUMERALS):
        names += [NUMERALS[sum(counts) - 1] + people for people in ("个人", "人")]
    if len(items) > 1 or referents.is_plural(noun):
        names += ["人们", "一些人", "有些人", "他们"]
    if (counter := referents.number(noun)) and counter.has_word(among("群")) and len(items) == 1:
        names.append("人群")
    span = view.noun_phrase(noun)[0], view.noun_phrase(items[-1])[1]
    doubts = partial(_group_doubts, view, items)
    yield from (Edit(MODIFIER, span, span, instead=n, what="group", doubts=doubts) for n in names)


def _group_doubts(view: View, items: list[Node]) -> Iterator[Doubt]:
    for item in items:
        yield from privatives(view, item)
    own = view.predicate_at(items[0])
    if own is not None and not (events.is_episode(view, own) or own.head.key in ("有", "在")):
        yield "state", own.verb.form


def _count(noun: Node) -> int:
    """How many single people a phrase names, or 0 if it does not say."""
    if (counter := referents.number(noun)) is None or len(counter.key) > 1:
        return 0
    classifiers = [word.key for word in counter.dependents("clf")]
    each = 2 if classifiers == ["对"] else classifiers in (["个"], ["位"], ["名"])
    return each * (NUMERALS.find(counter.key) + 1)


def _names_people(noun: Node) -> bool:
    """Only people take 位 and 名, whatever Cilin knows of the noun. 个 picks a sense."""
    classifiers = {w.key for word in noun.dependents("nummod", "det") for w in word.children}
    is_picked = classifiers & {"个", "群", "对"} and senses.may_be(noun.key, "A")
    if classifiers & {"位", "名"} or (is_picked and noun.key[-1] != "人" and senses.of(noun.key)):
        return True
    return "人" in taxonomy.categories(noun.key)
