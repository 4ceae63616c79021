"""The marks that a tree's arcs put on the words below them.

An arc leaves no mark only if it is known to keep truth: a bought red car is a bought car.
"""

from collections.abc import Callable, Iterator

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import NEITHER, OPERATORS, UP
from ...data.schemes.phrases import is_actor
from ...data.schemes.predicates import Predicate
from . import events, lexicon, referents, senses
from .constructions import complement_mark, says_how, states_complement
from .lexicon import among
from .scopes import ATTRIBUTES, Mark
from .triggers import SHARE
from .view import View

_SUBJECTS = ("nsubj", "nsubj:pass", "obl:agent", "dislocated")
_OBJECTS = ("obj", "obl:patient", "nsubj:pass")
_ARGUMENTS = (*_SUBJECTS, *_OBJECTS, "iobj", "ccomp", "xcomp")
# Arcs to a phrase's function words and to its equals, which change no polarity.
_OPEN = ("aux", "cop", "case", "mark", "cc", "clf", "flat", "punct", "discourse", "advmod", "det")
_OPEN += ("nummod", "conj", "parataxis", "compound")
_WANTING = vocabulary("没有 没 无 在 喜欢 爱 要 想要 需要 懂 会")  # downward when negated
_LIST = ("conjunct",)  # whether a thing holds of each item of a list is for its rule to doubt
_OPEN_MARKERS = vocabulary("给 到 对 为 的 等 就 以 按 按照 依照 根据 有关 关于 对于 诸如")
# Verbs whose object is new, and so is no whole kind.
_MAKING = vocabulary(
    "有 是 成为 建立 建设 制定 设立 设置 配备 提供 给予 提交 出具 采取 开展 进行 制作 做 带 买 "
    "生成 产生 导致 造成 带来 获得 取得 得到 受到 具有 展开 安装 参加 办理 需要 穿 听到 看到"
)
_BOUNDING = vocabulary("约 大约 近 将近 整整 左右 才 前")
_LEVELS = vocabulary("新高 新低 纪录 高峰 峰值 顶峰 高点 低点 低谷 上限")  # that a total reaches
_STILL = vocabulary("坐 站 躺 蹲 跪 趴 靠 漂浮")


