"""The modifiers of a verb: which may go, and why the others may not."""

from collections.abc import Iterator
from functools import partial

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.phrases import is_location, is_quantity
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import MODIFIER
from ....data.types.sentence import Span
from .. import events, lexicon, referents
from ..constructions import adverb_class, is_bare_adverb, is_real_setting, says_how
from ..edit import Doubt, Edit
from ..lexicon import among
from ..polarity import polarity_of
from ..scopes import ATTRIBUTES, THEN
from ..view import View

RESULTS = vocabulary("完 好 光 饱 干净 清楚 整齐")  # that leave the verb its object
_OCCURRENCES = vocabulary("下 次 遍 顿 趟 拳 脚 眼 口 声 年 天 小时 分钟")
_CHANGES = vocabulary(
    "增长 增加 提高 上升 上涨 扩大 延长 下降 减少 降低 下跌 缩短 缩小 领先 落后 推迟 提前 迟到"
)
_OFTEN = vocabulary("长久 常年 时常 老是 多次 再次 久 很久 好久 许久 长期")
_FAVOURS = vocabulary("买 做 写 打 寄 送 发 带 讲 唱 倒")
_NOW = vocabulary("现在 目前 如今")
_WITH = vocabulary("和 与 跟 同")
_BECAUSE = vocabulary("因为 由于 虽然 尽管")
_WHAT = {"manner": "manner", "time": "manner", "degree": "degree", "comment": "comment"}


def adverbial(view: View, word: Node, head: Node) -> Iterator[Edit]:
    """The drop of a word's phrase, if that is an adverbial of its head."""
    if (what := _kind(view, word, head)) is None:
        return
    start, end = view.subtrees[word]
    if word.relation == "compound:ext":  # 跑[得很快]
        end = view.clause(start)[1]
    phrase: Span = start, max(view.clause(view.index[head])[1], end)
    if what == "result":
        phrase = view.index[head], end
    elif head.relation in ATTRIBUTES and head.head is not None:
        phrase = view.noun_phrase(head.head)
    doubts = tuple if what in ("comment", "degree") else partial(_doubts, view, word, head, what)
    yield Edit(MODIFIER, (start, end), phrase, what=what, doubts=doubts)


def _kind(view: View, word: Node, head: Node) -> str | None:
    relation = word.relation
    is_stated = any(each.own.head is head for each in view.statements)
    if word.key in lexicon.ONLY | {"连"} and relation in ("advmod", "case"):
        return "comment" if is_stated or not head.has("obj") else None
    is_called = relation == "vocative" and referents.is_animate(word)  # 海鲜，他只吃虾 has a topic
    if is_called or relation == "discourse" or (relation == "cc" and word.key == "甚至"):
        return "comment"
    if word.key in ("曾", "曾经") and head.has_word(among("过")):
        return "comment"
    is_adverb = relation == "advmod" or (relation == "obl" and word < head and is_bare_adverb(word))
    if word.has("mark:adv") or (is_adverb and word.key not in ("正", "在", "正在")):
        return _WHAT.get(adverb_class(word) or "", "adverb")
    if relation == "aux" and word < head:
        return "adverb"
    if head not in view.predicates:
        return None
    if head < word:
        is_count = relation in ("obl", "obl:tmod", "obj") and is_quantity(word)
        is_count = is_count and (word.key in _OCCURRENCES or head.key in _CHANGES)
        is_quality = word.upos == "ADJ" and "bodily" in lexicon.verb(head.key)  # 搅拌均匀
        is_result = relation in ("compound:vv", "xcomp") and (word.key in RESULTS or is_quality)
        is_way = relation == "obl" and head.key in lexicon.POSTURES
        return "result" if is_count or is_result or is_way or relation == "compound:ext" else None
    if relation not in ("obl", "obl:tmod", "advcl"):
        return None
    opener = view.form(view.subtrees[word][0])
    if is_stated and (opener in _BECAUSE or (opener == "除了" and head.has_word(among("还 也")))):
        return "reason"
    is_marked = any(w.upos == "ADP" or w.key in ("因", "为了") for w in word.children)
    is_coverb = word.key in lexicon.CIRCUMSTANTIAL | {"对", "随"}
    is_phrase = is_marked or is_coverb or referents.is_time(word)
    if relation == "advcl" and (not is_phrase or any(e.own.head is word for e in view.statements)):
        return None
    return "time" if referents.is_time(word) else "circumstance"


