"""Phrases that several rules look for."""

from collections.abc import Iterator

from ....data.sentence import Span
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


def prepositional(view: View, start: int) -> Span | None:
    """A preposition and its noun, before a predicate or after a verb of posture."""
    phrase = view.noun_phrase(start + 1)
    end = phrase[1] if phrase else start + 1
    end += view.shape.startswith("的l", end)
    end += view.kind(end) in "lt" or view.form(end) in lexicon.LOCALISERS
    if end == start + 1 or view.kind(end) == "的":
        return None
    if view.kind(start - 1) == "v":
        fits = view.form(start - 1) in lexicon.POSTURES
    elif view.kind(start) == "和" and view.has("的", (start, end)):
        fits = False
    else:
        before_subject = view.kind(end - 1) == "l" and view.kind(end) in "nremt"
        fits = view.kind(end) in PREDICATE or before_subject
    return (start, end) if fits else None
