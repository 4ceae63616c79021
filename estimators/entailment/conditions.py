"""Clauses that are conditions with no 如果 to say so."""

from itertools import pairwise

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import DOWN, DUTIES, OPERATORS, UP
from ...data.schemes.phrases import is_actor
from ...data.schemes.predicates import Predicate
from . import events, lexicon, referents, senses
from .lexicon import among
from .links import ends_in_saying
from .scopes import THEN, Mark, Scoped, is_conditional
from .view import Statement, View

_BUT_SO = vocabulary("因为 由于 所以 因此 因而 于是 虽然 虽 尽管 但 但是 可是 不过 然而 却 而且 而")
_FACTUAL = _BUT_SO | vocabulary(
    "而是 以 其中 特别 特别是 尤其 尤其是 否则 包括 例如 比如 像是 意味着 备用"
)
_ALSO = vocabulary("并 并且 且 还 也 又 同时 再 然后")
_ASPECTS = vocabulary("了 过 着 正 在")
_DETAILS = vocabulary("已 已经 刚 刚刚 曾 的 太 没有 与")  # of what has happened
_PLANS = vocabulary("我 我们 你 您 再 一定 肯定 会 可以 要")
_NEEDS = DUTIES - {"要"}  # which may be only a wish
_HEARERS = vocabulary("你 你们 您")
_WOULD = vocabulary("会 将 能 可 可以 必 必然 势必 一定 肯定 自然 容易 即可 即")


def conditions(view: View) -> Scoped:
    """Each mark between a condition and its outcome, with the words that it covers."""
    for _, end in view.clauses:
        if _is_case(view, end):
            yield from _case(view, end)
    yield from _unmarked(view)
    for each in view.statements:
        yield from _judged_deed(view, each)


def _judged_deed(view: View, statement: Statement) -> Scoped:
    """A deed with no doer may be the subject of a later verb: 酒后开车构成犯罪."""
    own = statement.own
    is_governor = own.head.key in OPERATORS or events.is_a(own, "upward")
    if own.subject or own.modals or is_governor or events.is_done(view, own):
        return
    for verb in own.head.dependents("xcomp", "conj"):
        is_near = view.index[verb] < statement.clause[1] and not verb.has("cc", "mark", "punct")
        is_deed = not lexicon.verb(verb.key).isdisjoint(("deliberate", "bodily"))
        if is_near and verb.has("obj") and not is_deed:
            yield (statement.start, view.index[verb]), Mark("condition", view.at(verb))


def _is_case(view: View, end: int) -> bool:
    """Whether a clause names a case with 的, as statutes do: 违反规定的，处以罚款."""
    if view.form(end - 1, end + 1) != "的,":
        return False
    start, last = view.clause(end - 1)[0], view.form(end - 2)
    keys = {word.key for word in view.words[start:end]}
    is_stressed = not keys.isdisjoint(among("是 还是 就是 了 很 挺 蛮 真 非常 也 正如 我 会"))
    after = view.words[min(end + 1, len(view) - 1)]
    is_stressed = is_stressed or after.key in _BUT_SO or view.form(end + 2) in "。!"
    is_vivid = len(last) > 1 and last[-1] == last[-2]  # 暖暖的
    return not (is_stressed or is_vivid or view.form(start, end) in lexicon.INTERJECTIONS)


def _case(view: View, end: int) -> Scoped:
    """A case is downward, and what follows it is not stated."""
    (first, last), start = view.sentence(end - 1), view.clause(end - 1)[0]
    mark = Mark("condition", (end - 1, end))
    yield (max(first, view.opening(start)), start), mark
    yield (start, end), mark._replace(direction=DOWN)
    yield (end, last), mark._replace(direction=UP)
    if outcome := next((each for each in view.statements if end <= each.start < last), None):
        yield (start, end), Mark("condition", view.at(outcome.own.verb), UP)


