"""Rules that keep a part of what a verb says: its subject, its result or its place."""

from collections.abc import Iterator
from functools import partial

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import HEAD
from ....data.types.sentence import Span
from .. import events, lexicon, referents, senses
from ..edit import Doubt, Edit
from ..lexicon import among
from ..view import View
from .attributes import idioms
from .structure import GIVING

_WATCHING = vocabulary("看 看见 看到 观看 注视 盯 望")
# Results that are true of the patient, and those that are true of the subject.
_OF_PATIENT = vocabulary(
    "开 碎 破 断 坏 倒 湿 死 灭 醒 哭 红 脏 裂 塌 沉 肿 哑 伤 干净 睡 秃 弯 瞎"
)
_OF_SUBJECT = vocabulary("醉 累 饱")
# Verbs that also tell what happens to their object.
_LABILE = vocabulary("开 关 打开 关上 融化 打碎 打破 摔坏 弄坏 折断 吹倒")
_PLACING = vocabulary("写 画 放 种 建 贴 挂 装 刻 印 存 买 卖 写字 画画 安装 签字 倒 加 盖")


def svo(view: View) -> Iterator[Edit]:
    """The same subject, verb and object. An activity may lose its object: 他在吃梨 → 他在吃."""
    for head, own in view.predicates.items():
        drop = partial(Edit, HEAD, phrase=view.clause(view.index[head]), what="object")
        if head.key in lexicon.ACTIVITIES and not head.has("xcomp", "ccomp", "obl:patient"):
            for word in head.dependents("obj"):
                yield drop(view.subtrees[word], doubts=partial(_object_doubts, view, word, own))
        is_given = head.key.removesuffix("给") in GIVING - {"借"} | {"教"}
        for word in head.dependents("iobj", "obl") if is_given and own.patient else ():
            if word.relation == "iobj" or (head < word and word.has_word(among("给"))):
                yield drop(view.subtrees[word])
        for word in head.dependents("ccomp", "obj") if head.key in _WATCHING else ():
            for who in word.dependents("nsubj")[:1]:  # 看见他[在哭]
                if who < word and referents.is_animate(who):
                    yield drop((view.subtrees[who][1], view.subtrees[word][1]))
        if events.is_done(view, own):
            yield from _results(view, own)


def _object_doubts(view: View, noun: Node, own: Predicate) -> Iterator[Doubt]:
    yield from idioms(view, noun)
    if own.subject and not referents.is_animate(own.subject):
        yield "roles", own.subject.form


def _results(view: View, own: Predicate) -> Iterator[Edit]:
    """他打碎了杯子 → 杯子碎了, 他喝醉了 → 他醉了, and 她哭湿了手帕 → 她哭了."""
    head = own.head
    edit = partial(Edit, HEAD, view.at(head), view.clause(view.index[head]))

    def outcome(*into: Span | str) -> Edit:
        return edit(into, alone=True, what="result")

    is_labile = head.key in _LABILE or (len(head.key) == 2 and head.key[1] in "好完")
    if own.patient and is_labile and senses.may_be(own.patient.key, "B", "Dk", "Dj"):
        yield outcome(view.phrase(own.patient), head.form + "了")
    complements = [w.key for w in head.dependents("compound:vv", "xcomp") if not w.children]
    for result in (head.key[1:], *complements):
        if result in _OF_SUBJECT and not (own.patient and referents.is_animate(own.patient)):
            holder = own.subject
        elif result in _OF_PATIENT and _is_literal(own, result):
            holder = own.patient
        else:
            continue
        if holder and (holder.upos != "NOUN" or senses.may_be(holder.key, "A", "B")):
            yield outcome(view.phrase(holder), result + "了")
        is_voiced = head.key[0] in "哭笑喊唱" and not own.passive
        if is_voiced and own.subject and referents.is_animate(own.subject):
            yield outcome(view.phrase(own.subject), head.key[0] + "了")


def _is_literal(own: Predicate, result: str) -> bool:
    """Not so 气死了, 吓坏了孩子 or 跑断了腿."""
    deed = own.head.key[0]
    if result == "开":
        return deed in "推拉撬踢撞"
    if result == "死":
        return deed in "打杀咬撞毒淹烧射砍踩压"
    if result not in "坏断破倒" or (result == "倒" and deed in "打推撞绊踢摔"):
        return True
    return deed not in "说跑笑" and not (own.patient and referents.is_animate(own.patient))


def place(view: View) -> Iterator[Edit]:
    """Keep where the subject is, and drop what it does: 她在厨房做蛋糕 → 她在厨房."""
    for head, own in view.predicates.items():
        verb, stop = view.index[head], view.clause(view.index[head])[1]
        for word in head.dependents("obl"):
            start, end = view.subtrees[word]
            if view.form(start) not in ("在", "沿着") or referents.is_time(word):
                continue
            doubts = partial(_place_doubts, view, word, own)
            drop = partial(Edit, HEAD, what="action", doubts=doubts)
            if head.relation == "acl":  # 在街上[跑步]的人
                stop = view.subtrees[head][1] - 1
            if own.subject and word < own.subject and head.relation != "acl":  # 在街上，他跑着
                into = view.phrase(own.subject), (start, end)
                yield drop((start, stop), (start, stop), into, alone=True)
            elif end <= verb < stop:
                yield drop((end, stop), (start, stop))
            elif start == verb + 1 and head.key in lexicon.POSTURES:
                yield drop((verb, start), (verb, end))
            elif start == verb + 1 and view.form(verb - 1) == "被" and head.key in "关留困锁放落":
                yield drop((verb - 1, start), (verb - 1, end))


def _place_doubts(view: View, noun: Node, own: Predicate) -> Iterator[Doubt]:
    """The place may be the object's, as in 在黑板上写字, or that of a habit."""
    head = own.head
    if not referents.is_real_place(noun):
        yield "adverbial", noun.form
    if head.has_word(among("过")) or (noun < head and not events.is_ongoing(view, own)):
        yield "state", own.verb.form
    is_area = senses.may_be(noun.key, *senses.PLACES) or noun.upos in ("PROPN", "PRON")
    is_area = is_area and not senses.must_be(
        noun.key, "Be05", "Be06", "Bn07", "Bn15"
    )  # water, walls
    is_kept = events.has_aspect(head) and head.key in "开养存租"
    is_filled = own.patient is None and senses.must_be(noun.key, "Bk", "Bp16", "Bc02", "Da26")
    if is_kept or (is_filled and noun < head):  # 在上海租着房, 在黑板上涂鸦
        yield "roles", head.form
    is_handled = own.patient or (len(head.key) == 2 and senses.may_be(head.key[1], "B"))  # 钓鱼
    is_beside = noun.has_word(among("旁 旁边 边 前 前面 下"))
    is_surface = head.key in _PLACING and (noun.has_word(among("上")) or not is_area)
    if noun < head and (is_surface or (is_handled and not (is_area or is_beside))):
        yield "roles", head.form
