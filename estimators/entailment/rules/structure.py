"""Rules that move words. A reversible move leads to one plain order, from either sentence."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.phrases import conjuncts, is_actor, is_location, is_quantity
from ....data.schemes.predicates import Predicate, is_stressed
from ....data.types.chunk import MODIFIER, ORDER
from ....data.types.sentence import Span
from .. import events, lexicon, referents, senses, taxonomy
from ..edit import Doubt, Edit, Pieces
from ..view import View

_HARM = re.compile("[偷抢骗撞咬砸摔烧淋]|.[坏破碎断丢伤死光]|[借拿骑]走")
GIVING = vocabulary("送 赠送 递 还 寄 交 卖 借 捐 付 退")
_AIR = (*taxonomy.OUTDOORS, taxonomy.INDOORS)
_LEAVING = vocabulary("挂 放 摆 贴 晾 堆 种 写 画 刻 印")  # they leave a thing in its place
_IN_ORDER = vocabulary("分别 依次 先后 相继 各")
_NEUTRAL = lexicon.HEDGES | vocabulary("没 没有 未 正 正在 刚 刚刚 曾")  # true of either subject
# First words of a phrase that may stand on either side of the subject.
_FRAMING = lexicon.HEDGES | vocabulary("按照 依照 根据 通过 经过 为了 由于 因为 随着 对于 从 比起")
_Moves = Iterator[tuple[Span, Pieces]]


def bei(view: View) -> Iterator[Edit]:
    """被: 大象被一个男人骑着 ↔ 一个男人骑着大象."""
    for head, own in view.predicates.items():
        if own.subject and own.subject.head is head:
            for marked, verb in _passives(view, head, own.subject):
                yield from _from_passive(view, own.subject, marked, verb)
        if own.patient and own.agent and not own.passive and events.is_done(view, own):
            verb, rest = _verb_and_rest(view, head)
            patient, clause = view.phrase(own.patient), view.clause(verb[0])
            into = patient, "被", verb, (max(patient[1], rest[0]), rest[1])
            yield Edit(ORDER, clause, clause, into, alone=True)


def _passives(view: View, head: Node, subject: Node) -> Iterator[tuple[Span, Node]]:
    """The marker with its agent, and the verb. A thing gives no orders: 杯子让猫打碎了."""
    is_thing = not referents.is_animate(subject)
    index = view.index[head]
    if view.form(index - 1) == "被" and senses.must_be(head.key, *senses.PEOPLE):
        for verb in head.dependents("compound:vv")[:1]:  # a person after 被 is the agent
            yield (index - 1, index + 1), verb
    for word in head.dependents("aux:pass", "obl:agent", "obl"):
        marker = view.form(view.subtrees[word][0])
        is_harm = marker == "给" and is_thing and _HARM.match(head.key)
        if subject < word < head and (
            marker in ("被", "让", "叫") or word.relation == "obl:agent" or is_harm
        ):
            yield view.subtrees[word], head
    if head.key in ("让", "叫", "给") and is_thing:
        for agent, verb in zip(head.dependents("obj"), head.dependents("xcomp"), strict=False):
            is_harm = _HARM.match(view.form(view.index[verb], view.index[verb] + 2))
            if is_harm and not verb.has("obj"):
                yield (view.index[head], view.subtrees[agent][1]), verb


def _from_passive(view: View, subject: Node, marked: Span, head: Node) -> Iterator[Edit]:
    (marker, end), patient = marked, view.subtrees[subject]
    clause, agent = view.clause(marker), (marker + 1, end)
    if marker + 1 >= end:
        return
    verb, rest = _verb_and_rest(view, head)
    link = end + (view.form(end) in ("所", "给") and end < verb[0])
    if view.form(marker) != "由":
        yield Edit(MODIFIER, (marker, link), clause, instead="被", what="agent")
    between, verb = (patient[1], marker), (link, verb[1])
    doubts = partial(_subjects_own, view, between, clause)
    move = partial(Edit, ORDER, (patient[0], clause[1]), clause, reversible=True, doubts=doubts)
    yield move((agent, between, "把", patient, verb, rest))
    is_robbed = head.key[0] in "偷抢骗" and referents.is_person(subject) and head.has("obj")
    if _takes_object(view, rest) or is_robbed:  # 他被人骗了五千元
        yield move((agent, between, verb, patient, rest))
    elif len(head.key) > 1 and head.key[-1] == "为" and verb[1] == view.index[head] + 1:
        yield move((agent, between, (link, verb[1] - 1), head.key[:-1], patient, "为", rest))


def _subjects_own(view: View, between: Span, clause: Span) -> Iterator[Doubt]:
    """What would pass to the new subject: 故意 in 小偷故意被抓住, or a later clause."""
    for word in view.tops(between):
        is_neutral = word.key in _NEUTRAL or lexicon.adverb(word.key) in ("comment", "time")
        if not (word.relation.startswith("obl") or is_neutral):
            yield "adverbial", word.form
    yield from _later_subjects(view, clause)


def _later_subjects(view: View, clause: Span) -> Iterator[Doubt]:
    for each in view.statements:
        if each.clause > clause and each.subject is None:
            yield "roles", each.own.head.form


def ba(view: View) -> Iterator[Edit]:
    """把: 她把窗户打开了 ↔ 她打开了窗户."""
    for head, own in view.predicates.items():
        for thing in head.dependents("obl:patient"):
            start, end = view.subtrees[thing]
            if view.form(start) not in ("把", "将") or head < thing:
                continue
            verb, rest = _verb_and_rest(view, head)
            clause, patient = view.clause(verb[0]), (start + 1, end)
            is_thing = senses.may_be(thing.key, "B", "Dk", "Dj", "Da")
            is_thing = is_thing and not referents.is_animate(thing)
            is_touched = any(w.upos == "NUM" or w.key == "一下" for w in view.words[slice(*rest)])
            if is_thing and not is_touched and events.is_done(view, own):
                into = patient, (verb[0], clause[1])  # 他把门关上了 → 门关上了
                yield Edit(MODIFIER, clause, clause, into, alone=True, what="agent")
            if head.relation == "advcl" and view.subtrees[head][1] == rest[0]:  # 把饭吃完就走
                clause, rest = (clause[0], rest[0]), (rest[0], rest[0])
            verb = end + (view.form(end) in ("给", "都") and end < verb[0]), verb[1]
            move = partial(Edit, ORDER, (start, clause[1]), clause, reversible=True)
            if _takes_object(view, rest):
                yield move((verb, patient, rest))
            elif view.form(rest[0]) == "给" or head.key.endswith("给"):
                yield move((verb, rest, patient))
            if view.form(start) == "将":
                yield move(("把", (start + 1, clause[1])))


def _verb_and_rest(view: View, verb: Node) -> tuple[Span, Span]:
    """A verb with its result and aspect, and what follows in the clause."""
    start, stop = view.index[verb], view.clause(view.index[verb])[1]
    end = start + 1
    for word in view.words[end:stop]:
        is_result = word.relation == "xcomp" and not word.has("obj", "advmod", "nsubj")
        if not (is_result or word.relation.startswith(("aux", "compound:", "discourse"))):
            break
        end += 1
    return (start, end), (end, stop)


def _takes_object(view: View, rest: Span) -> bool:
    """Whether the verb has room for an object: nothing follows it but a count, as in 骂了一顿."""
    return all(is_quantity(word) and word.key in "次下遍顿" for word in view.tops(rest))


def order(view: View) -> Iterator[Edit]:
    """Move a time, a place, a topic, a recipient or a conjunct: 走在雕塑下 ↔ 在雕塑下走."""
    for word in view.words:
        for span, into in swapped(view, word) if word.head is not None else ():
            yield Edit(ORDER, span, span, into, reversible=True, doubts=partial(_matching, view))
    for own in view.predicates.values():
        clause = view.clause(view.index[own.head])
        for moves in (_settings, _locations, _topics, _recipients):
            for span, into in moves(view, own):
                yield Edit(ORDER, span, (min(span[0], clause[0]), clause[1]), into, reversible=True)
        for into in _unstressed(view, own):
            yield Edit(ORDER, clause, clause, into, doubts=partial(_later_subjects, view, clause))


def swapped(view: View, noun: Node) -> _Moves:
    """Each two neighbours in the list that a noun heads, the other way round."""
    if noun.has("conj") and noun.relation != "conj":
        for left, right in pairwise(map(view.noun_phrase, conjuncts(noun))):
            if left[1] < right[0]:
                yield (left[0], right[1]), (right, (left[1], right[0]), left)


def _matching(view: View) -> Iterator[Doubt]:
    return (("collective", word.form) for word in view.words if word.key in _IN_ORDER)


def _settings(view: View, own: Predicate) -> _Moves:
    """他昨天来了 as 昨天他来了, and 坐在树下 as 在树下坐."""
    head, subject = own.head, own.subject and view.subtrees[own.subject]
    verb = view.at(head)
    for word in head.dependents("obl", "obl:tmod", "advmod", "aux"):
        start, end = view.subtrees[word]
        is_at = view.form(start) == "在" and word.relation.startswith("obl")
        is_free = is_at or referents.is_time(word) or view.form(start) in _FRAMING
        is_free = is_free or (word.has("mark:adv") and referents.is_specific(own.subject))
        if subject and start == subject[1] and word < head and is_free:
            yield (subject[0], end), ((start, end), subject)
        elif is_at and start == verb[1] and head.key in lexicon.POSTURES:
            yield (verb[0], end), ((start, end), verb)


def _locations(view: View, own: Predicate) -> _Moves:
    """桌上有一本书 as 一本书在桌上, and 墙上挂着画 as 画挂在墙上."""
    head = own.head
    (verb, rest), clause = _verb_and_rest(view, head), view.clause(view.index[head])
    is_posed = view.form(verb[0] + 1) == "着" and head.key in lexicon.POSTURES | _LEAVING
    if head.key == "有" or is_posed:
        match view.tops((clause[0], verb[0])), view.tops(rest):
            case [spot], [thing] if thing.relation == "obj" and (
                is_location(spot) or spot.key in _AIR
            ):
                yield clause, (rest, view.at(head) if is_posed else "", "在", view.phrase(spot))


def _topics(view: View, own: Predicate) -> _Moves:
    """这本书我看过 as 我看过这本书, and 苹果他吃了三个 as 他吃了三个苹果."""
    head, subject = own.head, own.subject
    if not (subject and is_actor(subject) and head.upos == "VERB" and not own.passive):
        return
    verb, rest = _verb_and_rest(view, head)
    if all(map(is_quantity, view.tops(rest))) and (
        own.patient or not senses.is_intransitive(head.key)
    ):
        for topic in head.dependents("dislocated", "nsubj", "obl", "obl:tmod"):
            start, end = view.subtrees[topic]
            is_bare = not (topic.has("case", "case:loc") or senses.may_be(topic.key, "C"))
            is_divided = referents.number(topic) and rest[0] < rest[1]  # 五个吃了两个
            if is_bare and not is_divided and topic < subject and end < verb[0]:
                yield (start, rest[1]), ((end, rest[1]), (start, end))


def _recipients(view: View, own: Predicate) -> _Moves:
    """送了我一本书, 给我送了一本书 and 送了一本书给我, as 送给了我一本书."""
    if (head := own.head).key not in GIVING:
        return
    verb, rest = _verb_and_rest(view, head)
    given = view.at(head), "给", (verb[0] + 1, verb[1])
    if head.has("iobj") and head.key not in "卖借":
        yield (verb[0], rest[1]), (*given, rest)
    for word in head.dependents("obl", "obj"):
        start, end = view.subtrees[word]
        if view.form(start) == "给" and end == verb[0] and head.key in "寄送递":
            yield (start, rest[1]), (*given, (start + 1, end), rest)
        elif word.relation == "obj" and view.form(end) == "给" and end + 1 < rest[1]:
            for aspect in (given[2], ""):
                yield (verb[0], rest[1]), (*given[:2], aspect, (end + 1, rest[1]), (rest[0], end))


def _unstressed(view: View, own: Predicate) -> Iterator[Pieces]:
    """What a cleft takes for granted: 他是昨天来的 → 他昨天来了, 他买的是书 → 他买了书."""
    verb, link = own.head, own.head.head
    if link is None or link.has("advmod", "aux") or not events.is_happening(own):
        return
    (start, end), stop = view.clause(view.index[verb]), view.subtrees[verb][1]
    before, after = (start, view.index[link]), (view.index[link] + 1, end - 1)
    if is_stressed(verb) and view.form(view.index[verb] + 1, end) == "的":
        if start < before[1] < after[1] - 2:
            yield (after, "了", before) if own.patient else (before, after, "了")
    elif link.key == "是" and before[1] == start and own.subject and events.is_done(view, own):
        yield ((start + 1, end),)  # 是他查出了问题
    elif verb.relation == "csubj" and view.form(stop - 1, stop + 1) == "的是" and stop + 1 < end:
        said, focus = (start, stop - 1), (stop + 1, end)
        if own.subject and events.is_a(own, "existential") and view.index[verb] + 2 == stop:
            yield said, "了" * (verb.key == "买"), focus
        elif not own.subject and verb.has("obj") and is_actor(link):  # 主持会议的是市长
            yield focus, said
