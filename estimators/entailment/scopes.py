"""How far each of a sentence's operators reaches.

An operator of Chinese stands before what it governs. So its scope is measured in the order of the
words, and the tree may only say where it ends. Where the two disagree, nothing is known.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import (
    DOWN,
    NEGATIONS,
    NEITHER,
    OPERATORS,
    UP,
)
from ...data.types.sentence import Span
from . import events, lexicon, referents
from .lexicon import among
from .triggers import triggers
from .view import Statement, View

ATTRIBUTES = ("acl", "amod", "nmod", "compound")
THEN = vocabulary("就 才 便 则 那么")
BOUNDS = vocabulary("最多 至多 顶多 不超过 不多于 少于 不到 不足")  # downward before a numeral

_GUARDS = {
    "negative modal": "negation",
    "denial": "negation",
    "determiner": "quantifier",
    "exception": "quantifier",
    "purpose": "condition",
    "report": "attitude",
    "definition": "state",
}
_BUT = vocabulary("但 但是 可是 不过 然而 结果")
_MAY = vocabulary("可以 可 有权")
_BANS = vocabulary("不得 不准 不许 不要 不应 请勿 切勿 禁止 严禁 防止 避免 不允许")
_UNRESTRICTIVE = ("degree", "manner", "reason", "conjunct")
_UNLIMITING = ("degree", "manner", "conjunct", "disjunct")
_ALLOWABLE = ("deliberate", "saying", "upward")  # classes of verb
_SUMS = vocabulary("一共 总共 共 共有 共计 合计 总计 累计 平均 正好 恰好 刚好")
_OF_ONE_CLAUSE = vocabulary("几乎 差不多 差点 险些")
_EVEN = vocabulary("即使 即便 就算 哪怕 纵然 无论 不论 不管")


class Mark(NamedTuple):
    """What one word does to others: which way truth is kept there, and whether they are stated."""

    guard: str
    cause: Span
    direction: int = NEITHER
    asserts: bool = False
    spares: tuple[str, ...] = ()  # the kinds of drop that it does not bear on

    def unknown(self) -> Mark:
        return self._replace(direction=NEITHER)


Scoped = Iterator[tuple[Span, Mark]]


def scopes(view: View) -> Scoped:
    """Each operator's marks, with the words that they cover."""
    for cause, operator in triggers(view):
        mark = Mark(_GUARDS.get(operator.kind, operator.kind), cause, operator.direction)
        yield from _REACH[operator.kind](view, mark)


def _enclosure(view: View, index: int) -> Span | None:
    """The brackets or the attribute that shut a word in."""
    for start, end in view.brackets:
        if start < index < end:
            return start, end
    word = view.words[index]
    if index == view.clause(index)[0] and word.key in OPERATORS and word.key not in NEGATIONS:
        return None  # 大概医生喜欢的人来了
    for top in (word, *word.ancestors()):
        if top.head is not None and top.relation in ATTRIBUTES and top < top.head:
            start, end = view.subtrees[top]
            # A clause with no other predicate may have been misparsed as a noun phrase.
            is_sure = top.head.head is not None or top.head in view.predicates or start > 0
            if is_sure and top.upos == "ADJ" and (start, end) == (index, index + 2):
                return start, end  # 不饱和脂肪
            is_closed = view.form(end - 1) == "的" and index < end - 1
            return (start, end - 1) if is_sure and is_closed else None
    return None


def clause_end(view: View, index: int) -> int:
    return (_enclosure(view, index) or view.clause(index))[1]


def sentence_end(view: View, index: int) -> int:
    return (_enclosure(view, index) or view.sentence(index))[1]


