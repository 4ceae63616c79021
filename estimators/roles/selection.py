"""Choose a target's roles together, from its likely spans and their likely names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...data.text.units import Indices
from ...data.types.frame import Role
from ...features.jit import kernel
from ...features.types import Floats, Ints, Scores
from ..storage.state import require
from .parts import Spans

RARELY = 0.05  # a role is core if under this share of the targets that have it have it twice


@dataclass(frozen=True)
class Selector:
    """Takes a target's worthiest named span, until none that fits is worth more than a threshold.

    A named span is worth p(span) × p(name). It fits if it overlaps no span that was taken, and its
    name is not a core role that was taken.
    """

    core: list[str]
    name_share: float = 1.0  # of a span's worth; the rest is earned whatever its name
    repeated: float = 1.0  # what is left of another role's probability once a span has it

    def learn(self, roles: Sequence[Sequence[Role]], known: Sequence[str]) -> Selector:
        """A selector that has also found the core roles among those that were not yet known."""
        counts = [Counter(role.name for role in own) for own in roles]
        having = Counter(name for own in counts for name in own)
        repeating = Counter(name for own in counts for name in own if own[name] > 1)
        core = {name for name in having if repeating[name] < RARELY * having[name]}
        return replace(self, core=sorted(core.difference(known).union(self.core)))

    def select(
        self, spans: Spans, of_names: Scores, names: Sequence[str], count: int, threshold: float
    ) -> list[list[Role]]:
        """The roles of `count` windows. `of_names[span, name]` holds if the span is right."""
        left = np.where(np.isin(names, self.core), 0, self.repeated)
        labels, confidences = _select(
            spans, spans.bounds(count), of_names.copy(), left, self.name_share, float(threshold)
        )
        taken = labels >= 0
        roles: list[list[Role]] = [[] for _ in range(count)]
        windows, ends = spans.windows[taken].tolist(), spans.ends[taken].tolist()
        chosen: list[str] = np.take(names, labels[taken]).tolist()
        rows = zip(windows, ends, chosen, confidences[taken].tolist(), strict=True)
        for window, (first, last), name, confidence in rows:
            roles[window].append(Role(first - 1, last, name, confidence))
        return roles

    def check(self, place: str) -> None:
        shares = self.name_share, self.repeated
        require(all(0 <= share <= 1 for share in shares), f"{place} has a share outside 0 to 1.")


@kernel
def _select(
    spans: Spans, bounds: Indices, of_names: Scores, left: Floats, share: float, threshold: float
) -> tuple[Ints, Floats]:
    """Each span's name, or -1 if it is not taken, and its confidence. It changes `of_names`."""
    of_spans = spans.probabilities.copy()
    labels = np.full(len(of_spans), -1, np.int32)
    confidences = np.zeros(len(of_spans))
    for window in range(len(bounds) - 1):
        own = range(bounds[window], bounds[window + 1])
        for _ in own:
            most = threshold
            best = -1
            for span in own:
                likeliest = of_names[span].max()
                worth = of_spans[span] * (1 - share + share * likeliest)
                if likeliest > 0 and worth > most:
                    most = worth
                    best = span
            if best < 0:
                break
            label = of_names[best].argmax()
            labels[best] = label
            confidences[best] = of_spans[best] * of_names[best, label]
            first, last = spans.ends[best]
            for span in own:
                of_names[span, label] *= left[label]
                if spans.ends[span, 0] <= last and first <= spans.ends[span, 1]:
                    of_spans[span] = 0
    return labels, confidences
