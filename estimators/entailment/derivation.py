"""The search for edits that turn a premise into a hypothesis, character by character.

Each sentence has a few *readings*: itself, and itself after one rule that moves words. Between a
reading of each, the cheapest alignment is a shortest path over pairs of positions. A step matches
a character, takes a rule's drop, or passes a function word. In a downward context, a drop from the
hypothesis adds words to the premise. An edit that a guard forbids is dear but possible, so that a
failure can name the guard.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice, product
from typing import NamedTuple

from ...data.types.sentence import Span
from . import particles
from .edit import Edit, Guard, Rule
from .guards import may_add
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

    def uses(self, added: bool = False) -> list[Use]:
        """The edits to the premise, or those to the hypothesis."""
        move = self.target.use if added else self.source.use
        drops = (step.use for step in self.steps if step.use and step.use.edit.added == added)
        return [move, *drops] if move else list(drops)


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
            if not view.is_pause[index]:
                word = view.words[index]
                cells += [(letter, index, at) for at, letter in enumerate(word.form, word.start)]
    letters, words, places = zip(*cells, strict=True) if cells else ((), (), ())
    return Reading("".join(letters), list(words), list(places), use)


_Drops = dict[int, list[tuple[list[int], Use]]]  # by the first of the characters that each takes


class Side:
    """A sentence with what the rules propose for it, and what the guards say to that."""

    def __init__(self, view: View, rules: Mapping[str, Rule], guards: Mapping[str, Guard]) -> None:
        self.view = view
        self.rules = rules
        self.guards = guards
        self._objections: dict[int, str | None] = {}

    @cached_property
    def uses(self) -> list[Use]:
        edits = {name: islice(rule(self.view), MAX_EDITS) for name, rule in self.rules.items()}
        return [Use(name, edit) for name in edits for edit in edits[name]]

    def moved(self, reversible_only: bool = False) -> list[Reading]:
        moves = (use for use in self.uses if use.edit.into)
        return [read(self.view, use) for use in moves if use.edit.reversible or not reversible_only]

    def drops(self, uses: Iterable[Use]) -> _Drops:
        view = self.view
        drops: _Drops = defaultdict(list)
        for use in uses:
            if not use.edit.into:
                words = (view.words[at] for at in range(*use.edit.span) if not view.is_pause[at])
                if places := [at for word in words for at in range(word.start, word.end)]:
                    drops[places[0]].append((places, use))
        return drops

    def objection(self, use: Use | None) -> str | None:
        """What the first guard to forbid an edit has to say."""
        if use is None:
            return None
        if id(use) not in self._objections:
            self._objections[id(use)] = self._ask_guards(use.edit)
        return self._objections[id(use)]

    def _ask_guards(self, edit: Edit) -> str | None:
        for name, guard in self.guards.items():
            if word := guard(self.view, edit):
                verb = "moved" if edit.into else "replaced" if edit.instead else "dropped"
                verb = "added" if edit.added else verb
                return f"{self.view.quote(edit.span)} cannot be {verb}: guard {name} ({word})."
        return None

    def cost(self, use: Use | None) -> int:
        if use is None:
            return 0
        plain = _PARTICLE if use.rule is None else _MOVE if use.edit.into else _DROP
        return plain + _FORBIDDEN * bool(self.objection(use))


class Search:
    """The cheapest derivation of a hypothesis.

    It tries drops alone, then a move in the premise, then a move in the hypothesis too, and last
    additions. It stops at the first that no guard forbids.
    """

    def __init__(self, premise: Side, hypothesis: Side, replacements: Iterable[Edit]) -> None:
        self.premise = premise
        self.hypothesis = hypothesis
        unnamed = [*particles.spare_words(premise.view, hypothesis.view.letters), *replacements]
        uses = [*premise.uses, *(Use(None, edit) for edit in unnamed)]
        self.drops = premise.drops(uses)
        self.additions: _Drops = {}
        self.addable: set[int] = set()  # the characters of the hypothesis that they hold
        self.optional = particles.ADDABLE.union(*(use.edit.instead for use in uses))
        self.steps_left = MAX_STEPS

    @cached_property
    def particles(self) -> dict[tuple[int, bool], list[str]]:
        return particles.additions(self.premise.view)

    def best(self) -> Derivation | None:
        best = None
        for sources, targets in self._rounds():
            for source, target in product(sources, targets):
                self._spend(1 + len(source.letters) // 20)
                if self._could_align(source, target):
                    cost = self.premise.cost(source.use) + self.hypothesis.cost(target.use)
                    best = self._align(source, target, cost, best.cost if best else None) or best
            if best and best.cost < _FORBIDDEN:
                break
        return best

    def _rounds(self) -> Iterator[tuple[list[Reading], list[Reading]]]:
        hypothesis = self.hypothesis
        sources, targets = [read(self.premise.view)], [read(hypothesis.view)]
        yield sources, targets
        moved = self.premise.moved()
        yield moved, targets
        yield sources + moved, hypothesis.moved(reversible_only=True)
        added = [use for use in hypothesis.uses if may_add(hypothesis.view, use.edit)]
        if added:
            added = [Use(rule, replace(edit, added=True)) for rule, edit in added]
            self.additions = hypothesis.drops(added)
            self.addable.update(*(at for drops in self.additions.values() for at, _ in drops))
            yield sources + moved, targets

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooManySteps

    def _could_align(self, source: Reading, target: Reading) -> bool:
        if self._latest(source, target)[0] < 0:
            return False
        return not (source.use and source.use.edit.what == "phrase") or self._is_phrase(target)

    def _latest(self, source: Reading, target: Reading) -> list[int]:
        """For each position of the target, the last of the source that leaves it enough letters."""
        latest = [len(source.letters)]
        for letter, place in zip(target.letters[::-1], target.places[::-1], strict=True):
            is_free = letter in self.optional or place in self.addable
            latest.append(latest[-1] if is_free else source.letters.rfind(letter, 0, latest[-1]))
            if latest[-1] < 0:
                break
        return latest[::-1]

    def _is_phrase(self, target: Reading) -> bool:
        """Whether the hypothesis's own parse agrees that it only names something."""
        view = self.hypothesis.view
        kept = [index for index in target.words if index >= 0]
        return not any(top in view.predicates for top in view.tops((min(kept), max(kept) + 1)))

    def _align(
        self, source: Reading, target: Reading, cost: int, bound: int | None
    ) -> Derivation | None:
        """Dijkstra's search from the start of both readings to the end of both.

        The guards are asked about a step only when it is the cheapest left.
        """
        goal = len(source.letters), len(target.letters)
        latest, tie = self._latest(source, target), count()
        queue: list[tuple[int, int, Step, Span | None]] = [(cost, next(tie), Step(0, 0, 0), None)]
        reached: dict[Span, tuple[Step, Span | None]] = {}
        while queue and (bound is None or queue[0][0] < bound):
            cost, _, step, origin = heapq.heappop(queue)
            if (state := (step.premise, step.hypothesis)) in reached:
                continue
            if step.use is not None:
                side = self.hypothesis if step.use.edit.added else self.premise
                if extra := side.cost(step.use) - step.cost:
                    dearer = step._replace(cost=step.cost + extra)
                    heapq.heappush(queue, (cost + extra, next(tie), dearer, origin))
                    continue
            reached[state] = step, origin
            if state == goal:
                steps = []
                while origin is not None:
                    steps.append(step)
                    step, origin = reached[origin]
                return Derivation(cost, source, target, steps[::-1])
            for onward in self._steps(source, target, *state):
                self._spend(1)
                is_open = onward.premise <= latest[onward.hypothesis]
                if is_open and not (_drops_clause(step) and _drops_clause(onward)):
                    heapq.heappush(queue, (cost + onward.cost, next(tie), onward, state))
        return None

    def _steps(self, source: Reading, target: Reading, at: int, to: int) -> Iterator[Step]:
        letter = target.letters[to : to + 1]
        if letter and source.letters.startswith(letter, at):
            yield Step(0, at + 1, to + 1)
        for end, other, use in _drops_at(self.drops, source, at, target, to):
            yield Step(_DROP if use.rule else _PARTICLE, end, other, use)
        for end, other, use in _drops_at(self.additions, target, to, source, at):
            yield Step(_DROP, other, end, use)
        before = source.words[at - 1] if at else -1
        after = source.words[at] if at < len(source.words) else -1
        if before != after and letter in particles.ADDABLE:
            for place in ((before, True), (after, False)):
                for word in self.particles.get(place, ()):
                    if target.letters.startswith(word, to):
                        yield Step(_PARTICLE, at, to + len(word))


def _drops_clause(step: Step) -> bool:
    """A run of clauses goes in one edit, since its rule must see what stands on both sides."""
    return step.use is not None and step.use.edit.what in ("clause", "sequel")


def _drops_at(
    drops: _Drops, own: Reading, at: int, other: Reading, to: int
) -> Iterator[tuple[int, int, Use]]:
    """Each drop that fits at a position of a reading, with where it ends in both readings."""
    for places, use in drops.get(own.places[at], ()) if at < len(own.places) else ():
        end, instead = at + len(places), use.edit.instead
        if own.places[at:end] == places and other.letters.startswith(instead, to):
            yield end, to + len(instead), use