def before(view: View, mark: Mark) -> Scoped:
    """What stands before an operator restricts it: 他昨天没来. A quantified subject does not."""
    index = mark.cause[0]
    start, _ = _enclosure(view, index) or (view.opening(index), index)
    is_sum = view.form(*mark.cause) in _SUMS
    mark = mark._replace(direction=NEITHER, asserts=True, spares=() if is_sum else _UNRESTRICTIVE)
    own = view.predicate_at(view.words[index])
    if own and (subject := own.subject):
        first, last = view.subtrees[subject]
        is_all = referents.is_universal(subject) or own.head.has_word(among("都"))
        is_some = subject.has_word(among("有些 有的 一些")) or view.form(first - 1) == "有些"
        if (is_all or is_some or referents.is_specific(subject)) and start <= first < last <= index:
            yield (start, first), mark
            start = last
    yield (start, index), mark


def _after(view: View, mark: Mark, last: int) -> Scoped:
    """A downward word is surely so in its verb's phrase only, but may reach as far as `last`."""
    start, end = mark.cause
    own = view.predicate_at(view.words[end - 1])
    sure = min(view.subtrees[own.head][1], clause_end(view, start)) if own else end
    for later in view.words[end:sure]:
        is_clause = later in view.predicates and later.relation in ("conj", "parataxis")
        is_clause = is_clause and not _is_banned_too(view, mark, later)
        is_clause = is_clause or (
            later.key == "也" and view.form(view.index[later] + 1) in NEGATIONS
        )
        if later.key in THEN or later.key in lexicon.CONNECTIVES or is_clause:
            sure = min(sure, view.subtrees[later][0])
    if own and mark.guard == "negation" and _is_ground(view, own.head):
        sure = end
    sure = max(sure, end) if mark.direction == DOWN else last
    yield (end, sure), mark
    yield (sure, last), mark.unknown()


def _is_banned_too(view: View, mark: Mark, verb: Node) -> bool:
    """Whether a verb is an item of a ban's list: 不得出租、转让或者抵押."""
    is_listed = view.form(view.index[verb] - 1) in ("、", "或", "或者")
    return is_listed and view.form(*mark.cause) in _BANS


def _is_ground(view: View, verb: Node) -> bool:
    """Whether a clause may be the cause of the next verb: 他没交作业被批评了."""
    end = view.clause(view.index[verb])[1]
    is_under = verb.relation in ("advcl", "csubj")
    later = [verb.head] if is_under else verb.dependents("xcomp", "conj")
    is_near = any(w and view.index[w] < end and w.has_word(among("会 了 被 就")) for w in later)
    return is_near or verb.has_word(among("因为 由于")) or "所以" in view.form(end, end + 2)


def _negation(view: View, mark: Mark) -> Scoped:
    yield from before(view, mark)
    clauses = view.words[mark.cause[1] - 1].dependents("ccomp")  # 没有人在家里，以这种方式…
    ends = (view.index[clause] for clause in clauses)
    yield from _after(view, mark, clause_end(view, max([mark.cause[0], *ends])))


def _modal(view: View, mark: Mark) -> Scoped:
    word, own = view.form(*mark.cause), view.predicate_at(view.words[mark.cause[0]])
    if word in NEGATIONS:
        yield from before(view, mark)
    if word in _MAY:  # what is allowed may be so only in some places, or for some things
        is_ability = own and lexicon.verb(own.head.key).isdisjoint(_ALLOWABLE)
        is_advice = own and own.subject and own.subject.upos == "PRON"  # 你可以买[一些]水果
        spares = (*_UNLIMITING, "attribute", "quantity") if is_advice else _UNLIMITING
        mark = mark._replace(direction=UP if is_ability else NEITHER, spares=spares)
    elif word in _BANS or (mark.direction == NEITHER and word[0] != "只"):  # it holds of each item
        mark = mark._replace(spares=("conjunct",))
    is_wide = own is None or own.head.has("ccomp")
    is_wide = is_wide or (own and own.subject and mark.cause[0] < view.index[own.subject])
    yield from _afterthought(view, mark)
    yield from _after(view, mark, _modal_end(view, mark.cause, bool(is_wide)))


