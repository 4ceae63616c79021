"""What role templates may mention, and the features of each kind of part.

In a part, positions count from 1, and a span includes its `last` word.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...data.text.units import Indices
from ...data.types.frame import Frame, Role
from ...features.attributes.roles import ROLE_ATTRIBUTES, Contexts
from ...features.attributes.window import Windows
from ...features.jit import kernel
from ...features.templates.compiler import Features
from ...features.templates.kernel import Encoded, Hashes, Parts, Plan, feature_slots
from ...features.templates.language import PartKind, Scope
from ...features.types import Floats, Ints

Key = tuple[str, str]  # such as a frame, and a span's side of the target

_ROLES = ("target", "first", "last", "head", "near", "far", "before", "after")
_MEASURES = ("size", "roots", "strays")
PART_ROWS = len(_ROLES) + len(_MEASURES)
TARGET, FIRST, LAST, HEAD, NEAR, FAR, BEFORE, AFTER, SIZE, ROOTS, STRAYS = range(PART_ROWS)
_SIZES = np.array([0, 1, 2, 3, 4, 5, 5, 7, 7, 7] + [10] * 5 + [15] * 10 + [25])  # by length

_ENCODED_TOGETHER = 5_000  # frames, so that a large training set takes little more than its hashes

WORD, SPAN, ROLE, FRAME = range(4)
SCOPE = Scope(
    (
        PartKind("word", ("target", "this"), salt="word"),
        PartKind("span", _ROLES, _MEASURES, prefixed=True, salt="span"),
        PartKind("role", _ROLES, _MEASURES, prefixed=True, salt="role"),
        PartKind("frame", ("target",), prefixed=True, salt="frame"),
    ),
    ROLE_ATTRIBUTES,
)


class RoleFeatures(NamedTuple):
    """A labeler's compiled templates."""

    hashed: Features  # all of them, for a table of `slot_count` weights
    listed: Features  # those over words, with all 32 bits, for a CRF that lists its features
    slot_count: int


class WindowArrays(NamedTuple):
    """Windows for the kernels. `parents` runs through them all. Positions count from 0."""

    words: Encoded
    targets: Ints
    parents: Ints


class Sequences(NamedTuple):
    """Several windows end to end. Window i has the words bounds[i]:bounds[i + 1]."""

    slots: Hashes  # [word, template]
    bounds: Indices
    targets: Indices  # these and the parents are rows of `slots`
    parents: Indices


class Spans(NamedTuple):
    """Stretches of words that may be roles, in the order of their windows."""

    windows: Ints
    ends: Ints  # rows of (first, last)
    probabilities: Floats

    @classmethod
    def of(cls, roles: Sequence[Sequence[Role]]) -> Spans:
        """From each window's roles. One with no confidence is certain."""
        windows = np.repeat(np.arange(len(roles), dtype=np.int32), list(map(len, roles)))
        listed = [role for own in roles for role in own]
        ends = np.array([(role.start + 1, role.end) for role in listed], np.int32).reshape(-1, 2)
        sure = [1.0 if role.confidence is None else role.confidence for role in listed]
        return cls(windows, ends, np.array(sure, np.float64))

    def bounds(self, count: int) -> Indices:
        """Window i of `count` has the spans bounds[i]:bounds[i + 1]."""
        return np.searchsorted(self.windows, np.arange(count + 1))


class Choices(NamedTuple):
    """Spans or targets that are to be named."""

    slots: Hashes  # [choice, template]
    keys: list[Key]