class Arcs:
    """A sentence's arcs. `flips` gives the downward marks of the operators over a word."""

    def __init__(self, view: View, flips: Callable[[Node], list[Mark]]) -> None:
        self.view = view
        self.flips = flips
        heads = (None, *(each.own.head for each in view.statements))
        self._above: dict[Node | None, tuple[Mark, ...]] = dict.fromkeys(heads, ())

    def without(self, word: Node) -> tuple[Mark, ...]:
        """The marks that bear on dropping a word's whole phrase. A modifier's own arc does not."""
        head = word.head
        if head is None or word.relation in _ARGUMENTS:
            return self.above(word)
        if word.relation not in (*ATTRIBUTES, "nummod"):
            return self.above(head)
        if self._is_fixed(word, head):
            return tuple(self._noun(word, head))
        return (*self._noun(word, head), *self._kind(word, head), *self.above(head))

    def _kind(self, attribute: Node, noun: Node) -> Iterator[Mark]:
        """A bare noun may name a whole kind, as a subject or in a duty: [缓冲]流提供了接口."""
        is_free = referents.number(noun) or referents.is_animate(noun) or self.flips(noun)
        is_free = is_free or (referents.is_time(attribute) and attribute.relation == "compound")
        if noun.relation.startswith("nsubj") and not is_free:
            is_owner = attribute.relation == "nmod" and not referents.is_concrete(noun)
            if is_owner or attribute.relation == "compound":
                yield Mark("state", self.view.at(noun), asserts=True)
        own = self.view.predicate_at(noun)
        is_quality = lexicon.adjective(attribute.key) == "descriptive"
        is_bare = not (is_quality or referents.number(noun) or self.flips(noun))
        if own and own.head is not noun and is_bare:
            is_due = own.modals or (own.context and not events.is_episode(self.view, own))
            if is_due and own.head.key not in _MAKING:  # 应当支付[本章规定的]赔偿
                yield Mark("state", self.view.at(own.verb), asserts=True)

    def _is_fixed(self, attribute: Node, noun: Node) -> bool:
        """Whether a phrase names the same one without an attribute: 作家鲁迅, 这间酒店房间."""
        is_aside = attribute.relation in ("acl", "amod") and attribute.has("mark:rel")
        is_title = referents.kind(attribute) in ("actor", "relative", "place", "content")
        is_name = noun.upos == "PROPN" or noun.has_word(among("《"))
        own = self.view.predicate_at(noun)
        is_known = referents.demonstrative(noun) and referents.is_specific(noun)
        is_known = is_known and not (own and events.amount(own))
        is_known = is_known or (is_name and (is_title or is_aside))
        return bool(is_known) and attribute.relation != "nummod" and not self.flips(noun)

    def above(self, word: Node | None) -> tuple[Mark, ...]:
        """The marks of the arcs from a statement's head down to a word."""
        path = []
        node = word
        while node is not None and node not in self._above:
            path.append(node)
            node = node.head
        for node in reversed(path):
            own = self._root(node) if node.head is None else self._arc(node, node.head)
            self._above[node] = (*self._above[node.head], *own)
        return self._above[word]

    def _root(self, noun: Node) -> Iterator[Mark]:
        """A noun with a predicate for its conjunct is that predicate's subject, misparsed."""
        for own in filter(None, map(self.view.predicates.get, noun.dependents("conj"))):
            if not events.is_episode(self.view, own):
                yield Mark("state", self.view.at(own.verb), spares=_LIST)

    def _arc(self, word: Node, head: Node) -> Iterator[Mark]:
        relation, own = word.relation, self.view.predicates.get(head)
        if relation in ATTRIBUTES:
            yield from self._noun(word, head)
            yield from self._attribute(word, head)
        elif relation.partition(":")[0] in _OPEN:
            return
        elif own is None:
            if head.key not in lexicon.CIRCUMSTANTIAL | {"是", "如"}:
                yield Mark("roles", self.view.at(head))
        elif relation in ("ccomp", "xcomp"):
            yield from self._complement(word, own)
        else:
            yield from self._reference(word)
            yield from _shares(self.view, word, word)
            if word is own.patient or relation in _OBJECTS:
                yield from self._object(word, own)
            if relation in _SUBJECTS:
                yield from self._subject(word, own)
            if relation not in _ARGUMENTS:
                yield from self._adverbial(word, own)

    def _reference(self, noun: Node) -> Iterator[Mark]:
        """A definite or counted phrase may slip out of a negation: 他没买那辆车, 没告诉丈夫."""
        counter = referents.number(noun)
        is_named = noun.upos in ("PRON", "PROPN") and not noun.has("conj")
        is_owned = noun.head is not None and noun.head.key in _WANTING
        is_kin = noun.relation == "obj" and senses.may_be(noun.key, "Ah") and not is_owned
        for mark in self.flips(noun):
            is_counted = counter and counter.key != "一" and mark.guard != "quantifier"
            if is_counted or is_named or is_kin or referents.demonstrative(noun):
                yield mark.unknown()

    def _subject(self, noun: Node, own: Predicate) -> Iterator[Mark]:
        """A subject is upward if it is counted, or takes part in an occasion."""
        view, head, counter = self.view, own.head, referents.number(noun)
        is_bound = any(mark.guard == "quantifier" for mark in self.flips(noun))
        is_introduced = head.head is not None and head.head.key in ("有", "有些", "没有", "没")
        is_introduced = is_introduced and head.relation not in ("conj", "parataxis", "advcl")
        is_some = counter is not None and counter.key not in ("一", "多")
        is_some = is_some and not events.is_description(own)  # [中国的]两位代表是…
        if is_bound or is_introduced or (is_some and referents.is_animate(noun)):
            return
        if referents.is_some(noun) and not (own.modals or own.negated):
            return
        is_whole = not (own.passive or head.has("obj", "ccomp") or events.is_a(own, "partial"))
        is_whole = is_whole and events.is_action(head) and not events.is_a(own, "bodily")
        is_whole = is_whole or bool(own.patient and own.patient.key in _LEVELS)
        is_used_up = _is_exhaustive(head) and not own.patient
        if events.amount(own) or ((is_whole or is_used_up) and not counter):  # 外国游客减少了
            cause = view.at(events.amount(own) or head)
            yield Mark("quantifier", cause, asserts=True, spares=_LIST)
        if events.is_episode(view, own):
            is_dated = events.is_done(view, own) or events.has_aspect(head) or head.key in _STILL
            is_known = counter or own.passive or referents.is_specific(noun) or _is_sight(noun)
            if not (is_dated or is_known):  # 懒惰的人在床上吃饭
                yield Mark("state", view.at(own.verb), spares=_LIST)
        elif not (counter and (head.key in ("有", "在") or head.has_word(among("在")))):
            exists = referents.is_specific(noun) or view.form(view.subtrees[noun][0] - 1) == "连"
            exists = exists or noun.has_word(among("连"))
            yield Mark("state", view.at(own.verb), asserts=exists, spares=_LIST)

    def _object(self, noun: Node, own: Predicate) -> Iterator[Mark]:
        """An object is upward if its verb is known to touch some things, and not a whole kind."""
        view, head = self.view, own.head
        is_flipped = len(self.flips(noun)) == 1
        if head.key in ("在", "是", "没有", "没", "无") or (is_flipped and head.key in _WANTING):
            return
        if noun is events.amount(own) and events.is_action(head):  # 增长了[一成]
            return
        is_counted, is_episode = referents.is_counted(noun), events.is_episode(view, own)
        deeds = filter(None, map(view.predicates.get, head.dependents("xcomp")))
        is_told = any(deed.subject is noun or is_actor(noun) for deed in deeds)  # 要求[成年]人登记
        is_caused = head.key in lexicon.CAUSING
        is_rare = not lexicon.verb(head.key) and head.has_word(among("了"))
        if (total := events.amount(own)) and noun < total:  # 新建[公共]设施三亿平方米
            yield Mark("quantifier", view.at(total), asserts=True)
        if _is_exhaustive(head) and not (
            referents.is_universal(noun) or noun.has_word(among("一"))
        ):
            yield Mark("quantifier", view.at(head), asserts=True, spares=_LIST)
        elif events.is_a(own, "particular") or noun.relation == "obl:patient" or is_told:
            if not (is_flipped or is_counted or is_episode):
                yield Mark("state", view.at(head), asserts=is_caused, spares=_LIST)
        elif not (events.is_a(own, "existential") or (is_episode and (is_counted or is_rare))):
            yield Mark("complement", view.at(head), asserts=is_episode or is_caused, spares=_LIST)

    def _complement(self, word: Node, own: Predicate) -> Iterator[Mark]:
        """A verb states its complement only if it is known to, and is not negated."""
        head = own.head
        if head.key == "开始" and any(map(referents.is_time, head.children)):  # others began sooner
            spares = ("manner", "degree", *_LIST)
            yield Mark("complement", self.view.at(head), asserts=True, spares=spares)
        if head.key in lexicon.LINKING or head.key in OPERATORS:  # which has its own marks
            return
        is_serial = word.relation == "xcomp" and events.is_a(own, "bodily", "existential")
        is_serial = is_serial and not any(map(referents.is_animate, head.dependents("obj")))
        is_stated = is_serial or head.has("compound:ext") or states_complement(self.view, head)
        if own.negated:
            yield Mark("complement", self.view.at(head))
        elif not is_stated or own.modals:
            mark = complement_mark(self.view, head)
            yield mark._replace(direction=UP) if is_stated else mark

    def _adverbial(self, word: Node, own: Predicate) -> Iterator[Mark]:
        """Inside an adverbial of an occasion, details may go. In a rule, they restrict it."""
        view, head = self.view, own.head
        is_episode = events.is_episode(view, own)
        for marker in word.dependents("case", "mark", "case:loc"):
            is_setting = is_episode and marker.key in among("在 当 后 之后 以后 时 下 之下 至")
            if not (marker.key in OPERATORS or is_setting or _is_open(marker, word)):
                yield Mark("adverbial", view.at(marker), asserts=marker.key in lexicon.CONNECTIVES)
        if word.relation == "csubj" and any(map(referents.number, head.dependents("obj"))):
            yield Mark("quantifier", view.at(head), asserts=True)  # 写这本书用了三年
        is_there = head.key == "有" and own.patient and referents.number(own.patient)
        is_where = head < word and events.is_a(own, "existential", "bodily")
        is_habit = word < head and events.is_habit(own) and not referents.is_time(word)
        is_known = ((is_there or is_habit) and not own.modals) or is_where
        is_known = is_known or is_episode or says_how(view, word, own)
        if not (is_known or len(self.flips(word)) == 1):
            yield Mark("state", view.at(own.verb), spares=_LIST)

    def _noun(self, word: Node, noun: Node) -> Iterator[Mark]:
        """A measure or a total needs all its modifiers. So may a predicate tagged as a noun."""
        view, counter = self.view, referents.number(noun)
        own = view.predicates.get(noun)
        if referents.is_measure(noun) and not (referents.is_time(noun) or events.is_token(noun)):
            yield Mark("quantifier", view.at(noun))
        elif counter and counter is not word and _is_total(counter, noun):
            yield Mark("quantifier", view.at(counter), asserts=True)
        for total in view.words[view.index[noun] + 1 :][:1]:  # 接待[国内]游客两亿人次
            if referents.is_numeral(total) and noun.relation in ("obj", "iobj"):
                yield Mark("quantifier", view.at(total), asserts=True)
        yield from _shares(view, noun, word)
        if own and own.subject and referents.kind(own.subject) == "measure" and not counter:
            yield Mark("state", view.at(own.verb), asserts=True)  # 原因是[过量的]降雨
        if own and own.subject and word < own.subject:  # it may be the subject's
            yield Mark("state", view.at(own.verb))
        is_entry = view.form(view.index[noun] + 1) == ":"
        if noun.head is None and own is None and (is_entry or not (counter or _is_thing(noun))):
            yield Mark("state", view.at(noun))

    def _attribute(self, word: Node, noun: Node) -> Iterator[Mark]:
        """What holds inside a modifier. An abstract noun may only mention it: 他辞职的消息."""
        is_real = referents.is_concrete(noun) or referents.kind(noun) in ("occasion", "time")
        is_work = word.relation == "nmod" and referents.kind(noun) in ("content", "abstract")
        own = self.view.predicate_at(noun)
        is_bare = word.upos == "NOUN" and not (referents.number(word) or referents.number(noun))
        is_told = own is None or events.is_episode(self.view, own) or events.is_description(own)
        if own and is_bare and not (is_told or self.flips(word)):  # 应当参与[节水]设施的验收
            yield Mark("state", self.view.at(own.verb), asserts=True, spares=_LIST)
        if not (is_real or is_work or word.relation == "amod"):
            is_open = referents.kind(noun) in ("content", "abstract") or noun.key in "种之一"
            yield Mark("complement", self.view.at(noun), UP if is_open else NEITHER, spares=_LIST)
        elif word.relation == "compound" or noun.key in lexicon.PRIVATIVES:
            is_stated = noun.key not in lexicon.PRIVATIVES
            yield Mark("idiom", self.view.at(noun), asserts=is_stated, spares=_LIST)


