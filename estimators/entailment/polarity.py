"""Each word's polarity, and whether it is asserted, worked out once for a sentence.

A word carries the marks of the operators that reach it, and of the arcs above it in its statement.
The polarity is the product of the marks' directions.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...data.schemes.nodes import Node
from ...data.schemes.operators import DOWN, NEITHER, UP
from ...data.types.sentence import Span
from .arcs import Arcs
from .conditions import conditions
from .constructions import constructions
from .links import links
from .scopes import Mark, scopes
from .view import View


class Polarity:
    """The marks on a sentence's words."""

    def __init__(self, view: View) -> None:
        self.view = view
        scoped = list(scopes(view))
        scoped += constructions(view, {at for _, mark in scoped for at in range(*mark.cause)})
        scoped += [*links(view), *conditions(view)]
        clipped = ((_clipped(view, scope, mark), mark) for scope, mark in scoped)
        self.scoped = [(scope, mark) for scope, mark in clipped if scope[0] < scope[1]]
        self.has_downward = any(mark.direction == DOWN for _, mark in self.scoped)
        self._arcs = Arcs(view, self.flips)

    def marks(self, span: Span, is_dropped: bool = True) -> list[Mark]:
        """The marks that bear on a change to these words."""
        marks = list(self.reaching(span))
        for top in self.view.tops(span):
            start, end = self.view.subtrees[top]
            is_whole = is_dropped and span[0] <= start and end <= span[1]
            marks += self._arcs.without(top) if is_whole else self._arcs.above(top)
        return list(dict.fromkeys(marks))

    def reaching(self, span: Span) -> Iterator[Mark]:
        """The marks of the operators outside a span that reach in, and of those that reach out."""
        start, end = span
        for (first, last), mark in self.scoped:
            is_inside = start <= first and last <= end + (self.view.form(end) in (",", ";"))
            if start <= mark.cause[0] and mark.cause[1] <= end:
                if not (is_inside or mark.asserts):
                    yield mark.unknown()
            elif mark.cause[0] < end and start < mark.cause[1]:  # 不[都]
                yield mark._replace(direction=NEITHER, asserts=False)
            elif first <= start and end <= last:
                yield mark
            elif first < end and start < last and not (is_inside and mark.asserts):
                yield mark if mark.direction == UP else mark.unknown()

    def flips(self, word: Node) -> list[Mark]:
        return [mark for mark in self.reaching(self.view.at(word)) if mark.direction == DOWN]


def _clipped(view: View, scope: Span, mark: Mark) -> Span:
    """A word in a bracketed note reaches no further than the note."""
    is_alternative = mark.guard == "disjunction"  # 面粉（或米粉）
    notes = (span for span in view.brackets if span[0] + is_alternative < mark.cause[0] < span[1])
    first, last = next(notes, (0, view.clauses[-1][1]))
    return max(scope[0], first), min(scope[1], last)


@lru_cache(maxsize=8)
def polarity_of(view: View) -> Polarity:
    return Polarity(view)
