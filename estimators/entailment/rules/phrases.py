"""Phrases that several rules look for."""

from collections.abc import Iterator

from ....data.types.sentence import Span
from .. import lexicon
from ..view import View

PREDICATE = "vadp在把被是有"  # kinds that can begin one
REACH = 25  # words in one modifier


def conjuncts(view: View) -> Iterator[tuple[Span, Span]]:
    """The noun phrases that may stand on either side of each 和."""
    for match in view.find("(?<=[nr们])和"):
        middle = match.start()
        ends = _conjunct_ends(view, middle)
        for start in range(max(view.clause(middle)[0], middle - REACH), middle):
            begins = view.kind(start - 1) not in "nr们emqa的" and view.kind(start) != "和"
            if begins and (phrase := view.noun_phrase(start)) and phrase[1] > middle:
                yield from (((start, middle), (middle + 1, end)) for end in ends)


def _conjunct_ends(view: View, middle: int) -> list[int]:
    """Like words pair off: 小王[和小李]的老师, 红色[和蓝色]的笔."""
    if (right := view.noun_phrase(middle + 1)) is None:
        return []
    marks = [match.start() for match in view.find("(?<=[nr们])的", right)]
    if marks and view.form(middle - 1).endswith("色"):
        return marks[:1]
    ends = [*(match.start() for match in view.find("(?<=[nr们])和", right)), right[1]]
    if marks and view.kind(middle + 1) in "nr":
        are_people = view.is_person(middle - 1) and view.is_person(marks[0] - 1)
        return marks[:1] if are_people else [*ends, marks[0]]
    return ends


def appositions(view: View) -> Iterator[tuple[Span, Span]]:
    """A description, and the name after it that the tree joins to it: 美国总统 and 奥巴马."""
    for match in view.find("(?<![^,v了过p把被])[ranm的q]+"):
        start, end = match.start(), (view.noun_phrase(match.start()) or (0, 0))[1]
        name = end
        while name > start and view.words[name - 1].is_name:
            name -= 1
        if not start < name < end or view.kind(name - 1) != "n" or view.has("m", (start, name)):
            continue
        is_joined = name <= view.words[name - 1].head < end or view.words[end - 1].head == name - 1
        is_role = view.is_person(name - 1) or view.form(name - 1) in ("首都", "省会", "故乡")
        if is_role and (is_joined or view.kind(start - 1) == ","):
            yield (start, name), (name, end)


def prepositional(view: View, start: int) -> Span | None:
    """A preposition and its noun, before a predicate or after a verb of posture."""
    phrase = view.noun_phrase(start + 1 + (view.kind(start + 1) == "着"))  # 对着, 沿着
    end = phrase[1] if phrase else start + 1
    for match in view.find("和", (start + 2, end)):  # 在外面 | 和朋友说话
        if view.form(match.start() - 1) in lexicon.LOCALISERS:
            return start, match.start()
    end += view.shape.startswith("的l", end)
    end += view.kind(end) in "lt" or view.form(end) in lexicon.LOCALISERS
    if end == start + 1 or view.kind(end) == "的":
        return None
    if view.kind(start - 1) == "v":
        is_figure = view.kind(start) == "p" and lexicon.is_only(view.form(end - 1), "DEGHIJ")
        fits = view.form(start - 1) in lexicon.POSTURES and not is_figure  # 走向成功
    elif view.kind(start) == "和" and view.has("的", (start, end)):
        fits = False
    else:
        before_subject = view.kind(end - 1) == "l" and view.kind(end) in "nremt"
        fits = view.kind(end) in PREDICATE or before_subject
    return (start, end) if fits else None
