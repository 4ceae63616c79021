"""Rules that drop an object, a conjunct, a predicate or a clause."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ....data.types.chunk import CLAUSE, CONSTITUENT, HEAD, MODIFIER
from ....data.types.sentence import Span
from .. import lexicon
from ..edit import Edit
from ..view import View
from .phrases import PREDICATE, conjuncts, prepositional

_FACTIVES = ("看见", "看到", "听见", "发现", "知道", "注意到", "意识到")
_WATCHING = re.compile("(?:观看|看见|看着|注视|盯着|望着)[着了]?")
_DIRECTIONS = ("起", "起来", "下", "下来", "开", "完")


def svo(view: View) -> Iterator[Edit]:
    """The same subject, verb and object. An activity may lose its object: 他在吃梨 → 他在吃."""
    for match in view.find("(?:(?<!v)在(?:[^,v]*[nl])?d*v着?|v着)(?=[^,])"):
        rest = view.rest(match.end())
        if view.noun_phrase(match.end()) == rest:
            yield Edit(HEAD, rest, view.clause(match.start()), what="object")
    for match in view.find("(v[着了]?)(?:[em]+q)?[an]*[nr]们?(?=[d在]*v[^的,]*(?![^,]))"):
        if _WATCHING.fullmatch(view.form(*match.span(1))) and view.is_person(match.end() - 1):
            rest = view.rest(match.end())  # 我看见他[在哭]
            yield Edit(HEAD, rest, view.clause(match.start()), what="witness")


def coordination(view: View) -> Iterator[Edit]:
    """Drop one of several nouns or predicates: 坐在滑板上在乡间滑行 → 坐在滑板上."""
    for left, right in conjuncts(view):
        phrase = _series(view, left, right)
        yield Edit(CONSTITUENT, (left[1], right[1]), phrase, what="conjunct")
        yield Edit(CONSTITUENT, (left[0], right[0]), phrase, what="conjunct")
    for first, second in _serial_predicates(view):
        yield Edit(HEAD, second, (first[0], second[1]), what="predicate")
        yield Edit(MODIFIER, first, (first[0], second[1]), what="predicate")
    for match in view.find("(d?a)(da)(?![^,])"):  # 又高又瘦
        if view.form(match.start(2)) == "又":
            yield from (Edit(HEAD, match.span(n), match.span(), what="conjunct") for n in (1, 2))
    for before, after in pairwise(view.clauses):
        if view.subject(after) is None and view.has("va是有", after) and not view.is_frame(before):
            yield Edit(CLAUSE, after, _statement(view, before), what="clause")
            start = subject[1] if (subject := view.subject(before)) else before[0]
            if view.kind(start) in PREDICATE + "tk" and view.kind(start + 1) != "的":
                yield Edit(CLAUSE, (start, before[1]), _statement(view, after), what="predicate")


def _series(view: View, left: Span, right: Span) -> Span:
    """The whole list in which two conjuncts stand."""
    start, end = left[0], right[1]
    if view.kind(start - 1) == "和":
        start = len(view.shape[:start].rstrip("和nr们emqa"))
    if view.kind(end) == "和":
        end = (view.noun_phrase(end + 1) or right)[1]
    return start, end


def _serial_predicates(view: View) -> Iterator[tuple[Span, Span]]:
    """Two predicates with no comma between them."""
    for start, stop in view.clauses:
        start = subject[1] if (subject := view.subject((start, stop))) else start
        for verb in (match.start() for match in view.find("[v有]", (start, stop))):
            for end in _predicate_ends(view, verb):
                if view.kind(end) in "vdpak和在把" and view.has("v", (end, stop)):
                    yield (verb, end), (end, stop)
                    if view.form(end) in lexicon.CONJUNCTIONS:
                        yield (verb, end + 1), (end + 1, stop)


def _predicate_ends(view: View, verb: int) -> Iterator[int]:
    """Where a verb's aspect, place and object end. A bare verb may govern the next: 开始跑."""
    end = verb + 1 + (view.form(verb + 1) in _DIRECTIONS)
    end += view.kind(end) in "了着过在"
    is_joined = view.kind(end) == "k" or view.form(end) in ("又", "、")
    if end > verb + 1 or is_joined or lexicon.is_means(view.form(verb)):
        yield end
    if phrase := view.noun_phrase(end):
        yield phrase[1] + (view.kind(phrase[1]) == "l")


def clause(view: View) -> Iterator[Edit]:
    """Keep some clauses of several: 小男孩在哭，因为他被雪球击中了 → 小男孩在哭."""
    clauses = view.clauses
    subjects = list(map(view.subject, clauses))
    for number, (own, subject) in enumerate(zip(clauses, subjects, strict=True)):
        if subject and view.form(subject[1]) in _FACTIVES:  # [我看见]他在哭
            rest = subject[1] + 1 + (view.kind(subject[1] + 1) == "了"), own[1]
            if (inner := view.subject(rest)) and view.has("v是有在", (inner[1], rest[1])):
                yield Edit(CLAUSE, (own[0], rest[0]), rest, what="witness")
        is_impersonal = view.shape[slice(*own)] == "v了" and any(subjects[1:2])  # 下雨了
        stands_alone = number == 0 and (view.kind(own[0]) == "k" or is_impersonal)
        if view.is_frame(own) or not (subject or stands_alone):
            continue
        after = number + 1  # clauses that borrow this subject go with it
        while subject and after < len(clauses) and subjects[after] is None:
            after += 1
        if kept := clauses[after:] or clauses[:number][-1:]:
            span = own[0], clauses[after - 1][1]
            yield Edit(CLAUSE, span, _statement(view, kept[0]), what="clause")


def _statement(view: View, clause: Span) -> Span:
    """A clause without the 因为 or 但是 that opens it."""
    return clause[0] + (view.kind(clause[0]) == "k" and clause[1] > clause[0] + 1), clause[1]


def place(view: View) -> Iterator[Edit]:
    """Keep where the subject is, and drop what it does: 她在厨房做蛋糕 → 她在厨房."""
    for match in view.find("在"):
        at, end = view.rest(match.start())
        verb = view.form(at - 1)
        if verb in lexicon.POSTURES:
            yield Edit(HEAD, (at - 1, at), (at - 1, end), what="predicate")
        elif verb in lexicon.CONFINING and view.kind(at - 2) == "被":
            yield Edit(HEAD, (at - 2, at), (at - 2, end), what="predicate")
        elif view.kind(at - 1) != "v" and (where := prepositional(view, at)) and where[1] < end:
            yield Edit(HEAD, (where[1], end), (at, end), what="action")
        for inner in view.find("(?<=nl)的[emqan]+l", (at, end)):  # 在车里[的座位上]
            if view.form(inner.start() - 1) in ("里", "内", "中"):
                yield Edit(HEAD, inner.span(), (at, inner.end()), what="attribute")
        for inner in view.find("(?<=n)的[emqan]*nl", (at, end)):  # 在教室[的桌子旁]
            if _is_inside(view, inner.span()):
                yield Edit(HEAD, inner.span(), (at, inner.end()), instead="里", what="attribute")


def _is_inside(view: View, part: Span) -> bool:
    """Whether a place is at a piece of furniture of a building or an institution."""
    whole, piece = (lexicon.senses(view.form(index)) for index in (part[0] - 1, part[1] - 2))
    is_building = any(code.startswith(("Bn01", "Bn03", "Dm")) for code in whole)
    return is_building and any(code.startswith("Bp26") for code in piece)
