"""Word vectors: counted from raw text, and stored compactly under the words' hashes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ...data.errors import InputError
from .columns import Column
from .lexicons import folded

_STEPS = 63  # on each side of zero
_WINDOWS = ((1,), (-1,), (2, -2, 3, -3))  # each is a kind of context
_CONTEXTS = 4_000  # the commonest words


class WordVectors(NamedTuple):
    keys: NDArray[np.uint32]  # sorted hashes of folded words
    table: NDArray[np.int8]

    @classmethod
    def of(cls, vectors: Mapping[str, ArrayLike]) -> WordVectors:
        try:
            words = Column.of(list(vectors))
            table = np.array(list(vectors.values()), np.float64)
            table = np.rint(_STEPS * np.asarray(normalize(table, norm="max"))).astype(np.int8)
        except AttributeError, TypeError, ValueError:
            wanted = "a dict from words to finite vectors of one length"
            raise InputError(f"vectors must be {wanted}; got {vectors!r:.60}.") from None
        keys, rows = np.unique(folded(words).hashes().astype(np.uint32), return_index=True)
        return cls(keys, table[rows])

    def find(self, words: Column) -> np.ndarray:
        """A unit vector for each folded word, or zeros if it has none."""
        keys = words.hashes().astype(np.uint32)
        rows = self.keys.searchsorted(keys) % len(self.keys)
        found = self.table[rows].astype(np.float32) * (self.keys[rows] == keys)[:, None]
        return unit_rows(found)


def unit_rows(table: NDArray[np.float32]) -> NDArray[np.float32]:
    """Like scikit-learn's `normalize`, whose checks take far longer than a few rows do."""
    norms = np.sqrt(np.einsum("ij,ij->i", table, table))
    norms[norms == 0] = 1
    return table / norms[:, None]


def count_vectors(tokens: Sequence[str], size: int, min_count: int = 4) -> dict[str, np.ndarray]:
    """A vector for each word of a text, commonest first, from the words around it."""
    words = [word for word, count in Counter(tokens).most_common() if count >= min_count]
    number = {word: place for place, word in enumerate(words)}
    text = np.array([number.get(token, -1) for token in tokens])

    def neighbours(offsets: Sequence[int]) -> sparse.csr_array:
        rows = np.tile(text, len(offsets))
        columns = np.concatenate([np.roll(text, -offset) for offset in offsets])
        kept = (rows >= 0) & (columns >= 0) & (columns < _CONTEXTS)
        ones = np.ones(kept.sum(), np.float32)
        return sparse.csr_array((ones, (rows[kept], columns[kept])), (len(words), _CONTEXTS))

    counts = sparse.hstack(list(map(neighbours, _WINDOWS)), "coo")
    return dict(zip(words, reduce_counts(counts, size), strict=True))


def reduce_counts(counts: Any, size: int) -> np.ndarray:
    """A vector for each row of a COO matrix that counts words by their contexts.

    They are the singular vectors of the positive pointwise mutual information between words
    and their contexts, with the contexts' counts raised to the power 0.75.
    """
    by_word = counts.sum(1)
    by_context = counts.sum(0) ** 0.75
    expected = by_word[counts.row] * by_context[counts.col] / by_context.sum()
    counts.data = np.log(counts.data / expected).clip(0)
    left, values, _ = randomized_svd(normalize(counts.tocsr()), size, n_iter=3, random_state=0)  # type: ignore[arg-type]
    return left * np.sqrt(values)
