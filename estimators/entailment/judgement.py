"""From the search's result to an answer, with its reason and its chunks."""

import re
from collections.abc import Mapping

from ...data.schemes.operators import DOWN, OPERATORS
from ...data.types.chunk import ENTAILMENT, MODIFIER, ORDER, UNKNOWN, Chunk, Judgement
from ...data.types.sentence import Span
from . import particles, synonyms, taxonomy
from .derivation import MAX_STEPS, Derivation, Search, Side, TooManySteps
from .edit import Guard, Rule
from .rules import categories
from .trees import letters
from .view import View

# All that the built-in rules may put in, or take from a hypothesis as they reword it.
_WORDS = sorted({*particles.WORDS, *categories.WORDS}, key=len, reverse=True)
_SUPPLIED = re.compile("|".join([particles.COUNTED, *_WORDS, "[是很被把将给所让叫为由都有]"]))
_NAMES = {c: [name for name in taxonomy.NAMES if c in name] for c in "".join(taxonomy.NAMES)}
# With one of these in it, a hypothesis may say more than its premise.
_OPENINGS = re.compile(
    "|".join(
        ["都", "或", *sorted(word for word, row in OPERATORS.items() if row.direction == DOWN)]
    )
)
_CLAUSE = re.compile("[^,。;:!?]+")
_NO_RULE = "No rule leads from the premise to the hypothesis."


def new_words(premise: str, hypothesis: str, level: str) -> Judgement | None:
    """The "unknown" for a hypothesis with letters that no built-in rule could supply.

    It needs no parse, and settles most pairs.
    """
    source, target = letters(premise), letters(hypothesis)
    missing = set(filter(str.isalnum, target)) - set(source)
    if not missing:
        return None
    rest = _CLAUSE.sub(lambda clause: _unless_open(clause[0], source), target)
    rest = _SUPPLIED.sub(lambda word: " " * len(word[0]), rest)
    for place, letter in sorted(enumerate(rest), key=lambda cell: cell[1] in _NAMES):  # dear last
        if letter in missing and not _has_source(source, target, place, level):
            start = len(rest[:place].rstrip("".join(missing)))
            end = len(rest) - len(rest[place:].lstrip("".join(missing)))
            return Judgement(UNKNOWN, f"{hypothesis[start:end]} is not in the premise.")
    return None


def _has_source(premise: str, hypothesis: str, place: int, level: str) -> bool:
    """Whether a letter may be in a synonym of a word of the premise, or in a wider word."""
    names = {name for name in _NAMES.get(hypothesis[place], ()) if name in hypothesis}
    parts = (premise[at : at + size] for size in range(1, 5) for at in range(len(premise)))
    if synonyms.could_supply(premise, hypothesis, place, level):
        return True
    return bool(names) and not all(map(names.isdisjoint, map(taxonomy.wider, parts)))


def _unless_open(clause: str, premise: str) -> str:
    """A clause of a hypothesis, blanked if the premise may license new words in it."""
    is_open = any(word == "或" or word in premise for word in _OPENINGS.findall(clause))
    is_open = is_open or (clause.endswith("的") and "的," in premise)  # a statute's case
    return " " * len(clause) if is_open else clause


def judge(
    premise: View,
    hypothesis: View,
    rules: Mapping[str, Rule],
    guards: Mapping[str, Guard],
    level: str,
) -> Judgement:
    """Say whether the rules derive the hypothesis, and why. One guard's objection is final."""
    source, target = Side(premise, rules, guards), Side(hypothesis, rules, guards)
    replacements = synonyms.replacements(premise, hypothesis.letters, level)
    try:
        found = Search(source, target, replacements).best()
    except TooManySteps:
        return Judgement(UNKNOWN, f"The search gave up after {MAX_STEPS:,} steps.")
    if found is None:
        return Judgement(UNKNOWN, _NO_RULE)
    objections = [*map(source.objection, found.uses()), *map(target.objection, found.uses(True))]
    if objection := next(filter(None, objections), None):
        return Judgement(UNKNOWN, objection)
    chunks = _chunks(premise, hypothesis, found)
    if not chunks and "svo" not in rules:
        return Judgement(UNKNOWN, _NO_RULE)
    chunks = chunks or (Chunk("svo", ORDER, _whole(premise), _whole(hypothesis)),)
    return Judgement(ENTAILMENT, _explain(premise, hypothesis, chunks, found), chunks)


def _whole(view: View) -> Span:
    return view.characters((view.clauses[0][0], view.clauses[-1][1]))


def _chunks(premise: View, hypothesis: View, found: Derivation) -> tuple[Chunk, ...]:
    """Each rule's phrase, with the stretch of the other sentence that it is aligned to."""
    links, chunks = _links(found), []
    for rule, edit in found.uses(added=True):
        span = hypothesis.characters(edit.phrase)
        other = _image(span, [(to, at) for at, to in links])
        chunks.append(Chunk(rule, edit.type, other or _whole(premise), span))
    for rule, edit in found.uses():
        span = premise.characters(edit.phrase)
        other = _whole(hypothesis) if edit.alone else _image(span, links)
        if rule:  # a phrase that is dropped whole is set against all that is left
            chunks.append(Chunk(rule, edit.type, span, other or _whole(hypothesis)))
        if edit.alone and edit.type == MODIFIER:  # dropping the modifiers is this rule's own work
            break
    return tuple(dict.fromkeys(chunks))


def _links(found: Derivation) -> list[Span]:
    """Each character of the hypothesis, after the premise's that it matches or stands beside."""
    links, at, to = [], 0, 0
    places = found.source.places
    for step in found.steps:
        if step.hypothesis > to and places:
            is_suffix = step.premise == at and found.target.letters[to] in particles.SUFFIXES
            source = places[min(max(at - is_suffix, 0), len(places) - 1)]
            links += [(source, place) for place in found.target.places[to : step.hypothesis]]
        at, to = step.premise, step.hypothesis
    return [link for link in links if min(link) >= 0]


def _image(span: Span, links: list[Span]) -> Span | None:
    places = [other for own, other in links if span[0] <= own < span[1]]
    return (min(places), max(places) + 1) if places else None


def _explain(premise: View, hypothesis: View, chunks: tuple[Chunk, ...], found: Derivation) -> str:
    reasons = [
        f"{chunk.rule} ({chunk.type}): "
        f"{premise.text[slice(*chunk.premise)]} → {hypothesis.text[slice(*chunk.hypothesis)]}"
        for chunk in chunks
    ]
    swaps = (edit for rule, edit in found.uses() if edit.instead and not rule)
    return "; ".join([*reasons, *(f"{premise.quote(e.span)} as {e.instead}" for e in swaps)])
