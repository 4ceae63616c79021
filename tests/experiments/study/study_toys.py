"""Small estimators of the kind that a user writes. Workers import them from here."""

import os
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin

SAMPLES = Path(__file__).parents[2] / "samples"
FITS = []


def votes(count=120):
    """Column 0 gives the label, column 1 mostly does, and column 2 is noise."""
    random = np.random.default_rng(0)
    y = random.integers(2, size=count)
    return np.column_stack([y, y ^ (random.random(count) < 0.2), random.integers(2, size=count)]), y


class Voter(ClassifierMixin, BaseEstimator):
    default_rules = ("noise", "good", "fair")

    def __init__(self, rules=None, note=None):
        self.rules = rules
        self.note = note

    def fit(self, X, y):
        FITS.append("voter")
        return self

    def predict(self, X):
        rules = self.default_rules if self.rules is None else self.rules
        weights = {"good": 4, "fair": 2, "noise": 1}
        return (2 * np.asarray(X) - 1) @ [weights[r] * (r in rules) for r in weights] > 0


class Passer(TransformerMixin, BaseEstimator):
    def __init__(self, name="passer"):
        self.name = name

    def fit(self, X, y=None):
        FITS.append(self.name)
        return self

    def transform(self, X):
        return X


class Lucky(ClassifierMixin, BaseEstimator):
    """Right on a share of the samples that depends on the seed alone."""

    def __init__(self, shares=(1.0,), random_state=0):
        self.shares = shares
        self.random_state = random_state

    def fit(self, X, y):
        return self

    def predict(self, X):
        return X[:, 0] ^ (np.arange(len(X)) >= self.shares[self.random_state] * len(X))


class Failing(Voter):
    """Raises `note` on the third fit."""

    def fit(self, X, y):
        if len(FITS) == 2:
            FITS.append("failed")
            raise self.note
        return super().fit(X, y)


class Dying(Voter):
    """Ends the first process to fit it. `note` is a file name that tells whether one has ended."""

    def fit(self, X, y):
        try:
            Path(self.note).touch(exist_ok=False)
        except FileExistsError:
            return self
        os._exit(1)


class Tracked(list):
    """A sample that writes down each process that unpickles it."""

    def __setstate__(self, state):
        with Path(state["log"]).open("a") as file:
            print(os.getpid(), file=file)
        vars(self).update(state)
