"""The work of a study: one step of one estimator, fitted on one fold."""

import time
from typing import Any, NamedTuple

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from ...data.errors import InputError
from .folds import Fold, rows_of, size, take


class FoldError(InputError):
    """An estimator failed on a fold. The message names both."""


class Corpus(NamedTuple):
    X: Any
    y: Any


class Outcome(NamedTuple):
    """What the steps so far have made of a fold. The last step leaves only `test`."""

    train: Any
    test: Any
    y: Any
    fit_seconds: float = 0.0
    predict_seconds: float = 0.0
    fill: float | None = None  # of the fullest hash table


class Job(NamedTuple):
    key: str
    source: str  # the key of the step before, or of the corpus
    step: Any
    fold: Fold
    last: bool
    label: str


def steps_of(estimator: Any) -> list[Any]:
    """A Pipeline's steps. A subclass may have rules of its own, and stays whole."""
    if type(estimator) is not Pipeline:
        return [estimator]
    return [step for _, step in estimator.steps if step not in (None, "passthrough")]


def run_job(job: Job, source: Corpus | Outcome) -> tuple[str, Outcome]:
    """Fit as `Pipeline.fit` would, and pass the held-out samples through."""
    if isinstance(source, Corpus):
        train, test = job.fold
        source = Outcome(take(source.X, train), take(source.X, test), take(source.y, train))
    try:
        return job.key, _advance(clone(job.step), source, job.last)
    except Exception as error:
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise FoldError(f"{job.label} failed: {cause}") from error


def _advance(step: Any, source: Outcome, last: bool) -> Outcome:
    # A step may write into its arrays, which other systems share.
    train, test = (part.copy() if hasattr(part, "copy") else part for part in source[:2])
    start = time.perf_counter()
    if last:
        step.fit(train, source.y)
    elif hasattr(step, "fit_transform"):
        train = step.fit_transform(train, source.y)
    else:
        train = step.fit(train, source.y).transform(train)
    fitted = time.perf_counter()
    found = rows_of(step.predict(test)) if last else step.transform(test)
    done = time.perf_counter()
    if last and len(found) != size(test):
        raise InputError(f"predict gave {len(found)} results for {size(test)} samples.")
    fills = [source.fill, getattr(getattr(step, "weights_", None), "fill", None)]
    return Outcome(
        None if last else train,
        found,
        None if last else source.y,
        source.fit_seconds + fitted - start,
        source.predict_seconds + done - fitted,
        max((fill for fill in fills if isinstance(fill, float)), default=None),
    )
