"""Word classes induced from text, for use as a word attribute."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..data.errors import InputError
from ..data.samples import as_sentences
from ..data.script import fold

_CONTEXT_WORDS = 3_000
_DIMENSIONS = 64


def induce_clusters(
    X: Any, sizes: Sequence[int] = (64, 512), *, min_count: int = 3, random_state: Any = 0
) -> list[dict[str, int]]:
    """Group words that have the same neighbours, once for each number of clusters in `sizes`.

    A word's vector is the positive PMI of the words on its left and its right, reduced by SVD
    (Levy and Goldberg 2014), and k-means groups the vectors. Each result maps the folded words
    seen `min_count` times to their cluster, ready for `Templates.with_attribute`.
    """
    words = [word for sentence in as_sentences(X) for word in (*(sentence.words or ()), "")]
    folded = {word: fold(word) for word in set(words)}
    counts = Counter(map(folded.__getitem__, words))
    ranked = [word for word, count in counts.most_common() if count >= min_count or not word]
    if len(ranked) < 3:
        raise InputError(f"Clusters need segmented text in which words occur {min_count} times.")
    ranks = {word: rank for rank, word in enumerate(ranked)}
    rows = {word: ranks.get(folded[word], len(ranked)) for word in folded}
    vectors = _vectors(
        np.fromiter(map(rows.__getitem__, words), np.int32), len(ranked), random_state
    )
    clusterings = []
    for size in sizes:
        model = MiniBatchKMeans(min(size, len(ranked)), batch_size=4096, random_state=random_state)
        clusters = model.fit_predict(vectors).tolist()
        clusterings.append({w: cluster for w, cluster in zip(ranked, clusters, strict=True) if w})
    return clusterings


def _vectors(text: np.ndarray, known: int, random_state: Any) -> np.ndarray:
    contexts = np.minimum(text, _CONTEXT_WORDS)
    rows = np.tile(text, 2)
    columns = np.concatenate([2 * np.roll(contexts, 1), 2 * np.roll(contexts, -1) + 1])
    pairs: Any = sparse.coo_array((np.ones(len(rows), np.float32), (rows, columns)))
    pairs = pairs.tocsr()[:known].tocoo()
    smoothed = pairs.sum(0) ** 0.75
    expected = pairs.sum(1)[pairs.row] * smoothed[pairs.col] / smoothed.sum()
    pairs.data = np.maximum(np.log(pairs.data / expected), 0)
    dimensions = min(_DIMENSIONS, *pairs.shape)
    left, strengths, _ = randomized_svd(
        normalize(pairs.tocsr()), dimensions, random_state=random_state
    )
    return np.asarray(normalize(left * np.sqrt(strengths)))