def _doubts(view: View, word: Node, head: Node, what: str) -> Iterator[Doubt]:
    """An adverbial is a detail of an occasion. Of a state or a rule, it is a limit."""
    own = view.predicates.get(head)
    if what == "adverb" or (own is None and not (what == "manner" and head.upos == "VERB")):
        yield "adverbial", word.form
    elif own is None or what == "reason" or view.form(*view.subtrees[word]) in _NOW:
        return
    elif what == "manner":
        yield from _manner_doubts(view, word, own)
    else:
        is_flipped = polarity_of(view).flips(word) and events.is_action(head)
        is_once = events.is_episode(view, own) or events.is_planned(own)
        if word.upos == "PROPN" and own.subject and word < own.subject:  # 在印度，人们用手吃饭
            is_once = is_once and not events.is_ongoing(view, own)
        if not (is_flipped or is_once or _is_detail(view, word, own, what)):
            yield "state", own.verb.form
        yield from _earlier_settings(view, word, own)
        if what == "time" and not is_flipped:
            yield from _time_doubts(view, word, own)
        elif what == "circumstance":
            yield from _circumstance_doubts(view, word, own)
        elif what == "result":
            yield from _result_doubts(view, word, head)
        if not (what == "result" or is_flipped or says_how(view, word, own)):
            yield from _amounts(view, word, own)


def _earlier_settings(view: View, word: Node, own: Predicate) -> Iterator[Doubt]:
    """Without its own date or place, a clause takes that of one before: 昨天他来了，[今天]走了."""
    if not events.is_setting(word, own.head) or word.has_word(among("后 之后 以后")):
        return
    first, start = view.sentence(view.index[word])[0], view.opening(view.index[word])
    for each in (each for each in view.statements if first <= each.start < start):
        for other in view.words[each.start : view.index[each.subject or each.own.head]]:
            is_alike = referents.is_time(other) == referents.is_time(word)
            if is_alike and other.head and events.is_setting(other, other.head):
                yield "adverbial", other.form


def _manner_doubts(view: View, word: Node, own: Predicate) -> Iterator[Doubt]:
    """How often, how long or how lawfully may be what a clause is about."""
    head = own.head
    if word.key in among("刚才 先前 一度") and not head.has_word(among("了 过")):
        yield "adverbial", word.form  # he no longer does
    is_possible = any(modal.key[0] in "能会可" for modal in own.modals)
    is_rule = not (events.is_action(head) or referents.is_specific(own.subject))
    if word.key in events.HABITUAL | _OFTEN and (own.negated or is_possible or is_rule):
        yield "adverbial", word.form  # 他经常不吃早饭
    is_allowed = is_possible or head.relation in ("xcomp", "ccomp")
    if word.key in lexicon.NORMS - {"有效"} and is_allowed and not own.negated:
        yield "state", own.verb.form  # 可以依法使用武器
    if word.key in among("马上 即刻") and view.form(view.clause(view.index[head])[1] - 1) == "了":
        yield "modal", word.form  # it is about to
    is_timed = any(referents.is_time(other) and head < other for other in head.children)
    if word.key in among("按日 按月 按年") or (is_timed and word.key in among("早 提前")):
        yield "quantifier", word.form


def _is_detail(view: View, word: Node, own: Predicate, what: str) -> bool:
    """What someone does somewhere or by some means, they do. A time may say that they used to."""
    if what == "result" and own.head.has_word(among("了")) and is_quantity(word):  # 住了[五年]
        return True
    if own.head.key == "有" and what == "circumstance" and not (own.negated or own.modals):
        return referents.is_specific(own.subject) and referents.is_real_place(word)
    if own.head.has_word(events.HABITUAL) and (what == "time" or is_location(word)):
        return False  # 在家里他通常用筷子
    if not events.is_action(own.head) or any(word < modal for modal in own.modals):
        return False
    if what == "time":
        text = view.form(*view.subtrees[word])
        is_bygone = word.key[-1] in "前去时候" or text[-1] in "前时" or text[:2] in ("从前", "当年")
        return text[-1] in "内起" if own.modals else events.is_habit(own) and not is_bygone
    is_judged = any(quality.upos == "ADJ" for quality in own.head.dependents("xcomp"))  # 表现突出
    is_done_so = what == "result" and (events.is_habit(own) or own.head.key in _CHANGES)
    return is_done_so or says_how(view, word, own) or (events.is_habit(own) and not is_judged)


