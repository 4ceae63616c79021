"""Whether a clause tells of an occasion or states a rule.

Only an occasion can lose its details: 饥饿的狼攻击了人 is about some wolves, but 饥饿的狼攻击人
is about hungry ones.
"""

from functools import lru_cache

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.phrases import is_actor
from ...data.schemes.predicates import Predicate
from . import lexicon, referents, senses
from .lexicon import among
from .view import View

_DONE = vocabulary("了 过 曾 曾经")
_ONGOING = vocabulary("正 在 正在 着")
HABITUAL = vocabulary("总是 总 常 常常 经常 往往 通常 一般 每天 每年 每次 一贯 一向 容易 有时 自动")
_DESCRIBING = vocabulary("位于 来自 属于 拥有 含有 富含 具有 包括")
_AT = vocabulary("在 沿着 顺着")
_UNITS = vocabulary("元 块 美元 年 月 天 周 小时 分钟 秒 米 公里 斤 公斤 吨 倍 半 成")
_SINCE = vocabulary("从 自 自从 起 以来 以后 之后 以前 之前 截至 每")


def amount(own: Predicate) -> Node | None:
    """The measure that a predicate states: 花了八千元, 增长了5%."""
    words = (word for word in own.head.children if own.head < word and word.relation != "conj")
    measures = filter(referents.is_measure, (own.head, *words))
    return next((word for word in measures if not is_token(word)), None)


def counts(view: View, verb: Node) -> list[Node]:
    """The numbers after a verb in its clause, which may be totals."""
    start = view.index[verb]
    rest = view.words[start : view.clause(start)[1]]
    return [word for word in rest if referents.is_numeral(word)]


def is_token(measure: Node) -> bool:
    """Whether a unit only makes a noun of its verb, or names one thing: 睡一觉, 看一眼, 一种."""
    return measure.has_word(among("一 几")) and measure.key not in _UNITS


def is_a(own: Predicate, *classes: str) -> bool:
    """Whether the predicate is a verb of one of these classes of the lexicon."""
    return not (own.head.has("cop") or lexicon.verb(own.head.key).isdisjoint(classes))


def is_description(own: Predicate) -> bool:
    """Whether the clause says what its subject is, where it is from, or what it holds."""
    return own.head.has("cop") or own.head.key in _DESCRIBING | {"是"}


def is_event(own: Predicate) -> bool:
    """Whether the clause is more than a quality or a description."""
    return own.negated or not (own.head.upos in ("ADJ", "NUM", "NOUN") or is_description(own))


def is_graded(head: Node) -> bool:
    adverbs = (word.key for word in head.dependents("advmod"))
    return any(
        key in among("比较 较 太 还 有点") or lexicon.adverb(key) == "degree" for key in adverbs
    )


def has_aspect(verb: Node) -> bool:
    """Whether a word says that the action is going on."""
    return verb.has_word(_ONGOING) and verb.key not in ("长", "生长", "有")


def is_action(head: Node) -> bool:
    """Whether a word is a verb and no state. One that is not listed needs a sign of aspect."""
    classes = lexicon.verb(head.key)
    is_known = "state" not in classes if classes else head.has_word(_DONE | _ONGOING)
    is_change = head.has_word(among("了")) and head.key in ("有", "知道")
    is_change = is_change or (head.key in lexicon.POSTURES - {"住", "居住"} and head.has("obl"))
    return head.upos == "VERB" and (is_known or is_change or "bodily" in classes)


@lru_cache(maxsize=64)
def is_happening(own: Predicate) -> bool:
    """Whether the predicate is an action, with no negation, modal or habit."""
    return is_action(own.head) and not (own.negated or own.modals or own.head.has_word(HABITUAL))


def is_habit(own: Predicate) -> bool:
    """Whether the clause says what someone in particular does, once or always."""
    is_someone = own.subject is not None and is_actor(own.subject)
    return is_someone and referents.is_specific(own.subject) and is_action(own.head)


def is_step(own: Predicate) -> bool:
    """Whether the clause tells the reader what to do with their hands: 将土豆切块."""
    is_unsaid = own.subject is None or referents.kind(own.subject) == "material"
    is_free = own.head.relation not in ("acl", "csubj", "nsubj", "ccomp")
    is_free = is_free and not (own.modals or own.negated)
    is_manual = is_a(own, "bodily") and is_a(own, "deliberate")
    is_manual = is_manual or any(map(referents.is_concrete, own.head.dependents("obl:patient")))
    return is_unsaid and is_free and is_manual


def is_planned(own: Predicate) -> bool:
    """Whether the clause tells what someone in particular is going to do."""
    modals = {word.key for word in own.modals}
    is_set = "要" in modals and any(map(referents.is_time, own.head.children))
    is_set = is_set and not own.head.has_word(HABITUAL)
    is_future = is_set or not modals.isdisjoint(among("将 将要 将会 即将 就要"))
    return is_future and not own.negated and is_habit(own)


@lru_cache(maxsize=64)
def is_done(view: View, own: Predicate) -> bool:
    """Whether the clause tells of a finished event, by its aspect, its date or a report."""
    if not is_happening(own):
        return False
    for head in _series(view, own.head):
        adverbs = (word.key for word in head.dependents("advmod") if word.key not in "才新后早")
        if head.has_word(_DONE) or "time" in map(lexicon.adverb, adverbs):
            return True
    return not has_aspect(own.head) and (_is_report(view, own) or _is_dated(view, own.head))


