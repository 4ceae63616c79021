"""The guards by name. Each gives the word that forbids an `Edit` of a `View`, or None."""

from ..edit import Guard
from .arguments import collective, complement, roles
from .meanings import adverbial, idiom, privative, state
from .scopes import (
    attitude,
    command,
    comparison,
    condition,
    disjunction,
    modal,
    negation,
    quantifier,
    question,
    quotation,
)

GUARDS: dict[str, Guard] = {
    guard.__name__: guard
    for guard in (
        *(question, command, condition, negation, quantifier, comparison, modal, attitude),
        *(disjunction, quotation, privative, idiom, adverbial, state),
        *(roles, collective, complement),
    )
}