def _is_open(marker: Node, noun: Node) -> bool:
    """Whether a preposition or a localizer is known to be upward. 以外 and 以下 are not."""
    if noun.relation == "advcl" or marker.key.endswith("外"):
        return False
    if marker.relation == "case:loc":
        return marker.key[-1] not in "间来下内" or referents.is_real_place(noun)
    return marker.key in lexicon.CIRCUMSTANTIAL or marker.key in _OPEN_MARKERS


def _is_exhaustive(verb: Node) -> bool:
    """Whether a verb's result says that nothing is left: 卖光."""
    later = verb.dependents("compound:vv", "xcomp")
    results = (word for word in later if len(word.key) == 1 or word.key == "干净")
    return any(word.key.endswith(lexicon.EXHAUSTIVE) for word in (verb, *results))


def _shares(view: View, noun: Node, word: Node) -> Iterator[Mark]:
    """A share before a word is of all that follows it: 含有15%的[饱和]脂肪酸."""
    for other in noun.dependents("nmod"):
        if other < word and (SHARE.fullmatch(other.key) or other.key in ("数量", "比例")):
            yield Mark("quantifier", view.at(other), asserts=True)


def _is_thing(root: Node) -> bool:
    """Whether a root noun is surely one, and no clause with wrong tags: 蘑菇有毒, 运动伤害膝盖."""
    if root.key[0] in "有无" or root.has("dislocated", "parataxis"):
        return False
    has_verb = any(lexicon.verb(word.key) for word in root.dependents("compound")[1:])
    is_clause = not senses.of(root.key) and lexicon.verb(root.key[0]) and lexicon.noun(root.key[1:])
    return referents.is_concrete(root) and not (has_verb or is_clause)


