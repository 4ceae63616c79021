"""Word classes induced from text, for use as a word attribute."""

from collections import Counter
from typing import Any

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize

from ...data.errors import InputError
from ...data.text.folding import fold
from ...data.types.samples import as_sentences
from .vectors import count_vectors

_DIMENSIONS = 64


def induce_clusters(
    X: Any, n_clusters: int = 256, *, min_count: int = 3, random_state: Any = 0
) -> dict[str, int]:
    """Group the words of segmented text that have the same neighbours, by k-means.

    The result maps each folded word seen `min_count` times to its cluster, ready for
    `Templates.with_attribute`.
    """
    words = [word for sentence in as_sentences(X) for word in (*(sentence.words or ()), "")]
    folded = {word: fold(word) for word in set(words)}
    if sum(count >= min_count for word, count in Counter(words).items() if word) < n_clusters:
        raise InputError(f"The text needs {n_clusters} words that each occur {min_count} times.")
    vectors = count_vectors([folded[word] for word in words], _DIMENSIONS, min_count)
    vectors.pop("", None)  # the end of a sentence
    model = MiniBatchKMeans(n_clusters, batch_size=4096, n_init=3, random_state=random_state)  # type: ignore[arg-type]
    clusters = model.fit_predict(normalize(np.array(list(vectors.values()))))
    return dict(zip(vectors, clusters.tolist(), strict=True))
