"""Guards for edits after which a predicate would be said of the wrong thing, or said at all."""

import re

from ....data.types.chunk import CLAUSE, MODIFIER
from .. import lexicon
from ..edit import Edit
from ..view import View
from . import cues

_PORTABLE = re.compile("B[kqr]|Bp(?!26)|Bo[01]|Dk")  # classes of Cilin that hold no person
_INTRANSITIVE = ("F", "I", "Hh")  # in Cilin: movements, happenings, arts and sports


def roles(view: View, edit: Edit) -> str | None:
    """What is left must not change hands: 他打了小李的弟弟, 妈妈给孩子洗澡, 他送孩子上学."""
    start, end = edit.span
    match edit.what:
        case "attribute":
            changes = _changes_owner(view, edit)
        case "circumstance" if view.form(start) in ("给", "替", "为"):
            changes = cues.DONE_TO_ANOTHER.search(view.form(*view.rest(end)))
        case "action":
            changes = not _places_subject(view, edit)
        case "object":
            changes = cues.UNACCUSATIVE.search(view.form(start - 1))
        case "clause" if end < len(view) - 1 and view.kind(start) != "k":
            changes = view.form(end) == ":" or _awaits_clause(view, edit)
        case "predicate" if edit.type == MODIFIER:
            changes = not _is_serial(view, edit)
        case "predicate" if edit.type == CLAUSE:
            changes = _awaits_clause(view, edit) or not _keeps_topic(view, edit)
        case _:
            changes = False
    return view.quote(edit.span) if changes else None


def _changes_owner(view: View, edit: Edit) -> bool:
    """Without its owner, 弟弟 or 手 after the subject is the subject's own."""
    start, end = edit.span
    subject = view.subject(view.clause(start))
    has_owner = view.is_person(end - 1 - (view.kind(end - 1) == "的"))
    is_object = subject is not None and start > subject[1]
    return has_owner and is_object and bool(cues.RELATIONAL.match(view.form(end)))


def _places_subject(view: View, edit: Edit) -> bool:
    """他在黑板上写字 and 他在锅里炒菜 place the object, and 他在北京买了房子 is over."""
    start = edit.span[0]
    ground = lexicon.senses(view.form(start - 1 - (view.kind(start - 1) == "l")))
    is_too_small = ground and all(map(_PORTABLE.match, ground))
    is_placing = cues.PLACING.search(view.form(*edit.span)) or view.has("把", edit.span)
    return not (is_too_small or is_placing or view.has("了过", edit.span))


def _awaits_clause(view: View, edit: Edit) -> bool:
    """A bare verb before a comma may govern what follows: 专家预测，房价上涨."""
    last = edit.span[1] - 1
    if view.kind(last) != "v" or view.has("在了着过k", edit.span):
        return False
    is_whole = any(code.startswith(_INTRANSITIVE) for code in lexicon.senses(view.form(last)))
    return not is_whole and not view.find("vv", edit.span)


def _is_serial(view: View, edit: Edit) -> bool:
    """Whether the second verb of a series is the subject's, and is done rather than meant."""
    start, end = edit.span
    verb, rest = view.form(start), view.rest(end)
    if view.kind(end - 1) in "nr们" and view.form(start - 1) not in ("边", "一边"):
        if cues.PIVOTAL.match(verb):
            return False
        if view.is_person(end - 1):
            return view.kind(start + 1) == "着"
    is_joined = view.has("k和", (end - 1, end + 1)) or {view.form(end - 1), view.form(end)} & set(
        "又、"
    )
    is_done = view.has("了" if view.has("了过", edit.span) else "了过", rest)
    return bool(is_joined) or is_done or lexicon.is_means(verb) or view.has("着", edit.span)


def _keeps_topic(view: View, edit: Edit) -> bool:
    """The next clause may speak of this one's object: 他养了一只猫，很可爱."""
    last, rest = edit.span[1] - 1, view.rest(edit.span[1])
    if view.kind(last) not in "nr们" and not view.has("把", edit.span):
        return True
    verbs = [view.form(match.start()) for match in view.find("[v有]", edit.span)]
    if view.is_person(last) and any(map(cues.PIVOTAL.match, verbs)):
        return False
    is_animate = view.is_person(last) or "动物" in lexicon.categories(view.form(last))
    if is_animate and view.has("m", edit.span):
        return False
    if view.has("是", edit.span) and view.has("是", rest):
        return True
    first = next((match.start() for match in view.find("[va是有被]", rest)), -1)
    is_action = view.kind(first) == "v" and view.form(first) not in ("叫", "姓")
    has_doer = view.find("v.*[nrl]|把|[k在d]v", rest) or cues.MOTION.search(view.form(*rest))
    return is_action and bool(has_doer)


def collective(view: View, edit: Edit) -> str | None:
    """小王和小李是同学 does not give 小王是同学, and 分别 fixes the order of conjuncts."""
    start, end = edit.span
    clause, rest = view.form(*view.clause(start)), view.form(end, view.clause(start)[1])
    found = None
    if edit.what == "pair":
        found = cues.RESPECTIVE.search(view.letters)
    elif edit.what == "conjunct":
        found = cues.COLLECTIVE.search(clause) or ("都" not in rest and cues.SYMMETRIC.search(rest))
    elif edit.what == "circumstance" and view.form(start) in lexicon.CONJUNCTIONS:
        found = cues.COLLECTIVE.search(clause) or re.match("是", rest)
    return found[0] if found else None


def complement(view: View, edit: Edit) -> str | None:
    """Under any verb that takes a clause nothing is asserted, bar a few such as 看见 and 开始."""
    if edit.reversible or not (edit.alone or edit.what in ("predicate", "clause")):
        return None
    for word, (start, end) in zip(view.words, view.subtrees, strict=True):
        verb = word.head
        is_clause = word.role == "complement" and word.kind in "v是有" and end - start > 1
        is_joined = view.kind(start) == "k" or view.form(start) == "又"
        is_joined = is_joined or view.form(verb - 1) in ("边", "一边")
        if not is_clause or is_joined or start != verb + 1 or view.kind(verb) != "v":
            continue
        is_safe = cues.VERIDICAL.fullmatch(view.form(verb)) or lexicon.is_means(view.form(verb))
        if not is_safe and verb <= edit.span[0] < end:
            return view.quote((verb, verb + 1))
    return None
