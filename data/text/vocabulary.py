"""Number the words of many pairs, so that each distinct word is looked up once."""

from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

from ..types.pairs import as_pairs
from .folding import fold


def index_words(X: object) -> tuple[list[str], NDArray[np.int64]]:
    """The distinct folded words of some pairs, and an (n, 2) array of their numbers."""
    members = list(chain.from_iterable(as_pairs(X)))
    texts = [getattr(member, "surface", member).strip() for member in dict.fromkeys(members)]
    joined = fold("".join(texts))
    bounds = accumulate(map(len, texts), initial=0)
    words: dict[str, int] = {}
    numbers = (words.setdefault(joined[start:end], len(words)) for start, end in pairwise(bounds))
    number_of = dict(zip(dict.fromkeys(members), numbers, strict=True))
    pairs = np.fromiter(map(number_of.__getitem__, members), np.int64, len(members))
    return list(words), pairs.reshape(-1, 2)