def _is_dated(view: View, verb: Node) -> bool:
    """Whether a past date is the verb's own, or stands before it in its statement."""
    index = view.index[verb]
    earlier = view.words[view.opening(index) : index] if verb.relation != "acl" else ()
    for word in (*earlier, *verb.children):
        if word.relation in ("obl", "obl:tmod") and referents.is_time(word):
            is_length = (verb < word and not word.has("case")) or word.has("case:loc")
            text = view.form(*view.subtrees[word])
            if referents.PAST.search(text) and not (is_length or word.has_word(_SINCE)):
                return "每" not in text
    return False


@lru_cache(maxsize=64)
def is_ongoing(view: View, own: Predicate) -> bool:
    """Whether the clause describes a scene, by its aspect or by who acts where."""
    if not is_happening(own) or is_done(view, own):
        return False
    series = _series(view, own.head)
    if any(map(has_aspect, series)):
        return True
    subjects = [view.predicates[verb].subject for verb in series]
    subjects += [verb.head for verb in series if verb.relation == "acl"]
    subject = next(filter(None, subjects), None)
    is_bygone = any(referents.is_time(w) and w.key[-1] in "前去时候" for w in own.head.children)
    if subject is None or is_bygone or amount(own) or own.head.has_word(among("就 才")):
        return False
    is_bodily = is_a(own, "bodily")
    is_seen = is_bodily or not own.patient or senses.may_be(own.patient.key, "A", "B")
    is_one = referents.is_counted(subject) or any(map(has_aspect, subject.dependents("acl")))
    if referents.is_animate(subject) and is_one and is_seen:
        return True
    is_active = referents.is_person(subject) or is_bodily
    return is_active and own.head.key not in ("生活", "居住") and any(map(_is_placed, series))


@lru_cache(maxsize=64)
def is_episode(view: View, own: Predicate) -> bool:
    """Whether the clause is known to tell of one occasion."""
    if is_done(view, own) or is_ongoing(view, own):
        return True
    if not is_happening(own):
        return False
    head, is_someone = own.head, referents.is_specific(own.subject)
    if head.relation == "advcl" and head.has_word(among("后 之后 以后 时")):
        main = head.head and view.predicates.get(head.head)
        if main and is_done(view, main):
            return True
    if is_step(own):
        return True
    counter = own.subject and referents.number(own.subject)
    is_several = counter is not None and counter.key != "一"
    is_several = is_several or bool(
        own.subject and own.patient and referents.is_counted(own.patient)
    )
    if is_a(own, "event") and (
        is_someone or is_several or (own.subject and own.head.key[0] in "走跑跳爬骑")
    ):
        return True
    start, end = view.sentence(view.index[own.head])
    story = [each.own for each in view.statements if start <= each.start < end]
    if not (is_someone or is_a(own, "event", "bodily")):
        is_told = own.subject is not None and referents.is_person(own.subject)
        story = [other for other in story if is_told and other.subject is own.subject]
    is_rule = any(other.modals and not is_planned(other) for other in story)
    return (is_someone or not is_rule) and any(is_done(view, other) for other in story)


def _is_report(view: View, own: Predicate) -> bool:
    """Whether someone's words are given, which takes no 了: 官员表示，…"""
    speaker, head = own.subject, own.head
    if speaker is None or speaker.key == "人":
        return False
    if not (is_actor(speaker) or referents.kind(speaker) == "content"):
        return False
    is_class = speaker.has("amod", "acl") and not referents.is_specific(speaker)  # 迷信的老人说
    is_class = is_class and head.key not in among("表示 称 指出 透露 宣布")
    is_quoted = head.has("ccomp") or view.form(view.index[head] + 1) in (",", ":")
    return is_a(own, "saying") and is_quoted and not (is_class or head.has("obj"))


def is_setting(word: Node, verb: Node) -> bool:
    """Whether a word says when or where, and so may hold for the next clause too."""
    is_placed = referents.is_time(word) or word.has("case:loc") or word.has_word(among("在"))
    return word < verb and (
        word.key in ("曾", "曾经") or (word.relation[:3] == "obl" and is_placed)
    )


def _is_placed(verb: Node) -> bool:
    """Whether 在 puts the action at a spot, which is no city or country."""
    places = (word for word in verb.dependents("obl") if word.has_word(_AT))
    return any(word.upos != "PROPN" and referents.is_real_place(word) for word in places)


def _series(view: View, head: Node) -> list[Node]:
    """A verb, and those that share its aspect because no comma parts them."""
    linked = head.dependents("advcl", "conj", "xcomp")
    if head.head is not None and head.relation in ("advcl", "conj", "xcomp"):
        linked.append(head.head)
    start, end = view.clause(view.index[head])
    linked = [word for word in linked if not any(m.upos == "ADP" for m in word.dependents("mark"))]
    return [head, *(w for w in linked if w in view.predicates and start <= view.index[w] < end)]


def stays_particular(own: Predicate) -> bool:
    """Whether the clause is still no general truth without an article or an aspect marker."""
    subject = own.subject
    if subject is None or is_a(own, "bodily"):
        return True
    tests = referents.is_person, referents.is_specific, referents.is_plural
    return any(test(subject) for test in tests)


def is_individual(own: Predicate) -> bool:
    """Whether what several do, each is known to do. Not so 结婚, 组成, 抬 or 由甲和乙制定."""
    if own.head.upos == "ADJ":
        is_mutual = not set(own.head.key).isdisjoint("相同近远等似像亲熟配合谐")
        return lexicon.adjective(own.head.key) is not None and not is_mutual
    is_tie = own.patient is not None and own.patient.key in lexicon.TIES
    is_joint = own.agent is not None and own.agent.has_word(among("由"))
    is_shared = own.head.has("compound:ext") or (own.patient and own.head.key[-1] in "完光")
    return is_a(own, "distributive") and not (is_tie or is_joint or is_shared)