class FrameBatch:
    """The windows of some frames. Their features are computed when they are first asked for."""

    def __init__(self, frames: Iterable[Frame], features: RoleFeatures) -> None:
        self.windows = Windows(frames)
        self.frames = self.windows.frames
        self.features = features

    def take(self, rows: Iterable[int]) -> FrameBatch:
        return FrameBatch((self.frames[row] for row in rows), self.features)

    @cached_property
    def arrays(self) -> WindowArrays:
        windows = self.windows
        parents = np.maximum(windows.parents - windows.spread(windows.bounds[:-1]), -1)
        words = self._encode(self.features.hashed)
        return WindowArrays(words, windows.targets, parents.astype(np.int32))

    def sequences(self) -> Sequences:
        """The listed features of each word."""
        windows = self.windows
        features = self.features.listed
        starts = windows.spread(windows.bounds[:-1])
        places = np.arange(len(starts)) - starts
        parts = np.array([windows.spread(windows.targets), places], np.int32) + 1
        slots = batch_slots(features.plans[WORD], self._encode(features), parts, windows.bounds)
        return Sequences(slots, windows.bounds, windows.target_rows, windows.parents)

    def role_choices(self, spans: Spans) -> Choices:
        """A span's key is its frame and its side of the target."""
        bounds = spans.bounds(len(self.frames))
        parts = _all_span_parts(self.arrays, spans.ends, bounds)
        slots = batch_slots(self.features.hashed.plans[ROLE], self.arrays.words, parts, bounds)
        sides = np.where(parts[FIRST] > parts[TARGET], ">", "<").tolist()
        names = [self.frames[window].name or "" for window in spans.windows.tolist()]
        return Choices(slots, list(zip(names, sides, strict=True)))

    def frame_choices(self) -> Choices:
        """Each window's target. Its key is its word and its tag."""
        parts = self.windows.targets[None] + 1
        bounds = np.arange(len(self.frames) + 1)
        slots = batch_slots(self.features.hashed.plans[FRAME], self.arrays.words, parts, bounds)
        words = map(self.windows.target_text, range(len(self.frames)))
        tags = (frame.sentence.require("upos")[frame.target] for frame in self.frames)
        return Choices(slots, list(zip(words, tags, strict=True)))

    def _encode(self, features: Features) -> Encoded:
        if len(self.frames) <= _ENCODED_TOGETHER:
            return features.encode(Contexts(self.windows))
        starts = range(0, len(self.frames), _ENCODED_TOGETHER)
        pieces = (Windows(self.frames[start : start + _ENCODED_TOGETHER]) for start in starts)
        return Encoded.concatenate([features.encode(Contexts(piece)) for piece in pieces])


@kernel
def batch_slots(plan: Plan, words: Encoded, parts: Parts, bounds: Indices) -> Hashes:
    """[part, template], where window i has the parts bounds[i]:bounds[i + 1]."""
    slots = np.empty((parts.shape[1], plan.templates), np.uint32)
    for window in range(len(bounds) - 1):
        start = bounds[window]
        own = parts[:, start : bounds[window + 1]].copy()
        found = feature_slots(plan, words.sentence(window), own)
        for part in range(own.shape[1]):
            for template in range(len(found)):
                slots[start + part, template] = found[template, part]
    return slots


@kernel
def word_parts(count: int, target: int) -> Parts:
    parts = np.empty((2, count), np.int32)
    for word in range(count):
        parts[0, word] = target + 1
        parts[1, word] = word + 1
    return parts


@kernel
def _all_span_parts(arrays: WindowArrays, spans: Ints, bounds: Indices) -> Parts:
    parts = np.empty((PART_ROWS, len(spans)), np.int32)
    for window in range(len(bounds) - 1):
        start = bounds[window]
        own = span_parts(arrays, window, spans[start : bounds[window + 1]])
        for row in range(PART_ROWS):
            for span in range(own.shape[1]):
                parts[row, start + span] = own[row, span]
    return parts


@kernel
def span_parts(arrays: WindowArrays, window: int, spans: Ints) -> Parts:
    """The parts of these (first, last) rows.

    `head` is the last word whose parent is outside, `roots` counts such words, and `strays` the
    words outside whose parent is inside.
    """
    parents = arrays.parents[arrays.words.span(window)]
    target = arrays.targets[window] + 1
    arcs = _count_arcs(parents)
    everything = len(parents)
    parts = np.empty((PART_ROWS, len(spans)), np.int32)
    for span in range(len(spans)):
        first = spans[span, 0]
        last = spans[span, 1]
        head = last
        while first <= parents[head - 1] + 1 <= last:
            head -= 1
        before = first - 1
        inside = arcs[last, last] - arcs[last, before] - arcs[before, last] + arcs[before, before]
        parts[TARGET, span] = target
        parts[FIRST, span] = first
        parts[LAST, span] = last
        parts[HEAD, span] = head
        parts[NEAR, span] = last if last < target else first
        parts[FAR, span] = first if last < target else last
        parts[BEFORE, span] = before
        parts[AFTER, span] = last + 1
        parts[SIZE, span] = _SIZES[min(last - before, len(_SIZES) - 1)]
        parts[ROOTS, span] = min(last - before - inside, 4)
        parts[STRAYS, span] = min(arcs[everything, last] - arcs[everything, before] - inside, 3)
    return parts


@kernel
def _count_arcs(parents: Ints) -> Ints:
    """[i, j]: how many of the first i words have their parent among the first j."""
    arcs = np.zeros((len(parents) + 1, len(parents) + 1), np.int32)
    for word in range(len(parents)):
        for count in range(len(parents) + 1):
            arcs[word + 1, count] = arcs[word, count] + (0 <= parents[word] < count)
    return arcs
