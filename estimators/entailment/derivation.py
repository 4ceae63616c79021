"""The search for edits that turn a premise into a hypothesis, character by character.

Each sentence has a few *readings*: itself, and itself after one rule that moves words. Between a
reading of each, the cheapest alignment is a shortest path over pairs of positions. A step matches
a character, takes a rule's drop, or passes a function word. An edit that a guard forbids is dear
but possible, so that a failure can name the guard.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

from ...data.types.sentence import Span
from . import particles
from .edit import PATIENT_END, SOMEONE, Edit, Guard, Rule
from .view import View

MAX_EDITS = 1_000  # from one rule, for one sentence
MAX_STEPS = 100_000  # for one pair

_PARTICLE, _MOVE, _DROP, _FORBIDDEN = 1, 8, 10, 10_000


class Use(NamedTuple):
    """An edit, with the name of the rule that proposed it. A particle has none."""

    rule: str | None
    edit: Edit


@dataclass(frozen=True)
class Reading:
    """A sentence's letters in some order, and the word and the character that each comes from."""

    letters: str
    words: list[int]
    places: list[int]
    use: Use | None


class Step(NamedTuple):
    """A move to position `premise` of one reading and position `hypothesis` of the other."""

    cost: int
    premise: int
    hypothesis: int
    use: Use | None = None


class Derivation(NamedTuple):
    cost: int
    source: Reading
    target: Reading
    steps: list[Step]

    @property
    def uses(self) -> list[Use | None]:
        """The edits to the premise."""
        return [self.source.use, *(step.use for step in self.steps)]


class TooManySteps(Exception):
    """The search has used up its steps."""


def read(view: View, use: Use | None = None) -> Reading:
    """The sentence without marks and spaces, after an edit that moves words."""
    pieces: list[Span | str] = [(0, len(view))]
    if use is not None:
        (start, end), into = use.edit.span, use.edit.into
        pieces = [*into] if use.edit.alone else [(0, start), *into, (end, len(view))]
    cells: list[tuple[str, int, int]] = []
    for piece in pieces:
        if isinstance(piece, str):
            cells += [(letter, -1, -1) for letter in piece]
            continue
        for index in range(*piece):
            if (word := view.words[index]).kind != ",":
                cells += [(letter, index, at) for at, letter in enumerate(word.form, word.start)]
    letters, words, places = zip(*cells, strict=True) if cells else ((), (), ())
    return Reading("".join(letters), list(words), list(places), use)


class Side:
    """A sentence with what the rules propose for it, and what the guards say to that."""

    def __init__(
        self,
        view: View,
        rules: Mapping[str, Rule],
        guards: Mapping[str, Guard],
        replacements: Iterable[Edit] = (),
    ) -> None:
        self.view, self.guards, self.replacements = view, guards, replacements
        self.uses = [
            Use(name, edit)
            for name, rule in rules.items()
            for edit in islice(rule(view), MAX_EDITS)
        ]
        self._objections: dict[Edit, str | None] = {}

    def readings(self, reversible_only: bool = False) -> Iterator[Reading]:
        yield read(self.view)
        for use in self.uses:
            if use.edit.into and (use.edit.reversible or not reversible_only):
                yield read(self.view, use)

    @cached_property
    def drops(self) -> dict[int, list[tuple[list[int], Use]]]:
        """By its first character, each drop with the characters that it takes."""
        view, drops = self.view, defaultdict(list)
        unnamed = [*particles.spare_words(view), *self.replacements]
        for use in [*self.uses, *(Use(None, edit) for edit in unnamed)]:
            if not use.edit.into:
                words = [word for word in view.words[slice(*use.edit.span)] if word.kind != ","]
                if places := [at for word in words for at in range(word.start, word.end)]:
                    drops[places[0]].append((places, use))
        return drops

    def objection(self, use: Use | None) -> str | None:
        """What the first guard to forbid an edit has to say."""
        if use is None:
            return None
        if use.edit not in self._objections:
            self._objections[use.edit] = self._ask_guards(use.edit)
        return self._objections[use.edit]

    def _ask_guards(self, edit: Edit) -> str | None:
        for name, guard in self.guards.items():
            if word := guard(self.view, edit):
                verb = "moved" if edit.into else "replaced" if edit.instead else "dropped"
                return f"{self.view.quote(edit.span)} cannot be {verb}: guard {name} ({word})."
        return None

    def cost(self, use: Use | None) -> int:
        if use is None:
            return 0
        plain = _PARTICLE if use.rule is None else _MOVE if use.edit.into else _DROP
        return plain + _FORBIDDEN * bool(self.objection(use))