def _unmarked(view: View) -> Scoped:
    """A clause that may be a condition cannot go. One that is likely to be cannot change either."""
    leads_on = False  # whether the later clause is a condition that this one may begin
    for first, second in reversed(list(pairwise(view.statements))):
        is_marked = any(map(is_conditional, view.words[first.start : first.end]))
        is_marked = is_marked or _is_case(view, first.end)
        is_open = view.form(second.start - 1) == "," and not is_marked
        is_begun = _is_case(view, second.end) and second.subject is None and not first.own.modals
        is_open = is_open and (is_begun or not _is_fact(view, first, second))
        is_likely = is_open and (leads_on or _is_outcome(view, first, second))
        if is_likely:
            is_enough = second.own.head.has_word(THEN | _WOULD)  # else it holds of each item
            spares = () if is_enough else ("degree", "conjunct")
            mark = Mark("condition", view.at(second.own.verb), spares=spares)
            yield (first.start, first.end), mark
        if is_likely or (is_open and _may_restrict(view, first, second)):
            rest = second.start, view.sentence(first.start)[1]
            yield rest, Mark("condition", view.at(first.own.verb), UP)
        leads_on = _is_case(view, first.end) or ((is_marked or is_likely) and first.subject is None)


def _is_fact(view: View, first: Statement, second: Statement) -> bool:
    """Whether the first of two clauses is known to be stated, by a link or by its own form."""
    own, later = first.own, second.own
    if _is_pending(view, first, second):
        return False
    is_linked = any(view.form(each.start) in _FACTUAL for each in (first, second))
    if is_linked or own.head.has_word(_FACTUAL) or later.head.has_word(_FACTUAL):
        return True
    if _is_limit(view, first, second):
        return is_past(view, later.head)
    is_graded = any(map(events.is_graded, (own.head, *own.head.dependents("xcomp"))))
    is_dated = any(referents.YEAR.match(word.key) for word in view.words[first.start : first.end])
    if (is_graded and not _is_then(view, second)) or is_dated or own.head.key == "不错":
        return True
    if events.is_a(own, "saying") and (own.head.has("ccomp") or ends_in_saying(view, first)):
        return own.subject is not None and not _is_hearer(own)
    is_named = first.subject is not None and first.subject.upos == "PROPN"
    is_lasting = first.subject and own.patient and events.is_a(own, "state") and not own.negated
    is_lasting = is_lasting and (second.subject or not later.modals)
    if (is_named or is_lasting) and not (_is_hearer(own) or later.head.has_word(THEN)):
        return True
    if _is_hearer(own) and any(word.key in _HEARERS for word in later.head.phrase()):
        return bool(own.modals)  # 考了第一，我送你一台电脑
    if events.is_step(own) and not events.is_a(later, "deliberate"):  # 喝热水，有益健康
        return events.is_event(later) and not _is_outcome(view, first, second)
    if _is_then(view, second) or later.modals or later.head.has_word(_WOULD):
        is_one_story = second.subject is None and not later.modals
        is_told = is_past(view, own.head) if _is_then(view, second) else events.is_done(view, own)
        is_known = is_told or (is_one_story and events.is_episode(view, own))
        is_known = (is_known or events.is_description(own)) and not _is_hearer(own)
        return is_past(view, later.head) or is_known or bool(own.modals)
    is_described = events.is_description(own) and not _is_hearer(own)
    is_told = events.is_episode(view, own) and not (own.subject and _is_hearer(own))
    return is_described or is_told or bool(own.modals) or events.is_done(view, later)


def _is_pending(view: View, first: Statement, second: Statement) -> bool:
    """Whether a clause may be still to come, since a plan follows: 雨停了，我们再走."""
    own, later = first.own, second.own
    words = {word.key for word in view.words[first.start : first.end]}
    rest = {word.key for word in view.words[second.start : second.end]}
    is_willed = any(modal.key in among("敢 想 要 肯 愿意") for modal in own.modals)
    if is_willed and (rest & _NEEDS or (first.subject and first.subject.key in _HEARERS)):
        return True  # 你敢动手，我马上报警
    if "谁" in words & rest or "吗" in rest:
        return "吗" not in rest
    if (
        "了" not in words
        or first.start > view.sentence(first.start)[0]
        or (words | rest) & _FACTUAL
    ):
        return False
    is_detailed = words & _DETAILS or any(map(referents.number, own.head.dependents("obj")))
    is_over = is_detailed or any(map(referents.PAST.fullmatch, words))
    is_told = later.head.has_word(_ALSO - {"再"} | _ASPECTS) or events.is_graded(later.head)
    if is_over or is_told or later.head.upos != "VERB" or events.is_description(later):
        return False
    is_step = own.subject and not is_actor(own.subject) and events.is_step(later)  # 水开了，放面
    return bool(is_step or rest & _PLANS)


