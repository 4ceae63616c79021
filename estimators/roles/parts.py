"""What role templates may mention, and the features of each kind of part."""

from collections.abc import Sequence

import numpy as np

from ...data.types.frame import Frame, Role
from ...features.attributes.roles import ROLE_ATTRIBUTES, Contexts
from ...features.attributes.window import Window
from ...features.templates.compiler import Features
from ...features.templates.kernel import Hashes, feature_slots
from ...features.templates.language import PartKind, Scope
from .choices import Key
from .crf import Sequences
from .spans import SPAN_MEASURES, SPAN_ROLES, Batch, Ints, span_parts, word_parts

WORD, SPAN, ROLE, FRAME = range(4)
SCOPE = Scope(
    (
        PartKind("word", ("target", "this"), salt="word"),
        PartKind("span", SPAN_ROLES, SPAN_MEASURES, prefixed=True, salt="span"),
        PartKind("role", SPAN_ROLES, SPAN_MEASURES, prefixed=True, salt="role"),
        PartKind("frame", ("target",), prefixed=True, salt="frame"),
    ),
    ROLE_ATTRIBUTES,
)


class Sample:
    """Some frames as one set of compiled templates sees them."""

    def __init__(self, frames: Sequence[Frame], features: Features) -> None:
        self.windows, self.plans = list(map(Window, frames)), features.plans
        self.contexts = contexts = Contexts(self.windows)
        self.batch = Batch(features.encode(contexts), contexts.targets, contexts.parents)

    def sequences(self) -> Sequences:
        slots = [
            self._slots(WORD, row, word_parts(len(window), window.target))
            for row, window in enumerate(self.windows)
        ]
        bounds = self.contexts.bounds
        targets = bounds[:-1] + self.contexts.targets
        return Sequences(np.concatenate(slots), bounds, targets, self.contexts.parent_rows)

    def role_features(self, spans: Sequence[Sequence[Role]]) -> tuple[Hashes, list[Key]]:
        """The slots and the key of each window's spans, end to end."""
        slots, keys = [], []
        for row, (window, own) in enumerate(zip(self.windows, spans, strict=True)):
            inclusive = np.array([(span.start + 1, span.end) for span in own], np.int32).reshape(
                -1, 2
            )
            slots.append(self._slots(ROLE, row, span_parts(self.batch, row, inclusive)))
            keys += [(window.name or "", "<>"[span.start > window.target]) for span in own]
        return np.concatenate(slots), keys

    def frame_features(self) -> tuple[Hashes, list[Key]]:
        slots = [
            self._slots(FRAME, row, np.array([[window.target + 1]], np.int32))
            for row, window in enumerate(self.windows)
        ]
        return np.concatenate(slots), [(w.words[w.target], w.tags[w.target]) for w in self.windows]

    def _slots(self, kind: int, row: int, parts: Ints) -> Hashes:
        slots = feature_slots(self.plans[kind], self.batch.words.sentence(row), parts)
        return np.ascontiguousarray(slots.T)
