"""Guards for modifiers that do more than add detail."""

from .. import lexicon
from ..edit import Edit
from ..view import View
from . import cues
from .reach import cues_in

_COPIED = ("A", "Bh", "Bi", "Bo2")  # in Cilin: people, plants, animals, vehicles and weapons
_ACTORS = ("A", "Bi", "Bo2", "Di", "Dm", "Dd15")  # people, animals, vehicles, groups, institutions


def privative(view: View, edit: Edit) -> str | None:
    """假币 is not money, 前任校长 is not the head, and 石头狮子 is no lion."""
    start, end = edit.span
    forms = [view.form(index) for index in range(start, end)]
    if edit.alone and edit.what != "phrase" and not view.has("着", edit.span):
        return next(filter(cues.PRIVATIVE.search, forms), None)
    if edit.what not in ("attribute", "noun", "quantity"):
        return None
    dropped = "".join(forms).removesuffix(edit.instead)
    is_clause = view.has("v", edit.span) and end - start > 3 and view.kind(start) != "被"
    if list(map(len, forms)) == [1, 1] and view.kind(end - 1) == "n":
        forms = forms[1:]  # in 亚/裔 and 前/台, the first character bears on the second alone
    suspects = [forms[0], dropped[:3]] if is_clause else [dropped.removesuffix("的"), *forms]
    noun = edit.instead or view.form(end)
    is_copy = any(code.startswith(_COPIED) for code in lexicon.senses(noun))
    if any(map(cues.PRIVATIVE.search, suspects)) or (is_copy and cues.MATERIAL.fullmatch(dropped)):
        return view.quote(edit.span)
    if view.kind(end + 1) == "n" and view.form(end) in ("假", "伪", "前", "原", "准", "副"):
        return view.quote((end, end + 1))  # what stands before it may be in its reach
    return None


def idiom(view: View, edit: Edit) -> str | None:
    """A name, a date or a listed compound is one word, however it was segmented: 混凝土."""
    start, end = edit.span
    around = view.form(start - 2, start)[-2:], view.form(start), view.form(end)
    is_figure = all(not lexicon.NUMERALS.isdisjoint(part) for part in around)  # 1882年[7月]27日
    if is_figure and edit.what in ("attribute", "quantity", "time"):
        return view.quote((start - 1, end + 1))
    if edit.what != "attribute" or view.kind(end - 1) != "n" or end == len(view):
        return None
    last, head = view.form(end - 1), view.form(end)
    if start and view.words[start - 1].is_name and not lexicon.is_person(head):
        return view.quote((start - 1, end + 1))  # 北京[师范]大学
    is_verb = lexicon.is_only(last, "FGHIJ") and view.kind(start - 1) in "nrv"
    is_listed = len(head) == 1 and lexicon.senses(last + head)
    is_plain = lexicon.is_only(last + head, "A") or lexicon.is_kind_of(last + head, head)
    return view.quote((end - 1, end + 1)) if is_verb or (is_listed and not is_plain) else None


def adverbial(view: View, edit: Edit) -> str | None:
    """An adverbial goes only if it is of a kind that adds detail: not 曾经, 据说 or 在梦里."""
    start, end = edit.span
    first, form = view.words[start], view.form(start, end)
    if edit.what == "adverb":
        is_manner = first.kind == "a" and not cues.UNREAL_MANNER.search(form)
        is_safe = is_manner or form in lexicon.VERIDICAL_ADVERBS
    elif edit.what in ("time", "circumstance"):
        unreal = cues.UNREAL_MANNER if view.kind(end - 1) == "地" else cues.UNREAL_SETTING
        is_known = first.kind not in "pk" or first.form in lexicon.CIRCUMSTANTIAL
        is_safe = is_known and not unreal.search(form)
    elif edit.what == "clause":  # one that opens as 依我看 or 等他来 does is a frame
        is_safe = first.kind != "p" or first.form in lexicon.CIRCUMSTANTIAL
    else:
        return None
    return None if is_safe else view.quote(edit.span)


def state(view: View, edit: Edit) -> str | None:
    """A state holds of a kind, a time or a person: 红色的蘑菇有毒, 去年他是班长, 他对我很好."""
    if word := _general_truth(view, edit):
        return word
    if (start := _predicate_at_stake(view, edit)) is None:
        return None
    rest = view.rest(start)
    is_placed = view.kind(rest[0]) == "有" and view.has("l", (view.clause(rest[0])[0], rest[0]))
    if is_placed or view.find("[了着过在被把]|有m+q", rest):  # one occasion, not a rule
        return None
    for match in view.find("[是有v]|a(?![的地nav])", rest)[:1]:
        if match[0] != "v" or cues.STATIVE.match(view.form(match.start())):
            return view.quote(match.span())
    return None


def _general_truth(view: View, edit: Edit) -> str | None:
    """The verb of a law, if an edit widens what it is said of: [过量的]运动伤害身体."""
    clause = view.clause(edit.span[0])
    rest = edit.span[1], clause[1]
    if edit.into or edit.what in ("", "clause") or view.has("了着过", rest):
        return None
    subject = view.subject(clause)
    if subject and (view.has("emq", subject) or view.kind(subject[1] - 1) == "r"):
        return None
    for index, word in cues_in(view, cues.EFFECT) + cues_in(view, cues.HABITUAL):
        if rest[0] <= index < rest[1] and view.kind(index - 1) not in "的在":
            return word
    is_in_subject = subject and subject[0] <= edit.span[0] and edit.span[1] <= subject[1]
    if not (subject and is_in_subject) or view.has("在被把t", clause) or view.has("r", subject):
        return None
    last = subject[1] - 1
    codes = lexicon.senses(view.form(last - 1, last + 1)) + lexicon.senses(view.form(last))
    may_act = view.is_person(last) or any(code.startswith(_ACTORS) for code in codes)
    return view.quote(subject) if codes and not may_act else None


def _predicate_at_stake(view: View, edit: Edit) -> int | None:
    """Where the predicate begins, if an edit widens its setting or a subject that names a kind."""
    start, end = edit.span
    if edit.what in ("time", "circumstance", "action"):
        return start if edit.what == "action" else end
    subject = view.subject(view.clause(start))
    if edit.what not in ("attribute", "noun") or not subject or start >= subject[1]:
        return None
    noun = view.form(subject[1] - 1)
    is_someone = noun != "人" and "人" in lexicon.categories(noun)  # 医生 alone is the doctor
    return None if is_someone or view.has("emqr", subject) else subject[1]
