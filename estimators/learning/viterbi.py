"""The one Viterbi decoder."""

import numpy as np

from ...features.jit import inner, kernel
from ...features.types import Ints, Scores


@inner
def _advance(before: Scores, transitions: Scores, reach: Scores, best: Scores) -> None:
    """best[k] = max over j of before[j] + transitions[j, k], less a constant."""
    leader = 0
    for label in range(len(before)):
        if before[label] > before[leader]:
            leader = label
    top = before[leader]
    weakest = np.float32(np.inf)
    for label in range(len(best)):
        best[label] = transitions[leader, label]
        weakest = min(weakest, best[label])
    for previous in range(len(before)):
        behind = before[previous] - top
        if behind + reach[previous] > weakest:  # or it could improve no label
            for label in range(len(best)):
                best[label] = max(best[label], behind + transitions[previous, label])


@kernel
def viterbi(emissions: Scores, transitions: Scores) -> Ints:
    """The best labels. `transitions[j, k]` scores k after j; its last row scores k first.

    best[i, k] = emissions[i, k] + max over j of best[i − 1, j] + transitions[j, k].
    """
    count, labels = emissions.shape
    best = np.empty((count, labels), np.float32)
    path = np.zeros(count, np.int32)
    reach = np.empty(labels, np.float32)
    for previous in range(labels):
        most = transitions[previous, 0]
        for label in range(labels):
            most = max(most, transitions[previous, label])
        reach[previous] = most
    for item in range(count):
        if item:
            _advance(best[item - 1], transitions, reach, best[item])
        for label in range(labels):
            arrival = best[item, label] if item else transitions[labels, label]
            best[item, label] = arrival + emissions[item, label]
    for item in range(count - 1, -1, -1):
        top = -np.inf
        for label in range(labels):
            onward = transitions[label, path[item + 1]] if item + 1 < count else np.float32(0)
            if best[item, label] + onward > top:
                top = best[item, label] + onward
                path[item] = label
    return path
