"""Guards for the words in whose reach a sentence does not imply its parts.

An edit that keeps the meaning (`reversible`) is safe under most of them.
"""

from collections.abc import Iterable
from itertools import chain

from ..edit import Edit
from ..view import View
from . import cues, reach
from .reach import before_passive, cues_in, in_clause, in_sentence, touches


def _first(*found: Iterable[str]) -> str | None:
    return next(chain(*found), None)


def negation(view: View, edit: Edit) -> str | None:
    """他没买红色的车 does not give 他没买车."""
    return None if edit.reversible else _first(in_clause(view, edit, cues.NEGATION))


def question(view: View, edit: Edit) -> str | None:
    """A question asserts nothing: 他买了新车吗？"""
    if edit.reversible:
        return None
    return _first(in_sentence(view, edit, cues.QUESTION), in_clause(view, edit, cues.ASKED))


def command(view: View, edit: Edit) -> str | None:
    """Nor does a command: 请按红色的按钮, 把门关上."""
    if edit.reversible:
        return None
    if view.kind(0) == "把" and not view.has("了", view.clause(0)):
        return view.quote((0, 1))
    return _first(in_sentence(view, edit, cues.COMMAND))


def comparison(view: View, edit: Edit) -> str | None:
    """他是班里最高的学生 does not give 他是最高的学生."""
    if edit.reversible:
        return None
    return _first(in_clause(view, edit, cues.COMPARISON), in_sentence(view, edit, cues.COMPARED))


def condition(view: View, edit: Edit) -> str | None:
    """如果明天下雨，比赛就取消 does not give 比赛取消. Nor does it need 如果: 你去我就去."""
    if edit.reversible:
        return None
    if word := _first(in_sentence(view, edit, cues.CONDITION)):
        return word
    for index, word in enumerate(view.words):
        is_link = word.form in ("就", "才", "便") and touches(edit, reach.sentence(view, index))
        if is_link and not _links_past_events(view, index):
            return view.quote((index, index + 1))
    is_warning = view.form(0) in ("你", "您") and not view.has("了过着在", (0, len(view)))
    return view.quote((0, 1)) if is_warning and edit.what == "clause" else None


def _links_past_events(view: View, index: int) -> bool:
    start, end = reach.sentence(view, index)
    is_over = not view.has("v", (start, index)) or set("完了") & set(view.form(start, index))
    return bool(is_over) and view.has("了过", (index, end))


def quantifier(view: View, edit: Edit) -> str | None:
    """所有迟到的学生都道歉了 does not give 所有学生都道歉了, and 只 and 多数 are as strict."""
    is_passive = not edit.alone and edit.into and view.has("被", edit.span)
    if edit.reversible and not is_passive:  # a passive changes what a quantifier ranges over
        return None
    universals = cues_in(view, cues.UNIVERSAL) + ([] if edit.alone else cues_in(view, cues.FOCUS))
    for index, word in universals if edit.what != "clause" else ():
        start, end = reach.framed_clause(view, index)
        end = next((i + 1 for i in range(index, end) if view.form(i) in ("都", "也")), end)
        if touches(edit, (start, end)):
            return word
    for index in range(*view.rest(edit.span[1])) if edit.what in ("attribute", "quantity") else ():
        is_adverb = view.kind(index) in "de" or len(view.form(index)) > 1
        if is_adverb and cues.FLOATING.fullmatch(view.form(index)):
            return view.quote((index, index + 1))
    for index, word in cues_in(view, cues.QUANTIFIER):
        is_gone = edit.what == "clause" and edit.span[0] <= index
        scope = reach.attribute_rest(view, index) if word in "只仅" else None
        if scope and reach.in_dropped_attribute(view, edit, index):
            continue
        if not is_gone and touches(edit, scope or reach.framed_clause(view, index)):
            return word
    return None


def modal(view: View, edit: Edit) -> str | None:
    """他可能去了北京 does not give 他去了北京."""
    if edit.reversible:
        return _first(*(before_passive(view, edit, cue) for cue in (cues.MODAL, cues.WILLING)))
    for index, word in cues_in(view, cues.MODAL):
        is_other_word = len(word) == 1 and view.kind(index) in "把n"
        if not is_other_word and _is_under_modal(view, edit, index):
            return word
    return None


def _is_under_modal(view: View, edit: Edit, index: int) -> bool:
    start, end = edit.span
    clause = view.clause(index)
    if reach.in_dropped_attribute(view, edit, index) or (edit.alone and end <= index):
        return False
    if view.form(index) == "为了" and view.is_frame(clause):  # a purpose may go, but only whole
        return start != index and touches(edit, (index + 1, clause[1]))
    if edit.what == "clause" and not view.is_frame(clause):
        is_repeated = view.form(index) in view.form(0, clause[0])  # 他会唱歌，[也会跳舞]
        if start > index or (start < index and is_repeated):
            return False
    return touches(edit, (reach.framed_clause(view, index)[0], reach.onward(view, index)[1]))


def attitude(view: View, edit: Edit) -> str | None:
    """他以为经理走了, 他打算买车 and 他否认偷了钱 do not say that any of it happened."""
    if edit.reversible:
        return _first(before_passive(view, edit, cues.ATTITUDE))
    for index, word in cues_in(view, cues.ATTITUDE):
        if _is_under_attitude(view, edit, index):
            return word
    for index, word in cues_in(view, cues.SOUGHT) if edit.alone else ():
        if index < edit.span[0] and touches(edit, view.clause(index)):
            return word
    return _first(in_sentence(view, edit, cues.RETRACTED))


def _is_under_attitude(view: View, edit: Edit, index: int) -> bool:
    is_noun = view.kind(index) == "n" and (
        view.kind(index - 1) in "的q" or view.kind(index + 1) == "被"
    )
    if view.kind(index) == "被":  # 让 and 叫 in a passive
        return False
    if is_noun or view.kind(index + 1) == "的" or reach.in_dropped_attribute(view, edit, index):
        return False
    scope = reach.onward(view, index)
    if edit.what == "clause":
        if scope[1] - index <= 2 and view.kind(index + 1) != "了":  # an afterthought: ……，我猜
            return touches(edit, reach.sentence(view, index))
        if edit.span[0] <= index and edit.span[1] >= scope[1] == view.clause(index)[1]:
            return False
    return touches(edit, scope)


def disjunction(view: View, edit: Edit) -> str | None:
    """他去了北京或者上海 does not give 他去了北京."""
    beside = (edit.span[0] <= index <= edit.span[1] for index, _ in cues_in(view, cues.DISJUNCTION))
    if edit.reversible or (edit.what in ("attribute", "quantity") and not any(beside)):
        return None
    return _first(in_sentence(view, edit, cues.DISJUNCTION))


def quotation(view: View, edit: Edit) -> str | None:
    """A title or a quotation is not changed from within: 他读了《老人与海》."""
    for match in cues.QUOTATION.finditer(view.letters):
        if any(match.start() < edge < match.end() for edge in view.characters(edit.span)):
            return view.text[slice(*match.span())]
    return None