def _time_doubts(view: View, word: Node, own: Predicate) -> Iterator[Doubt]:
    """Without its time, a clause would be about now: [明天]他走了, [当时]他正在睡觉."""
    head = own.head
    keys = (part.key for part in word.phrase() if part.upos != "ADP")
    is_future = any(map(referents.FUTURE.fullmatch, (*keys, view.form(*view.subtrees[word]))))
    is_now = events.has_aspect(head) and not word.has("case", "mark")
    if (is_future and not own.modals) or is_now:
        yield "adverbial", word.form
    if "每" in view.form(*view.subtrees[word]) and any(map(referents.number, head.children)):
        yield "quantifier", word.form  # 每周上两次课
    if view.form(view.subtrees[word][0]) == "直到" and not events.is_done(view, own):
        yield "adverbial", word.form
    if word.relation == "advcl" and own.modals and word.has_word(among("时")):
        yield "condition", view.quote(view.subtrees[word])
    is_rule = head.has_word(THEN) or (events.is_step(own) and not events.is_done(view, own))
    is_clause = word.relation == "advcl" or word.has("acl")
    if is_clause and is_rule and not referents.is_specific(own.subject):
        yield "condition", view.quote(view.subtrees[word])  # 水开了以后，火就灭了


def _amounts(view: View, word: Node, own: Predicate) -> Iterator[Doubt]:
    """An amount is that of its time and place: [去年]公司赚了一亿元."""
    start = view.subtrees[word][0]
    is_opening = start == view.opening(start) and (own.subject is None or word < own.subject)
    is_opening = is_opening and (referents.is_time(word) or word.has_word(among("在")))
    later = [each.own for each in view.statements if is_opening and start < each.start]
    for other in (own, *later):
        if measure := events.amount(other):
            is_count = measure.key in _OCCURRENCES and events.is_episode(view, other)
            yield from () if is_count else [("quantifier", view.quote(view.subtrees[measure]))]


def _circumstance_doubts(view: View, word: Node, own: Predicate) -> Iterator[Doubt]:
    marker, verb = view.words[view.subtrees[word][0]], own.head
    if marker.relation not in ("case", "mark") and marker.upos not in ("VERB", "ADP"):
        is_real = referents.is_real_place(word) or is_real_setting(view, word, own)
        if not (is_location(word) and is_real):
            yield "adverbial", word.form
    elif marker.key in ("给", "为", "替", "对", "帮"):
        if not _is_beneficiary(marker, own):
            yield "roles", marker.form  # 妈妈[给孩子]洗澡
    elif not (marker.key in lexicon.CIRCUMSTANTIAL or _is_way(view, word, own)):
        yield "adverbial", marker.form
    elif marker.key in _WITH and not (events.is_individual(own) or events.is_a(own, "saying")):
        yield "collective", verb.form


def _is_way(view: View, word: Node, own: Predicate) -> bool:
    """Whether a phrase says how, on what grounds or from where."""
    match view.form(view.subtrees[word][0]):
        case "经" | "凭":
            return events.is_done(view, own)
        case "由":
            return is_location(word) or referents.is_side(word)
    return says_how(view, word, own)


def _is_beneficiary(marker: Node, own: Predicate) -> bool:
    """Whether 给 or its like adds someone, and leaves the subject its role. Not so 给狗吃骨头."""
    verb, thing = own.head, own.patient
    if marker.has("aux") or thing is None:
        is_told = events.is_a(own, "saying") and (marker.key != "给" or verb.key[0] in "说讲介解")
        return is_told or marker.has("aux")
    if marker.key == "对" or (marker.key == "给" and verb.key in "吃喝看听穿戴尝抽闻娶偷"):
        return False
    is_new = referents.is_counted(thing) or not referents.is_concrete(thing)
    return verb.key in _FAVOURS or (is_new and events.is_a(own, "existential"))


def _result_doubts(view: View, word: Node, head: Node) -> Iterator[Doubt]:
    if word.relation == "compound:ext":
        rest = view.tops((view.index[word] + 1, view.clause(view.index[word])[1]))
        if any(top.upos not in ("ADJ", "ADV") for top in rest):
            yield "roles", word.form
    elif word.has("case"):
        is_literal = referents.is_real_place(word) and not head.has_word(among("了"))
        if not is_literal or head.key in ("住", "居住", "靠", "待", "立"):
            yield "idiom", head.form
