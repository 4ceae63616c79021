"""The learned parts of a role labeler, and how they work together."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ...data.errors import InputError
from ...data.formats.frames.inventory import Inventory
from ...data.progress import progress
from ...data.types.frame import Frame, Role
from ...features.attributes.window import Window
from ...features.types import Floats
from .adagrad import Trainer
from .crf import ChainCRF, TreeCRF, resample
from .finder import UNNAMED
from .names import NameClassifier
from .parts import Choices, FrameBatch, RoleFeatures
from .selection import select_roles
from .spans import SemiMarkovCRF

CRFS = {"chain": ChainCRF, "tree": TreeCRF}
FINDERS = {"spans": SemiMarkovCRF, **CRFS}


@dataclass(frozen=True, eq=False)
class RoleModel:
    """Names a frame, finds its spans, and names those. Its frames must have tags and trees."""

    frame_classifier: NameClassifier | None  # None if the training frames had no names
    finder: SemiMarkovCRF | ChainCRF | TreeCRF
    role_classifier: NameClassifier
    frame_crfs: dict[str, ChainCRF | TreeCRF]  # each takes the place of those two for one frame

    @classmethod
    def fit(
        cls,
        batch: FrameBatch,
        weights: Floats,
        structure: str,
        per_frame: bool,
        trainer: Trainer,
    ) -> "RoleModel":
        if not any(window.roles for window in batch.windows):
            raise InputError("RoleLabeler cannot be fitted on frames with no role near a target.")
        role_classifier = _fit_role_classifier(batch, weights, trainer)
        frame_classifier = _fit_frame_classifier(batch, weights, trainer)
        spans = [[replace(role, name=UNNAMED) for role in w.roles] for w in batch.windows]
        finder = FINDERS["spans" if per_frame else structure].fit(batch, spans, weights, trainer)
        crfs = _fit_frame_crfs(CRFS[structure], batch, weights, trainer) if per_frame else {}
        return cls(frame_classifier, finder, role_classifier, crfs)

    def label(
        self,
        frames: list[Frame],
        features: RoleFeatures,
        inventory: Inventory | None,
        threshold: float,
    ) -> list[Frame]:
        """The frames with their roles, and with a name if they lacked one."""
        frames = self._name_frames(frames, features, inventory)
        allowed = _allowed_roles(frames, inventory)
        groups: dict[str | None, list[int]] = defaultdict(list)
        for row, frame in enumerate(frames):
            name = frame.name or ""
            groups[name if name in self.frame_crfs else None].append(row)
        for name, rows in groups.items():
            batch = FrameBatch((self._window(frames[row]) for row in rows), features)
            if name is None:
                found = self._find_roles(batch, [allowed[row] for row in rows], threshold)
            else:
                found = self.frame_crfs[name].decode(batch, allowed[rows[0]])
            for row, window, roles in zip(rows, batch.windows, found, strict=True):
                frames[row] = frames[row].replace(roles=window.in_sentence(roles))
        return frames

    def check(self, place: str, slot_count: int) -> None:
        """Refuse a stored one whose parts do not fit together."""
        if self.frame_classifier is not None:
            self.frame_classifier.check(f"{place}.frame_classifier", slot_count)
        self.finder.check(f"{place}.finder", slot_count)
        self.role_classifier.check(f"{place}.role_classifier", slot_count)
        for crf in self.frame_crfs.values():
            crf.check(f"{place}.frame_crfs", slot_count)

    def _window(self, frame: Frame) -> Window:
        if self.frame_classifier is None and frame.name:  # then a name must change nothing
            return Window(frame.replace(name=None))
        return Window(frame)

    def _name_frames(
        self, frames: list[Frame], features: RoleFeatures, inventory: Inventory | None
    ) -> list[Frame]:
        classifier = self.frame_classifier
        unnamed = [frame for frame in frames if frame.name is None]
        if classifier is None or not unnamed:
            return list(frames)
        listed = inventory if inventory and inventory.keys() & classifier.labels else None
        choices = FrameBatch(map(Window, unnamed), features).frame_choices()
        probabilities = classifier.predict_proba(choices, [listed] * len(unnamed))
        names = (classifier.labels[label] for label in probabilities.argmax(axis=1))
        return [frame if frame.name else frame.replace(name=next(names)) for frame in frames]

    def _find_roles(
        self, batch: FrameBatch, allowed: Sequence[Collection[str] | None], threshold: float
    ) -> list[list[Role]]:
        if not self.finder.proposes:
            threshold = 0
        spans = self.finder.find(batch, threshold)
        allowed_by_span = [names for names, own in zip(allowed, spans, strict=True) for _ in own]
        probabilities = self.role_classifier.predict_proba(
            batch.role_choices(spans), allowed_by_span
        )
        by_window = np.split(probabilities, np.cumsum(list(map(len, spans)))[:-1])
        return [
            select_roles(own, rows, self.role_classifier.labels, threshold)
            for own, rows in zip(spans, by_window, strict=True)
        ]


def _allowed_roles(
    frames: Sequence[Frame], inventory: Inventory | None
) -> Sequence[Collection[str] | None]:
    """The roles that each frame may have. An unlisted frame may have any listed role."""
    if inventory is None:
        return [None] * len(frames)
    listed = set(chain.from_iterable(inventory.values()))
    return [inventory.get(frame.name or "", listed) for frame in frames]


def _fit_role_classifier(batch: FrameBatch, weights: Floats, trainer: Trainer) -> NameClassifier:
    roles = [window.roles for window in batch.windows]
    names = [role.name for role in chain.from_iterable(roles)]
    weights = np.repeat(weights, list(map(len, roles)))
    choices = batch.role_choices(roles)
    return NameClassifier.fit(choices, names, weights, batch.features.slot_count, trainer, "roles")


def _fit_frame_classifier(
    batch: FrameBatch, weights: Floats, trainer: Trainer
) -> NameClassifier | None:
    rows = [row for row, window in enumerate(batch.windows) if window.name]
    if not rows:
        return None
    slots, keys = batch.frame_choices()
    choices = Choices(slots[rows], [keys[row] for row in rows])
    names = [window.name for window in batch.windows if window.name]
    slot_count = batch.features.slot_count
    return NameClassifier.fit(choices, names, weights[rows], slot_count, trainer, "frames")


def _fit_frame_crfs(
    kind: type[ChainCRF | TreeCRF], batch: FrameBatch, weights: Floats, trainer: Trainer
) -> dict[str, ChainCRF | TreeCRF]:
    """A CRF for each frame, with the roles' names in its tags."""
    groups = defaultdict(list)
    for row in resample(weights, trainer.random):
        groups[batch.windows[row].name or ""].append(row)
    crfs = {}
    for name, rows in progress(groups.items(), "RoleLabeler CRFs", show=trainer.verbose):
        own = batch.take(rows)
        roles = [window.roles for window in own.windows]
        crfs[name] = kind.fit(own, roles, np.ones(len(rows)), trainer)
    return crfs
