"""Bring trees into one annotation scheme, for --scheme and for scoring."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..data import InputError, convert
from ..data.schemes.conversion import SCHEMES, scheme_of, scheme_of_labels
from ..estimators.base import steps_of


def model_scheme(model: Any) -> str | None:
    """The scheme that a parser's relations show, if any."""
    return scheme_of_labels(getattr(steps_of(model)[-1], "relations_", ()))


def converter(model: Any, scheme: str | None) -> Callable[[list[Any]], list[Any]]:
    """What turns this model's trees into `scheme`."""
    if scheme is None:
        return list
    if not hasattr(steps_of(model)[-1], "relations_"):
        raise InputError("--scheme needs a model that gives dependency trees.")
    return partial(convert, source=model_scheme(model) or "ud", target=scheme)


def gold_for(scheme: str | None, gold: Sequence[Any]) -> Sequence[Any]:
    """The gold, in the scheme of the predictions if rules lead there."""
    if scheme is None:
        return gold
    own = scheme_of(gold)
    if own in (None, scheme):
        return gold
    differ = f"The gold is in the {own} scheme, and the predictions are in {scheme}"
    has_trees = all(tree.upos and tree.heads and tree.relations for tree in gold)
    if has_trees and SCHEMES.index(own) < SCHEMES.index(scheme):
        hint = " To score in GSD's own scheme, give -m gsd." if own == "gsd" else ""
        warnings.warn(f"{differ}, so the gold was converted.{hint}", stacklevel=2)
        return convert(gold, own, scheme)
    warnings.warn(f"{differ}. Each difference between them counts as an error.", stacklevel=2)
    return gold
