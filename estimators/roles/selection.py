"""Choose a target's roles from its likely spans and their likely names."""

from collections.abc import Sequence

import numpy as np

from ...data.types.frame import Role
from ...features.types import Scores

NAME_SHARE = 0.7  # of a role's worth; the rest is earned by its span alone
REPEATED = 0.25  # what is left of a name's probability once another span has it


def select_roles(
    spans: Sequence[Role], probabilities: Scores, names: Sequence[str], threshold: float
) -> list[Role]:
    """Take the worthiest span that overlaps none taken, until none is worth more than `threshold`.

    `probabilities[span, name]` is that of the name if the span is right.
    """
    roles = []
    of_names = probabilities.copy()
    of_spans = np.array([span.confidence for span in spans]) * of_names.any(axis=1)
    for _ in spans:
        worths = of_spans * (1 - NAME_SHARE + NAME_SHARE * of_names.max(axis=1))
        best = int(worths.argmax())
        if worths[best] <= threshold:
            break
        span = spans[best]
        label = int(of_names[best].argmax())
        confidence = float(of_spans[best] * of_names[best, label])
        roles.append(Role(span.start, span.end, names[label], confidence))
        of_spans[[span.overlaps(other) for other in spans]] = 0
        of_names[:, label] *= REPEATED
    return sorted(roles)
