"""Sums of probabilities that are held as logarithms."""

import numpy as np

from ...features.jit import inner


@inner
def log_add(first: float, second: float, cutoff: float = np.inf) -> float:
    """log(exp(first) + exp(second)). A term that is `cutoff` under the other is left out."""
    high = max(first, second)
    low = min(first, second)
    if low == -np.inf or high - low >= cutoff:
        return high
    return high + np.log1p(np.exp(low - high))
