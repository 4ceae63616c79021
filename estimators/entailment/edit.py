"""What a rule proposes: one change to a sentence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...data.types.sentence import Span
from .view import View

Doubt = tuple[str, str]  # a guard's name, and the word that calls for it
Pieces = tuple[Span | str, ...]  # stretches of words, and new text


@dataclass(frozen=True)
class Edit:
    """Drop some words of a sentence, or put them in another order.

    Parameters
    ----------
    type : str
        One of the five types of chunk.
    span : (int, int)
        The words to change.
    phrase : (int, int)
        The words of the chunk to report.
    into : tuple of spans and strings, default=()
        What takes their place. By default nothing: they are dropped.
    instead : str, default=""
        A word to stand where dropped words stood.
    alone : bool, default=False
        Whether the rest of the sentence goes too.
    reversible : bool, default=False
        Whether the meaning stays the same, so that the hypothesis may be rewritten as well.
    what : str, default=""
        What is dropped: attribute, quantity, aside, comment, degree, manner, time, circumstance,
        reason, result, object, agent, noun, group, phrase, conjunct, disjunct, predicate, action,
        clause or sequel.
    added : bool, default=False
        Whether the words are the hypothesis's, so that the step from the premise adds them.
    doubts : callable, optional
        Gives the rule's own reasons against the edit, each as a guard's name and a word.
    """

    type: str
    span: Span
    phrase: Span
    into: Pieces = ()
    instead: str = ""
    alone: bool = False
    reversible: bool = False
    what: str = ""
    added: bool = False
    doubts: Callable[[], Iterable[Doubt]] = field(default=tuple, compare=False, repr=False)


Rule = Callable[[View], Iterable[Edit]]
Guard = Callable[[View, Edit], str | None]  # gives the word that forbids the edit