def _modal_end(view: View, cause: Span, is_wide: bool) -> int:
    """A modal may hold for later clauses, up to a 但是, another modal or a subject of their own."""
    things = view.words[cause[1] - 1].dependents("obj")  # 否认指控并…
    ends = [end for _, end in map(view.subtrees.__getitem__, things) if view.form(end) == "并"]
    for each in view.statements:
        is_parted = view.form(each.start) in _BUT or view.form(each.start - 1) == ";"
        is_parted = is_parted or (view.form(*cause) in _OF_ONE_CLAUSE and not is_wide)
        if is_parted or each.own.modals or (each.subject and not is_wide):
            ends.append(each.start)
    return min([sentence_end(view, cause[0]), *(end for end in ends if end > cause[0])])


def _attitude(view: View, mark: Mark) -> Scoped:
    """It governs the rest of the sentence. At the end, it governs the start: 他走了，我猜."""
    index = mark.cause[0]
    last = sentence_end(view, index)
    turns = (each.start for each in view.statements if view.form(each.start) in _BUT)
    turn = next((start for start in turns if index < start < last), last)
    yield (mark.cause[1], turn), mark._replace(spares=("conjunct",))
    yield (turn, last), mark._replace(direction=UP)
    rest = view.words[mark.cause[1] : last]
    is_free = not (_enclosure(view, index) or view.form(index - 1) in NEGATIONS)
    if is_free and all(word.upos in ("PUNCT", "PART", "AUX") for word in rest):
        yield (view.sentence(index)[0], view.clause(index)[0]), mark


def _afterthought(view: View, mark: Mark) -> Scoped:
    """A hedge or a tag that ends a sentence alone governs its start: 他走了，大概."""
    (start, end), (first, _) = view.clause(mark.cause[0]), view.sentence(mark.cause[0])
    is_alone = start == mark.cause[0] and view.form(mark.cause[1], end) in "是吧的"
    if is_alone and end == view.clauses[-1][1]:
        yield (first, start), mark.unknown()._replace(spares=("degree",))


def _sentence(view: View, mark: Mark) -> Scoped:
    yield view.sentence(mark.cause[0]), mark


def _mood(view: View, mark: Mark) -> Scoped:
    """A question or a command covers its statement, those whose subject it shares, and the rest."""
    index = mark.cause[0]
    quoted = next((span for span in view.quotations if span[0] < index < span[1]), None)
    first, last = _enclosure(view, index) or quoted or view.sentence(index)
    start, end = view.opening(index), min(last, view.clause(index)[1])
    if view.form(*view.clause(index)) in lexicon.INTERJECTIONS and start == first:
        return
    if mark.guard == "question" and "?" not in view.form(index, last):  # 我知道他买了什么
        own = view.predicate_at(view.words[index])
        is_inner = own and own.head.relation in ("ccomp", "csubj", "xcomp", "obj", "acl")
        yield (max(first, start, view.subtrees[own.head][0] if own and is_inner else 0), end), mark
        yield from _afterthought(view, mark)
        return
    if mark.guard == "command":
        mark = mark._replace(spares=("manner", "degree", "conjunct"))
    for each in reversed(view.statements):
        is_told = each.own.head.key == "有" or events.is_graded(each.own.head)
        if each.end <= start and (is_told or events.is_description(each.own)):
            first = max(first, each.end)
            break
        is_own = each.subject or each.own.head.has("cop") or view.form(each.end - 1) in "的了"
        if each.start <= start and is_own and view.form(each.start) not in ("还是", "或者"):
            first = max(first, each.start if each.subject else min(start, each.end))
            break
    yield (first, end if view.words[index].upos == "PART" else last), mark


def _quantifier(view: View, mark: Mark) -> Scoped:
    """很少 is downward before a verb, and 最多 before a number. 只 states what it restricts."""
    start, end = mark.cause
    rest = view.words[end : view.clause(start)[1]]
    if view.form(start, end) in BOUNDS:
        is_plain = any(word.upos == "NUM" for word in rest[:4]) and view.form(end) != "的"
        is_plain = is_plain and not any(word.head and word.head.xpos == "M" for word in rest[:1])
    else:
        is_plain = bool(rest) and rest[0].upos in ("VERB", "ADP", "AUX", "ADV")
    mark = mark._replace(asserts=view.form(start, end) in lexicon.ONLY)
    if view.form(start, end) == "主要" and view.form(end) in ("有", "包括"):  # the list is open
        mark = mark._replace(spares=("conjunct",))
    yield from _negation(view, mark if is_plain else mark.unknown())