def _is_sight(noun: Node) -> bool:
    """Whether a bare phrase says only what an onlooker sees, and so names no class of people."""
    looks = ("Ab", "Ac", "Ad02", "Ca17", "Ea", "Eb36")  # sex, build, race, age and shape
    return any(map(events.has_aspect, noun.dependents("acl"))) or all(
        word.key[0] in lexicon.DESCRIPTIONS
        or word.key in lexicon.HOLDING
        or senses.may_mean(word.key, *looks)
        for word in noun.dependents(*ATTRIBUTES)
    )


def _is_total(counter: Node, noun: Node) -> bool:
    """Whether a number is likely to be exact: 公司有三十名外籍员工, 伤了五百人."""
    if counter.relation != "nummod" or counter.key in ("一", "几", "一些", "许多", "很多"):
        return False
    verb = noun.head.head if noun.head and noun.relation == "conj" else noun.head
    is_owned = verb is not None and verb.key in ("有", "拥有") and verb.has("nsubj")
    hosts = filter(None, (counter, noun, verb))
    is_bounded = counter.has("conj") or any(word.has_word(_BOUNDING) for word in hosts)
    is_large = len(counter.key) > 2 or counter.key[-1] in "百千万亿"
    return is_owned or is_bounded or is_large or counter.has_word(among("次"))