def _is_limit(view: View, first: Statement, second: Statement) -> bool:
    """Whether an opening clause tests a limit, or has no subject where the next has its own."""
    own = first.own
    if first.start > view.sentence(first.start)[0] or referents.is_specific(first.subject):
        return False
    is_test = own.head.key in lexicon.THRESHOLDS or own.head.has_word(lexicon.THRESHOLDS)
    is_unowned = first.subject is None and second.subject is not None and own.head.upos == "VERB"
    is_step = events.is_step(own) and events.is_a(second.own, "deliberate")
    is_seen = events.has_aspect(own.head) or own.head.has_word(among("刚 刚刚 已 已经"))
    is_told = is_seen or events.is_description(own) or events.is_graded(own.head)
    return is_test or (is_unowned and not (is_step or is_told))


def is_past(view: View, verb: Node) -> bool:
    """Whether aspect stands inside the clause. A final 了 may be future: 你不来，我就走了."""
    index = view.index[verb]
    has_aspect = any(word.form in "了过着" for word in verb.dependents("aux"))
    return has_aspect and index + 2 < view.clause(index)[1]


def _is_then(view: View, statement: Statement) -> bool:
    """Whether 就 or 才 makes a clause follow from the one before, and not from its own verb."""
    own = statement.own
    earlier = (word for word in own.head.dependents("advcl", "obl:tmod") if word < own.head)
    is_answered = any(view.index[word] >= statement.start for word in earlier)
    is_plain = own.head.upos in ("VERB", "ADJ") and not events.is_description(own)
    is_plain = is_plain and own.head.key != "在"
    is_contrast = statement.subject is not None and own.head.has_word(among("则"))
    return own.head.has_word(THEN) and is_plain and not (is_answered or is_contrast)


def _is_outcome(view: View, first: Statement, second: Statement) -> bool:
    """Whether the second clause reads as what would follow: 价格合适，我买; 多喝水，有益健康."""
    own, later = first.own, second.own
    if _is_pending(view, first, second):
        return True
    if _is_then(view, second) or (later.head.has_word(THEN) and _is_hearer(own)):
        return True
    is_personal = any(word.key in _HEARERS | {"我", "我们"} for word in later.head.phrase())
    if second.subject is not None:
        is_anyway = later.head.has_word(among("也")) and _is_limit(view, first, second)
        is_offer = events.is_happening(later) and not later.head.has_word(_ALSO)
        is_promise = is_personal and (is_offer or is_anyway)
        is_listed = own.head.upos == "ADJ" and later.head.has_word(_ALSO)
        is_ruled = later.modals or (later.negated and _is_hearer(own))
        return is_promise or bool(is_ruled and not is_listed)
    if later.head.key in ("使", "让") and events.is_a(own, "deliberate"):  # a purpose, or 使人舒服
        return later.head.has_word(among("人"))
    if first.subject and own.head in later.head.dependents("advcl") and not own.head.has("mark"):
        return not referents.is_specific(own.subject)  # 法院办理案件，实行回避制度
    is_effect = senses.may_do(later.head.key, *senses.EFFECTS) or not events.is_event(later)
    is_opening = own.subject is None and first.start == view.sentence(first.start)[0]
    is_general = not referents.is_specific(own.subject) and later.head.upos == "VERB"
    is_state = (is_opening or is_general) and events.is_a(later, "state")
    is_judged = is_state or (is_opening and is_effect)
    is_act = events.is_event(own) and not events.is_a(own, "state")
    return is_act and (is_judged or bool(later.modals)) and not _is_added(later)


def _may_restrict(view: View, first: Statement, second: Statement) -> bool:
    """Whether a clause may say when the next holds: 温度升高，体积膨胀; 发现问题，及时报告."""
    own, later = first.own, second.own
    is_refused = own.head.has_word(among("不")) and events.is_action(own.head)  # 他不道歉，我走
    if _is_limit(view, first, second) or (is_refused and first.subject and second.subject):
        return True
    if referents.is_specific(own.subject) or _is_added(later):
        return False
    if not events.is_event(own) or (events.is_a(own, "state") and not own.negated):
        return bool(later.modals)
    is_task = events.is_a(own, "deliberate") and not own.negated
    return second.subject is not None or not is_task


def _is_added(own: Predicate) -> bool:
    """Whether a link adds the clause to the last. After a modal it adds a deed: 应当同时建设."""
    links = (word for word in own.head.children if word.key in _ALSO)
    return any(not any(modal < link for modal in own.modals) for link in links)


def _is_hearer(own: Predicate) -> bool:
    """Whether the subject is "you", or is left out as it would be then."""
    return own.subject is None or own.subject.key in _HEARERS