def _noun(view: View, cause: Span) -> Node:
    """The noun that an operator modifies, or else the operator's own last word."""
    word = view.words[cause[1] - 1]
    if word.head and word.relation == "advmod" and word.head.relation in ATTRIBUTES:
        word = word.head
    if word.head and word.relation == "advmod" and word.head.upos == "NOUN":  # 凡是
        return word if word.head in view.predicates or word.head.head is None else word.head
    if word.head and word.relation == "clf":
        word = word.head
    return word.head if word.head and word.relation in (*ATTRIBUTES, "det", "nummod") else word


def _is_each(view: View, cause: Span, noun: Node) -> bool:
    """Whether "all" is known to mean each one, and no sum, mean or ratio."""
    own, keys = view.predicate_at(noun), {w.key for w in view.words[slice(*view.clause(cause[0]))]}
    if keys & _SUMS or noun.has("case:loc") or noun.has_word(lexicon.USING):
        return False
    if view.form(*cause)[0] in "每任凡":
        return (counter := referents.number(noun)) is None or counter.key == "一"
    if own is None or noun.head is None:
        return True
    is_formed = own.head.key.endswith("成") or own.head.has_word(among("成"))  # 围成一圈
    if is_formed or noun.head.key in lexicon.USING:
        return False
    return noun is not own.subject or bool(keys & among("都 均 一律") or own.modals or own.negated)


def _determiner(view: View, mark: Mark) -> Scoped:
    """Its noun phrase. Up to the verb nothing is known, since it may belong to a later noun."""
    noun = _noun(view, mark.cause)
    start, end = view.noun_phrase(noun)
    mark = mark._replace(direction=mark.direction * _is_each(view, mark.cause, noun), asserts=True)
    if view.index[noun] < mark.cause[1] or referents.is_time(noun):  # 学生全部来了, 每个周末
        yield from before(view, mark)
        last = view.clause(end - 1)[1]
        is_rate = any(word.upos == "NUM" for word in view.words[end:last])  # 每周打扫一次
        is_share = noun.upos == "ADV" and (mark.direction == NEITHER or noun.key == "凡是")
        yield (mark.cause[1], last if is_rate or is_share else end), mark.unknown()
        return
    top = noun
    while top.head and top.relation not in ("nsubj", "nsubj:pass", "obl"):
        if top.relation == "obj" and top.head.relation != "acl":
            break
        top = top.head
    if view.form(*mark.cause)[0] not in "其别":  # what stands before it may say of which
        domain = view.opening(start), start
        yield domain, mark._replace(direction=NEITHER, spares=(*_UNRESTRICTIVE, "time"))
    if not any(word.has("conj") or word.has("obj") for word in noun.dependents(*ATTRIBUTES)):
        mark = mark._replace(spares=("conjunct",))  # 任何单位[和个人]
    yield (start, end), mark
    yield (end, min(view.subtrees[top][1], view.clause(end - 1)[1])), mark.unknown()


