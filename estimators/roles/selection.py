"""Choose a target's roles from its likely spans and their likely names."""

from collections.abc import Sequence

import numpy as np

from ...data.types.frame import Role

NAME_SHARE = 0.7  # of a role's worth; the rest is earned by its span alone
REPEATED = 0.25  # what is left of a name's probability once another span has it


def select_roles(
    spans: Sequence[Role], chances: np.ndarray, names: Sequence[str], least: float
) -> list[Role]:
    """Take the worthiest span that overlaps none taken, until none is worth more than `least`.

    `chances[span, name]` is the probability of the name if the span is right.
    """
    roles, chances = [], chances.copy()
    found = np.array([span.confidence for span in spans]) * chances.any(axis=1)
    for _ in spans:
        worths = found * (1 - NAME_SHARE + NAME_SHARE * chances.max(axis=1))
        if worths[best := int(worths.argmax())] <= least:
            break
        span, label = spans[best], int(chances[best].argmax())
        roles.append(
            Role(span.start, span.end, names[label], float(found[best] * chances[best, label]))
        )
        found[[span.overlaps(other) for other in spans]] = 0
        chances[:, label] *= REPEATED
    return sorted(roles)
