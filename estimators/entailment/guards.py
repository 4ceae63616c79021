"""The guards by name. Each gives the word that forbids an `Edit` of a `View`, or None.

They share one judgement of an edit, from its words' polarity and its rule's doubts. Each reports
the part that bears its name, so that it can be switched off.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

from ...data.schemes.operators import DOWN, NEGATIONS, NEITHER, UP
from . import lexicon, referents
from .edit import Doubt, Edit, Guard
from .polarity import polarity_of
from .scopes import Mark
from .view import View

NAMES = (
    *("question", "command", "condition", "negation", "quantifier", "comparison", "modal"),
    *("attitude", "disjunction", "quotation", "privative", "idiom", "adverbial", "state"),
    *("roles", "collective", "complement"),
)
_ITEMS = ("conjunct", "disjunct", "predicate", "clause", "sequel")  # of a series
# The guards of words after which a clause may need the next one.
_UNFINISHED = ("condition", "question", "disjunction", "quotation", "negation")
_ATTITUDES = ("question", "command", "attitude", "modal", "complement")
_ADDABLE = (
    *("attribute", "noun", "manner", "object", "time", "circumstance", "result", "predicate"),
    "disjunct",
)
_SCOPING = NEGATIONS | lexicon.HEDGES
_CROSSABLE = lexicon.HEDGES | {"不", "没", "没有", "未", "都", "所有", "全部"}


class NamedGuard:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, view: View, edit: Edit) -> str | None:
        return _objections(view, edit, edit.doubts).get(self.__name__)

    def __repr__(self) -> str:
        return f"GUARDS[{self.__name__!r}]"


GUARDS: dict[str, Guard] = {name: NamedGuard(name) for name in NAMES}


def may_add(view: View, edit: Edit) -> bool:
    """Whether undoing a drop may follow from a premise: 他没买车 gives 他没买新车."""
    if edit.into or edit.what not in _ADDABLE:
        return False
    polarity = polarity_of(view)
    is_downward = polarity.has_downward and any(
        mark.direction == DOWN for mark in polarity.marks(edit.span)
    )
    return is_downward or edit.what == "disjunct"


@lru_cache(maxsize=8)
def _objections(view: View, edit: Edit, doubts: object) -> dict[str, str]:
    marks = _crossed(view, edit) if edit.reversible else _unsafe(view, edit)
    found: list[Doubt] = [(mark.guard, view.quote(mark.cause)) for mark in marks]
    return dict(reversed([*found, *edit.doubts()]))


def _unsafe(view: View, edit: Edit) -> list[Mark]:
    """The marks that keep an edit from holding. A drop needs an upward context."""
    polarity = polarity_of(view)
    if edit.alone:  # what is taken out must be stated
        kept = [piece for piece in edit.into if not isinstance(piece, str) and piece[0] < piece[1]]
        spans = [*kept, edit.span] if edit.what == "result" else kept
        return [mark for span in spans for mark in polarity.marks(span, False) if not mark.asserts]
    if edit.what == "aside":  # it stands outside what is said, under any operator
        start, end = edit.span
        marks = polarity.reaching(edit.span)
        return [m for m in marks if m.guard == "quotation" or start < m.cause[1] <= end]
    if edit.what == "comment":  # it restricts nothing
        marks = (m for m in polarity.reaching(edit.span) if not (m.asserts or m.direction == UP))
        return [m for m in marks if m.guard not in _ATTITUDES or m.cause[0] == edit.span[0]]
    marks = _bearing(view, edit)
    spared = [mark for mark in marks if edit.what in mark.spares and not edit.added]
    is_banned = edit.what == "conjunct" and any(mark.direction == DOWN for mark in spared)
    if is_banned or (edit.what == "disjunct" and spared):  # 可以坐车或者走路: each is allowed
        return [mark for mark in marks if mark.direction != UP and mark not in spared]
    marks = [mark for mark in marks if mark not in spared]
    wanted = DOWN if edit.added != (edit.what == "disjunct") else UP
    flips = [mark for mark in marks if mark.direction == DOWN]
    unsafe = [mark for mark in marks if mark.direction == NEITHER]
    if prod(mark.direction for mark in flips) != wanted or not _are_nested(view, flips):
        unsafe = flips + unsafe
    if edit.what in _ITEMS:  # the item may be an alternative
        unsafe += [mark for mark in marks if mark.guard == "disjunction"]
    return unsafe


def _bearing(view: View, edit: Edit) -> list[Mark]:
    """The marks that bear on this kind of drop."""
    polarity = polarity_of(view)
    if edit.what in ("clause", "reason"):
        return list(polarity.reaching(edit.span))
    if edit.what == "sequel":  # what comes first stands, whatever it may do to the rest
        marks = polarity.reaching(edit.span)
        return [m for m in marks if m.guard in _UNFINISHED or m.cause[0] >= edit.span[0]]
    marks = polarity.marks(edit.span, is_dropped=not (edit.instead or edit.into))
    if edit.what == "action":  # what is kept depends on the verb that goes
        marks += [mark for top in view.tops(edit.span) for mark in polarity.marks(view.at(top))]
    if edit.what == "disjunct" and (edit.added or any(mark.direction == DOWN for mark in marks)):
        return [mark for mark in marks if mark.guard != "disjunction"]
    return marks


def _are_nested(view: View, flips: list[Mark]) -> bool:
    """Whether one downward word is known to govern the other, so that the two cancel."""
    if len(flips) != 2:
        return len(flips) < 2
    outer, inner = sorted(flips, key=lambda mark: mark.cause)
    is_wide = view.form(*outer.cause) in ("不是", "并非", "没有", "不可能", "不能")
    is_wide = is_wide or outer.guard != "negation"
    return is_wide and outer in polarity_of(view).reaching(inner.cause)


def _crossed(view: View, edit: Edit) -> Iterator[Mark]:
    """The operators whose scope a move may change. A negation or a hedge alone changes none."""
    start, end = edit.span
    words = view.words[start:end]
    keys = {word.key for word in words}
    is_counted = any(word.upos == "NUM" for word in words)
    if keys & _SCOPING and "都" not in keys:  # 没看所有的书 is not 所有的书没看
        is_counted |= any(referents.is_some(w) or referents.is_universal(w) for w in words)
    for (first, last), mark in polarity_of(view).scoped:
        if mark.guard == "quotation":
            if first < start < last or first < end < last:
                yield mark
        elif edit.into and start <= mark.cause[0] < end:
            is_plain = view.form(*mark.cause) in _CROSSABLE
            if not (is_plain and not is_counted or mark.guard == "comparison" and mark.asserts):
                yield mark