def _comparison(view: View, mark: Mark) -> Scoped:
    """A superlative in a noun phrase compares what that phrase names, within what stands before."""
    word = view.words[mark.cause[1] - 1]
    inner = (each for each in (word, *word.ancestors()) if each.relation in (*ATTRIBUTES, "nummod"))
    nouns = [each.head for each in inner if each.head and word < each.head]
    if not (nouns or word.upos == "NOUN"):
        is_stated = view.form(*mark.cause) in ("首次", "第一次")
        yield from _negation(view, mark._replace(asserts=is_stated, spares=("conjunct",)))
        return
    noun = max(nouns, default=word)
    start, end = view.subtrees[noun][0], view.index[noun] + 1
    mark = mark._replace(asserts=not referents.is_measure(noun))  # 最高十年
    yield (start, end), mark
    own = view.predicate_at(noun)
    if noun.key == "次":
        yield from _negation(view, mark)
    if own is None or re.match("更|第[^一1]", view.form(*mark.cause)):
        return
    if own.subject is not noun:
        after = view.subtrees[own.subject][1] if own.subject else 0
        yield (max(view.opening(start), after), start), mark._replace(spares=("time", "manner"))
    elif own.verb.key in ("是", "为"):  # 最好的时间是明天早上
        yield (end, view.clause(view.index[own.head])[1]), mark


def _condition(view: View, mark: Mark) -> Scoped:
    """如果 turns its own clause downward, and leaves the outcome upward but not stated.

    The outcome starts at the first 就 or modal, or else with the last statement.
    """
    index = mark.cause[0]
    (first, last), (start, end) = view.sentence(index), view.clause(index)
    is_closing = view.form(*mark.cause) == "的话"
    if is_closing and any(map(is_conditional, view.words[start:index])):
        return
    if mark.direction == UP:  # 否则 opens the outcome itself
        yield (index, last), mark
        return
    later = [each for each in view.statements if end <= each.start < last]
    later = list(takewhile(lambda each: not _is_other_case(view, each), later))
    if not later:  # the outcome is in the same clause, or came first
        is_stated = view.form(*mark.cause) in _EVEN
        is_here = any(word.key in THEN for word in view.words[index:end])
        if not is_here:
            yield (first, view.opening(index)), mark._replace(direction=UP, asserts=is_stated)
        yield (view.opening(index), last), mark.unknown()
        return
    outcomes = (each for each in later if each.own.modals or each.own.head.has_word(THEN))
    outcome = next(outcomes, later[-1])
    is_plain = outcome.start == end + 1
    yield (start, end), Mark("condition", view.at(outcome.own.verb), UP)  # it needs its outcome
    yield (view.opening(index), index), mark.unknown()
    yield from _after(view, mark if is_plain else mark.unknown(), outcome.start)
    yield (outcome.start, last), mark._replace(direction=UP)


def _is_other_case(view: View, statement: Statement) -> bool:
    return view.form(statement.start - 1) == ";" or view.form(statement.start) == "否则"


def is_conditional(word: Node) -> bool:
    return word.key in OPERATORS and OPERATORS[word.key].kind == "condition"


def _purpose(view: View, mark: Mark) -> Scoped:
    verb, end = view.words[mark.cause[0]].head, clause_end(view, mark.cause[0])
    is_closed = verb and verb.relation == "advcl" and view.subtrees[verb][1] > mark.cause[1] + 1
    yield (mark.cause[1], min(end, view.subtrees[verb][1]) if verb and is_closed else end), mark


def _disjunction(view: View, mark: Mark) -> Scoped:
    """Each alternative is upward, and none is stated."""
    index = mark.cause[0]
    item, scope = view.words[index].head, _enclosure(view, index) or view.clause(index)
    if view.form(index - 1) == "(":
        scope = view.clause(index)
    elif item and item.head and item.relation == "conj" and item.upos == item.head.upos == "NOUN":
        scope = view.subtrees[item.head]
    is_opening = index == scope[0] or view.form(index - 1) in ("要不", "不然", "再不")
    yield view.sentence(index) if is_opening else scope, mark._replace(direction=UP)


_REACH = {
    "negation": _negation,
    "negative modal": _modal,
    "denial": _modal,
    "modal": _modal,
    "command": _mood,
    "question": _mood,
    "report": _sentence,
    "exception": _sentence,
    "definition": _sentence,
    "condition": _condition,
    "purpose": _purpose,
    "attitude": _attitude,
    "determiner": _determiner,
    "quantifier": _quantifier,
    "comparison": _comparison,
    "disjunction": _disjunction,
}
