"""Rules that move words.

A rule proposes every division of a clause that its pattern allows. Only a division that spells
the other sentence is used, so the alignment, not the parser, settles where a phrase ends.
"""

import re
from collections.abc import Iterator

from ....data.types.chunk import MODIFIER, ORDER
from ....data.types.sentence import Span
from .. import lexicon
from ..edit import PATIENT_END, SOMEONE, Edit
from ..view import View
from .phrases import conjuncts

_VERB_LENGTH = 4  # words: a verb, its result, its direction and its aspect
_TOPIC = re.compile("((?:e|[nr]的)[^v]*?n)(r|a?n们?)([dt]*v+[了过]?了?)")  # 这本书我看过
_PLACED = re.compile("([^v在有]*l)(有|v着)([^,]+)")  # 桌子上有一本书

_Move = tuple[Span, tuple[Span | str, ...]]


def bei(view: View) -> Iterator[Edit]:
    """被: 大象被一个男人骑着 ↔ 一个男人骑着大象."""
    for match in view.find("被"):
        marker = match.start()
        clause = view.clause(marker)
        for agent, verb in _arguments_and_verbs(view, marker):
            if agent[0] < agent[1]:
                yield Edit(MODIFIER, agent, clause, what="agent")
            if (patient := _patient(view, clause, marker)) is None:
                continue
            if view.form(marker) == "被":  # 让 may yet be a cause: 这本书让我哭了
                yield from _outcome(view, patient, (verb[0], clause[1]))
            doer = agent if agent[0] < agent[1] else SOMEONE
            adverbials, rest = (patient[1], marker), (verb[1], clause[1])
            into = doer, adverbials, verb, patient, PATIENT_END, rest
            yield Edit(ORDER, (patient[0], clause[1]), clause, into, reversible=True)


def _patient(view: View, clause: Span, marker: int) -> Span | None:
    """The subject, if only adverbials stand between it and 被."""
    subject = view.subject((clause[0], marker + 1))
    if subject is None or subject[1] > marker:
        return None
    between = view.shape[subject[1] : marker]
    return subject if re.fullmatch(r"(?:[dtka地]|[在p][^v]*[nrl])*+", between) else None


def ba(view: View) -> Iterator[Edit]:
    """把: 她把窗户打开了 ↔ 她打开了窗户."""
    for match in view.find("把"):
        clause = view.clause(match.start())
        for patient, verb in _arguments_and_verbs(view, match.start()):
            if patient[0] < patient[1]:
                yield from _outcome(view, patient, (verb[0], clause[1]))
                into = verb, patient, PATIENT_END, (verb[1], clause[1])
                yield Edit(ORDER, (match.start(), clause[1]), clause, into, reversible=True)


def _outcome(view: View, patient: Span, predicate: Span) -> Iterator[Edit]:
    """What is done to a thing has happened to it: 他把门关上了 → 门关上了. Not so 把小李打了."""
    noun, clause = view.form(patient[1] - 1), view.clause(patient[0])
    is_animate = view.is_person(patient[1] - 1) or "动物" in lexicon.categories(noun)
    if not is_animate and re.fullmatch("v[va]*了", view.shape[slice(*predicate)]):
        yield Edit(MODIFIER, clause, clause, (patient, predicate), what="agent")


def _arguments_and_verbs(view: View, marker: int) -> Iterator[tuple[Span, Span]]:
    """Each way to read the words after 把 or 被 as a noun phrase and then a verb."""
    start, end = marker + 1, view.clause(marker)[1]
    for middle in range(start, end):
        ends_noun = middle == start or view.kind(middle - 1) in "nr们lq"
        if not ends_noun or view.kind(middle) in "的们和l":
            continue
        first = middle + (view.form(middle) in ("给", "所") and view.kind(middle + 1) == "v")
        verbs = [m.start() for m in view.find("[va]", (first, end))][:2] or [first]
        stops = {stop for verb in verbs for stop in range(verb + 1, verb + 1 + _VERB_LENGTH)}
        for stop in sorted(stop for stop in stops | {end} if stop <= end):
            if view.kind(stop) not in "的们l" and (stop == end or view.kind(stop - 1) != "n"):
                yield (start, middle), (first, stop)


def order(view: View) -> Iterator[Edit]:
    """Move a time, a place, a topic or a conjunct: 走在雕塑下 ↔ 在雕塑下走."""
    for left, right in conjuncts(view):
        phrase, into = (left[0], right[1]), (right, (left[1], right[0]), left)
        if view.noun_phrase(0) != view.clause(left[0]):  # nouns alone are for `head`
            yield Edit(ORDER, phrase, phrase, into, reversible=True, what="pair")
    for clause in view.clauses:
        for span, into in (*_moved_settings(view, clause), *_moved_nouns(view, clause)):
            yield Edit(ORDER, span, clause, into, reversible=True)


def _moved_settings(view: View, clause: Span) -> Iterator[_Move]:
    subject = view.subject(clause)
    for match in view.find("t+|在[^,v在]*?(?:l|[nr](?![^vdp把被,]))", clause):
        start, end = match.span()
        if subject and start == subject[1] and view.kind(end) not in "的,":
            yield (subject[0], end), ((start, end), subject)
        elif view.form(start - 1) in lexicon.POSTURES and view.kind(start) == "在":
            yield (start - 1, end), ((start, end), (start - 1, start))


def _moved_nouns(view: View, clause: Span) -> Iterator[_Move]:
    if match := _PLACED.fullmatch(view.shape, *clause):
        where, (verb, _), thing = map(match.span, (1, 2, 3))
        if view.noun_phrase(thing[0]) == thing and view.kind(clause[0]) != "p":
            yield clause, (thing, (verb, verb + (match[2] != "有")), "在", where)
    if match := _TOPIC.fullmatch(view.shape, *clause):
        topic, subject, predicate = map(match.span, (1, 2, 3))
        if view.is_person(subject[1] - 1) and not view.is_person(topic[1] - 1):
            yield clause, (subject, predicate, topic)
