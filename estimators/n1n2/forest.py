"""The forest with which Yang (2021) classifies N1+N2 phrases."""

from collections.abc import Iterator, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags, assert_all_finite, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ...data.errors import InputError, SampleError
from ...data.text.units import Indices
from ...features.types import Seed
from ..base import Estimator, Samples
from ..storage.state import OPTIONAL, check_range, check_shape, conform, require
from ..validation import Integer, training_weights
from .c45 import DecisionTree, Floats, descend, grow_tree


class C45Forest(ClassifierMixin, Estimator):  # type: ignore[misc] (two kinds of `score`)
    """C4.5 trees that vote, each grown on a bootstrap sample and a few of the features.

    One more tree, grown in `fit`, casts a deciding vote when the others tie. A case whose
    category has no branch takes the commonest class of the node where it stops.

    Parameters
    ----------
    n_estimators : int, default=21
        The number of trees, besides the one for ties.
    max_features : int, default=5
        How many features a tree may use; all of them if there are fewer. A column with one
        value is never drawn.
    categorical_features : "auto" or list of int or str, default="auto"
        The columns that get a branch for each value. The others are cut at a threshold.
        "auto" takes text, integers and booleans. In an array of one type, where one column of
        floats makes floats of all, a column with no fraction in it is a category.
    min_cases : int, default=2
        A test must send this many cases down each of two branches.
    random_state : int, RandomState or None, default=0
        Fixes every random choice of training.

    Attributes
    ----------
    trees_ : list
        The arrays of each tree. The last one breaks ties.
    tree_features_ : ndarray
        The columns that each tree was given.
    feature_importances_ : ndarray
        Each column's share of the information gained.

    Examples
    --------
    >>> X, y = [["red"], ["green"], ["blue"]] * 9, ["stop", "go", "stop"] * 9
    >>> C45Forest().fit(X, y).predict([["green"], ["pink"]]).tolist()
    ['go', 'stop']
    """

    _metric = "accuracy"
    _other_metrics = ("macro_f1",)
    _constraints = {"n_estimators": Integer(1), "max_features": Integer(1), "min_cases": Integer(1)}

    classes_: np.ndarray
    n_features_in_: int
    feature_names_in_: Annotated[NDArray[np.object_], OPTIONAL]
    categorical_: NDArray[np.bool_]
    values_: list[np.ndarray]  # each column's, sorted
    trees_: list[DecisionTree]
    tree_features_: NDArray[np.signedinteger]
    feature_importances_: Floats

    def __init__(
        self,
        n_estimators: int = 21,
        *,
        max_features: int = 5,
        categorical_features: str | Sequence[int | str] = "auto",
        min_cases: int = 2,
        random_state: Seed = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.categorical_features = categorical_features
        self.min_cases = min_cases
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the trees.

        Parameters
        ----------
        X : array-like or DataFrame of shape (cases, features)
            Numbers and categories, with no missing value.
        y : array-like of shape (cases,)
            Each case's class.

        Returns
        -------
        self
        """
        return self.fit_weighted(X, y, None)

    def fit_weighted(self, X: ArrayLike, y: ArrayLike, weights: Floats | None) -> Self:
        """Grow the trees on weighted bootstrap samples.

        Parameters
        ----------
        X, y
            As for `fit`.
        weights : ndarray of shape (cases,) or None
            Each case is drawn in proportion to its weight, and 0 leaves it out.

        Returns
        -------
        self
        """
        self._check_params()
        cells, targets = self._validate(X, y=y)
        check_classification_targets(targets)
        kept, weights = training_weights(weights, len(targets))
        cells = cells[kept]
        self.classes_, labels = np.unique(targets[kept], return_inverse=True)
        self.categorical_ = self._find_categories(cells, X)
        self.values_ = [np.unique(column) for column in self._columns(cells)]
        table = self._encode(cells)
        cases, width = cells.shape
        random = check_random_state(self.random_state)
        varying = np.flatnonzero([len(values) > 1 for values in self.values_])
        usable = varying if len(varying) else np.arange(width)
        self.trees_ = []
        subsets = []
        gains = np.zeros(width)
        for _ in range(self.n_estimators + 1):
            rows = random.choice(cases, cases, p=weights / weights.sum())
            columns = np.sort(random.permutation(usable)[: self.max_features])
            sample = table[np.ix_(rows, columns)]
            kinds = self.categorical_[columns]
            tree = grow_tree(sample, labels[rows], len(self.classes_), kinds, self.min_cases)
            np.add.at(gains, columns[tree.column], tree.gain)
            self.trees_.append(tree)
            subsets.append(columns)
        self.tree_features_ = np.array(subsets)
        self.feature_importances_ = gains / (gains.sum() or 1)
        return self

    def predict_proba(self, X: ArrayLike | Samples) -> Floats:
        """Count the trees' votes.

        Parameters
        ----------
        X : array-like or DataFrame of shape (cases, features)
            The cases, with the columns of `fit`.

        Returns
        -------
        ndarray of shape (cases, classes)
            Each class's share of the votes, the deciding vote included where one was cast.
        """
        check_is_fitted(self)
        table = self._encode(self._validate(X, reset=False))
        cases = np.arange(len(table))
        votes = np.zeros((len(table), len(self.classes_)))
        by_tree = self._node_counts(table)
        for counts in islice(by_tree, len(self.trees_) - 1):
            votes[cases, counts.argmax(1)] += 1
        leading = votes == votes.max(1, keepdims=True)
        tied = leading.sum(1) > 1
        deciding = np.where(leading, next(by_tree), -1).argmax(1)
        votes[cases[tied], deciding[tied]] += 1
        return votes / votes.sum(1, keepdims=True)

    def predict(self, X: ArrayLike | Samples) -> np.ndarray:
        """Give each case the class with the most votes.

        Parameters
        ----------
        X : array-like or DataFrame of shape (cases, features)
            The cases, with the columns of `fit`.

        Returns
        -------
        ndarray of shape (cases,)
        """
        winners = self.predict_proba(X).argmax(1)
        return self.classes_[winners]

    score = Estimator.score  # type: ignore[assignment] (it reads every name of a relation)

    def _contributions(self, row: np.ndarray) -> tuple[Floats, Floats]:
        """The roots' shares of the votes, and how far each column's tests then move them.

        Together they sum to the row's shares, without the deciding one.
        """
        table = self._encode(self._validate(row[None], reset=False))
        ballots = np.eye(len(self.classes_))
        start = np.zeros(len(ballots))
        moves = np.zeros((len(row), len(ballots)))
        for tree, columns in zip(self.trees_[:-1], self.tree_features_, strict=False):
            votes = ballots[tree.counts.argmax(1)]
            [node] = descend(tree, table[:, columns], self.categorical_[columns])
            while node:
                parent = np.searchsorted(tree.children, node, "right") - 1
                moves[columns[tree.column[parent]]] += votes[node] - votes[parent]
                node = parent
            start += votes[0]
        return start / start.sum(), moves / start.sum()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    @property
    def _seeds(self) -> int:
        """Which features so few trees draw moves the accuracy by points."""
        return 5

    def _check_state(self) -> None:
        width = self.n_features_in_
        check_shape("classes_", self.classes_, None)
        check_shape("categorical_", self.categorical_, width)
        check_shape("feature_importances_", self.feature_importances_, width)
        if hasattr(self, "feature_names_in_"):
            check_shape("feature_names_in_", self.feature_names_in_, width)
            conform(self.feature_names_in_.tolist(), list[str], "feature_names_in_")
        kinds = ["U" if categorical else "f" for categorical in self.categorical_]
        require([v.dtype.kind for v in self.values_] == kinds, "values_ does not fit categorical_.")
        for values in self.values_:
            check_shape("values_", values, None)
        require(len(self.trees_) > 1, "trees_ needs a tree that votes, and one for ties.")
        check_shape("tree_features_", self.tree_features_, len(self.trees_), None)
        check_range("tree_features_", self.tree_features_, 0, width)
        for tree in self.trees_:
            tree.check("trees_", self.tree_features_.shape[1], len(self.classes_))

    def _validate(self, X: Any, **options: Any) -> Any:
        """As objects, or NumPy would give every column of a list or a DataFrame the same type."""
        if isinstance(X, list | tuple):
            X = np.array(X, object)
        elif hasattr(X, "columns"):
            X = X.astype(object)
        if (missing := np.asarray(pd.isna(X))).ndim == 2 and missing.any():
            row, column = np.argwhere(missing)[0]
            raise SampleError(row, f"of X: column {column} is NaN or None. Fill it in.", "Row")
        return validate_data(self, X, dtype=None, **options)

    def _node_counts(self, table: Indices) -> Iterator[Floats]:
        """For each tree, the class counts of the node at which each case stops."""
        for tree, columns in zip(self.trees_, self.tree_features_, strict=True):
            yield tree.counts[descend(tree, table[:, columns], self.categorical_[columns])]

    def _find_categories(self, cells: np.ndarray, X: object) -> np.ndarray:
        chosen: Any = self.categorical_features
        names = list(getattr(self, "feature_names_in_", ()))
        places = range(cells.shape[1])
        if isinstance(chosen, str) and chosen == "auto":
            dtypes = getattr(X, "dtypes", ())
            declared = [place for place, dtype in enumerate(dtypes) if dtype == "category"]
            is_number = _holds_floats if cells.dtype == object else _holds_fractions
            chosen = [place for place in places if not is_number(cells[:, place])] + declared
        if np.ndim(chosen) != 1 or not all(
            (column in places or column in names) and not isinstance(column, bool | np.bool_)
            for column in chosen
        ):
            raise InputError(
                f"categorical_features must be 'auto' or a list of columns of X; got {chosen!r}."
            )
        return np.isin(places, [names.index(c) if c in names else c for c in chosen])

    def _columns(self, cells: np.ndarray) -> Iterator[np.ndarray]:
        for place, column in enumerate(cells.T):
            if self.categorical_[place]:
                yield np.array(list(map(_category, column.tolist())))
                continue
            try:
                numbers = column.astype(np.float64)
            except (TypeError, ValueError) as error:
                cause = f"Column {place} is not categorical, so it must hold numbers ({error})."
                raise InputError(cause) from None
            assert_all_finite(numbers, input_name="X")
            yield numbers

    def _encode(self, cells: np.ndarray) -> Indices:
        """Each value's place among its column's training values; -1 for an unseen category."""
        table = np.empty(cells.shape, np.int64)
        for place, column in enumerate(self._columns(cells)):
            known = self.values_[place]
            unseen = self.categorical_[place] & ~np.isin(column, known)
            table[:, place] = np.where(unseen, -1, np.searchsorted(known, column))
        return table


def _holds_floats(column: np.ndarray) -> bool:
    kinds = set(map(type, column))
    if all(issubclass(kind, Integral) for kind in kinds):
        return False
    return all(issubclass(kind, Real) for kind in kinds)


def _holds_fractions(column: np.ndarray) -> bool:
    """Whether these are numbers, not all whole, whatever type other columns forced on them."""
    try:
        numbers = column.astype(np.float64)
    except TypeError, ValueError:
        return False
    return bool(np.isfinite(numbers).all() and (numbers % 1).any())


def _category(value: object) -> str:
    """The value as text, with 2.0 the same as 2."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