class Search:
    """A derivation of a hypothesis from a premise: by drops alone, or else the cheapest."""

    def __init__(self, premise: Side, hypothesis: Side) -> None:
        self.premise, self.hypothesis = premise, hypothesis
        instead = (use.edit.instead for drops in premise.drops.values() for _, use in drops)
        self.optional = particles.ADDABLE.union(SOMEONE, PATIENT_END, *instead)
        self.steps_left = MAX_STEPS

    def best(self) -> Derivation | None:
        best = None
        targets = list(self.hypothesis.readings(reversible_only=True))
        for source in self.premise.readings():
            for target in targets:
                self._spend(1 + len(source.letters) // 20)
                if not self._could_align(source, target):
                    continue
                if source.use and source.use.edit.what == "phrase" and not self._is_phrase(target):
                    continue
                cost = self.premise.cost(source.use) + self.hypothesis.cost(target.use)
                best = self._align(source, target, cost, best.cost if best else None) or best
                if best and best.cost < _FORBIDDEN and not (source.use or target.use):
                    return best  # nothing needs to move
        return best

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooManySteps

    def _is_phrase(self, target: Reading) -> bool:
        """Whether the hypothesis's own parse agrees that it only names something."""
        view = self.hypothesis.view
        shape = "".join(view.kind(word) for word in target.words if word >= 0)
        return not set(shape.rpartition("的")[2]) & set("v了过是有在把被")

    def _could_align(self, source: Reading, target: Reading) -> bool:
        remaining = iter(source.letters)
        return all(letter in self.optional or letter in remaining for letter in target.letters)

    def _align(
        self, source: Reading, target: Reading, cost: int, bound: int | None
    ) -> Derivation | None:
        """Dijkstra's search from the start of both readings to the end of both."""
        goal = len(source.letters), len(target.letters)
        added, tie = particles.added_words(target.letters), count()
        queue: list[tuple[int, int, Step, Span | None]] = [(cost, next(tie), Step(0, 0, 0), None)]
        reached: dict[Span, tuple[Step, Span | None]] = {}
        while queue and (bound is None or queue[0][0] < bound):
            cost, _, step, origin = heapq.heappop(queue)
            if (state := (step.premise, step.hypothesis)) in reached:
                continue
            reached[state] = step, origin
            if state == goal:
                steps = []
                while origin is not None:
                    steps.append(step)
                    step, origin = reached[origin]
                return Derivation(cost, source, target, steps[::-1])
            for step in self._steps(source, target, added, *state):
                self._spend(1)
                heapq.heappush(queue, (cost + step.cost, next(tie), step, state))
        return None

    def _steps(
        self, source: Reading, target: Reading, added: Mapping[int, list[str]], at: int, to: int
    ) -> Iterator[Step]:
        view = self.premise.view
        before = next(
            (word for word in reversed(source.words[max(at - 2, 0) : at]) if word >= 0), -1
        )
        word = source.words[at] if at < len(source.words) else -1
        if at < len(source.letters):
            if target.letters.startswith(source.letters[at], to):
                yield Step(0, at + 1, to + 1)
            for places, use in self.premise.drops.get(source.places[at], ()):
                end, instead = at + len(places), use.edit.instead
                if source.places[at:end] == places and target.letters.startswith(instead, to):
                    yield Step(self.premise.cost(use), end, to + len(instead), use)
            if word < 0:
                yield Step(_PARTICLE, at + 1, to)
        if target.letters.startswith(PATIENT_END, to) and PATIENT_END not in source.letters:
            yield Step(0, at, to + 1)
        if word == before >= 0:
            return
        for particle in added.get(to, ()):
            if particles.may_add(particle, view, before, word, self.hypothesis.view):
                yield Step(_PARTICLE, at, to + len(particle))
        if word >= 0 and target.letters.startswith(SOMEONE, to):
            subject = view.subject(view.clause(word))
            if subject and subject[0] == word:
                yield Step(_PARTICLE, at + len(view.form(*subject)), to + 1)
