"""Linear scores over sparse indicators, which a forest cannot use one by one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from ...data.text.units import Indices
from ...features.jit import inner
from ...features.transformers.indicators import (
    HASH_BITS,
    Triplets,
    entries_by_kind,
    hash_indicators,
)
from ...features.transformers.nouns import NounPairs
from ...features.types import Ints, Scores

LEARNED = "learned"  # the group of these scores
FOLDS = 5

_SVM: dict[str, Any] = {"C": 0.05, "dual": False, "tol": 1e-3, "fit_intercept": False}
# The value of each pattern of 16 bits, since Numba has no float16.
_HALVES = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


def fit_scores(
    nouns: NounPairs, labels: Indices, weights: np.ndarray, random: np.random.RandomState
) -> tuple[NDArray[np.float16], np.ndarray]:
    """The coefficients, and each pair's scores from a model that did not see it.

    Cross-fitting, as in `TargetEncoder`, lets the forest learn how far to trust the scores.
    """
    each, both = map(_matrix, _entries(nouns), (len(nouns.words), len(labels)), strict=True)
    design: Any = sparse.hstack([each[nouns.first], each[nouns.second], both], "csr")
    used, columns = np.unique(design.indices, return_inverse=True)
    design = sparse.csr_array(
        (design.data, columns.astype(np.int32), design.indptr.astype(np.int32)),
        (len(labels), len(used)),
    )
    targets = labels[:, None] == np.arange(labels.max() + 1)
    unordered = np.sort([nouns.first, nouns.second], axis=0)
    groups = np.unique(unordered, axis=1, return_inverse=True)[1].ravel()
    folds = random.permutation(groups.max() + 1)[groups] % FOLDS
    scores = np.zeros(targets.shape)
    for fold in np.unique(folds):
        seen = folds != fold
        scores[~seen] = design[~seen] @ _coefficients(design[seen], targets[seen], weights[seen])
    coefficients = np.zeros((3 * 2**HASH_BITS, targets.shape[1]), np.float16)
    coefficients[used] = _coefficients(design, targets, weights)
    return coefficients.reshape(3, 2**HASH_BITS, -1), scores


def _coefficients(design: Any, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each class against the rest. A class with nothing to tell it from scores zero."""
    coefficients = np.zeros((design.shape[1], targets.shape[1]))
    for label, target in enumerate(targets.T):
        if design.nnz and target.any() and not target.all():
            model = LinearSVC(**_SVM)
            coefficients[:, label] = model.fit(design, target, weights).coef_[0]
    return coefficients


def apply_scores(nouns: NounPairs, coefficients: NDArray[np.float16]) -> np.ndarray:
    """Each pair's score for each class. A noun is scored once for each place."""
    each, both = _entries(nouns)
    first = _product(each, len(nouns.words), coefficients[0])[nouns.first]
    second = _product(each, len(nouns.words), coefficients[1])[nouns.second]
    return first + second + _product(both, len(nouns.first), coefficients[2])


def score_terms(nouns: NounPairs, coefficients: NDArray[np.float16]) -> dict[str, np.ndarray]:
    """What each kind of indicator adds to the first pair's scores."""
    places = (
        ("_n1", nouns.noun_indicators(), nouns.first[0]),
        ("_n2", nouns.noun_indicators(), nouns.second[0]),
        ("", nouns.pair_indicators(), 0),
    )
    count = max(len(nouns.words), len(nouns.first))
    terms: dict[str, np.ndarray] = {}
    for (side, blocks, row), table in zip(places, coefficients, strict=True):
        for name, entries in entries_by_kind(blocks, nouns.allowed):
            terms[name + side] = terms.get(name + side, 0) + _product(entries, count, table)[row]
    return terms


def _entries(nouns: NounPairs) -> tuple[Triplets, Triplets]:
    """The indicators of each distinct noun, and those of each pair."""
    return (
        hash_indicators(nouns.noun_indicators(), nouns.allowed),
        hash_indicators(nouns.pair_indicators(), nouns.allowed),
    )


def _matrix(entries: Triplets, count: int) -> Any:
    places = entries.rows, entries.columns
    return sparse.coo_array((entries.values, places), (count, 2**HASH_BITS)).tocsr()


def _product(entries: Triplets, count: int, table: NDArray[np.float16]) -> Scores:
    """A matrix of `count` rows times the table, of which only the rows that it needs are read."""
    scores = np.zeros((count, table.shape[1]), np.float32)
    _add_products(*entries, table.view(np.uint16), _HALVES, scores)
    return scores


@inner
def _add_products(
    rows: Ints, columns: Ints, values: Scores, table: np.ndarray, halves: Scores, scores: Scores
) -> None:
    for entry in range(len(rows)):
        for label in range(scores.shape[1]):
            scores[rows[entry], label] += values[entry] * halves[table[columns[entry], label]]


def score_columns(scores: np.ndarray) -> dict[str, np.ndarray]:
    """Each class's score, and how far it is above the middle of the best two."""
    best = np.sort(scores, axis=1)[:, -2:]
    margins = scores - (best[:, :1] + best[:, -1:]) / 2
    return {
        f"{LEARNED}:{name}_{label}": column
        for name, table in (("score", scores), ("margin", margins))
        for label, column in enumerate(table.T)
    }
