"""What a rule proposes: one change to a sentence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ...data.types.sentence import Span
from .view import View

SOMEONE = "\0"  # the agent that a passive leaves unsaid
PATIENT_END = "\1"  # when both sentences are rewritten, their patients must end together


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
        What is dropped, for guards: attribute, quantity, adverb, time, circumstance, result,
        object, agent, noun, phrase, pair, conjunct, predicate, action, witness or clause.
    """

    type: str
    span: Span
    phrase: Span
    into: tuple[Span | str, ...] = ()
    instead: str = ""
    alone: bool = False
    reversible: bool = False
    what: str = ""


Rule = Callable[[View], Iterable[Edit]]
Guard = Callable[[View, Edit], str | None]  # gives the word that forbids the edit
