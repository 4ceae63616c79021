"""The learned parts of a role labeler, and how they work together."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ...data.errors import InputError
from ...data.formats.frames.inventory import Inventory
from ...data.progress import progress
from ...data.types.frame import Frame, Role, with_valid_roles
from ...features.types import Floats
from .adagrad import Trainer
from .crf import ChainCRF, TreeCRF, resample
from .finder import UNNAMED
from .names import NameClassifier
from .parts import Choices, FrameBatch, RoleFeatures, Spans
from .selection import Selector
from .spans import SemiMarkovCRF

CRFS = {"chain": ChainCRF, "tree": TreeCRF}
FINDERS = {"spans": SemiMarkovCRF, **CRFS}

FrameCRFs = dict[str, ChainCRF | TreeCRF]


@dataclass(frozen=True, eq=False)
class RoleModel:
    """Names a frame, finds its spans, and names those. Its frames must have tags and trees."""

    frame_classifier: NameClassifier | None  # None if the training frames had no names
    finder: SemiMarkovCRF | ChainCRF | TreeCRF
    role_classifier: NameClassifier
    selector: Selector
    frame_crfs: FrameCRFs  # each takes the place of those three for one frame
    names_any_word: bool  # whether a word that no named training frame had gets a frame too

    @classmethod
    def fit(
        cls,
        batch: FrameBatch,
        weights: Floats,
        structure: str,
        per_frame: bool,
        trainer: Trainer,
    ) -> RoleModel:
        if not any(batch.windows.roles):
            raise InputError("RoleLabeler cannot be fitted on frames with no role near a target.")
        role_classifier = _fit_role_classifier(batch, weights, trainer, None)
        frame_classifier = _fit_frame_classifier(batch, weights, trainer, None)
        kind = FINDERS["spans" if per_frame else structure]
        finder = kind.fit(batch, _unnamed_roles(batch), weights, trainer)
        selector = Selector([]).learn(batch.windows.roles, [])
        crfs = _fit_frame_crfs(CRFS[structure], batch, weights, trainer, {}) if per_frame else {}
        is_named = frame_classifier is not None
        return cls(frame_classifier, finder, role_classifier, selector, crfs, is_named)

    def refit(self, batch: FrameBatch, weights: Floats, trainer: Trainer) -> RoleModel:
        """A model that has gone on from this one, and knows any new roles and frames too."""
        crfs = self.frame_crfs
        if crfs:
            crfs = _fit_frame_crfs(type(next(iter(crfs.values()))), batch, weights, trainer, crfs)
        roles = self.role_classifier
        if any(batch.windows.roles):
            roles = _fit_role_classifier(batch, weights, trainer, roles)
        return replace(
            self,
            frame_classifier=_fit_frame_classifier(batch, weights, trainer, self.frame_classifier),
            finder=self.finder.refit(batch, _unnamed_roles(batch), weights, trainer),
            role_classifier=roles,
            selector=self.selector.learn(batch.windows.roles, self.role_classifier.labels),
            frame_crfs=crfs,
        )

    def label(
        self,
        frames: list[Frame],
        features: RoleFeatures,
        inventory: Inventory | None,
        threshold: float,
        priors: Floats,
    ) -> list[Frame]:
        """The frames with their roles, and with a name if they lacked one.

        `priors` has the probability that each frame's target is a predicate.
        """
        frames = self._name_frames(frames, features, inventory)
        allowed = _allowed_roles(frames, inventory)
        groups: dict[str | None, list[int]] = defaultdict(list)
        for row, frame in enumerate(frames):
            name = frame.name or ""
            groups[name if name in self.frame_crfs else None].append(row)
        for name, rows in groups.items():
            batch = self.batch([frames[row] for row in rows], features)
            if name is None:
                own = [allowed[row] for row in rows]
                found = self._find_roles(batch, own, threshold, priors[rows])
            else:
                found = self.frame_crfs[name].decode(batch, allowed[rows[0]])
            for window, (row, roles) in enumerate(zip(rows, found, strict=True)):
                frames[row] = with_valid_roles(
                    frames[row], batch.windows.in_sentence(window, roles)
                )
        return frames

    def batch(self, frames: list[Frame], features: RoleFeatures) -> FrameBatch:
        """The frames as this model reads them. If it knows no names, a name changes nothing."""
        if self.frame_classifier is None:
            frames = [frame.replace(name=None) if frame.name else frame for frame in frames]
        return FrameBatch(frames, features)

    def check(self, place: str, slot_count: int) -> None:
        """Refuse a stored one whose parts do not fit together."""
        if self.frame_classifier is not None:
            self.frame_classifier.check(f"{place}.frame_classifier", slot_count)
        self.finder.check(f"{place}.finder", slot_count)
        self.role_classifier.check(f"{place}.role_classifier", slot_count)
        self.selector.check(f"{place}.selector")
        for crf in self.frame_crfs.values():
            crf.check(f"{place}.frame_crfs", slot_count)

    def _name_frames(
        self, frames: list[Frame], features: RoleFeatures, inventory: Inventory | None
    ) -> list[Frame]:
        classifier = self.frame_classifier
        unnamed = [frame for frame in frames if frame.name is None]
        if classifier is None or not unnamed:
            return list(frames)
        listed = inventory if inventory and inventory.keys() & classifier.labels else None
        choices = FrameBatch(unnamed, features).frame_choices()
        best = classifier.predict_proba(choices, [listed] * len(unnamed)).argmax(axis=1)
        names = (
            classifier.labels[label] if self.names_any_word or word in classifier.counts else None
            for label, (word, _) in zip(best, choices.keys, strict=True)
        )
        return [frame if frame.name else frame.replace(name=next(names)) for frame in frames]

    def _find_roles(
        self,
        batch: FrameBatch,
        allowed: Sequence[Collection[str] | None],
        threshold: float,
        priors: Floats,
    ) -> list[list[Role]]:
        if not self.finder.proposes:
            threshold = 0
        spans = self.finder.find(batch, threshold)
        spans = spans._replace(probabilities=spans.probabilities * priors[spans.windows])
        allowed_by_span = [allowed[window] for window in spans.windows.tolist()]
        of_names = self.role_classifier.predict_proba(batch.role_choices(spans), allowed_by_span)
        names = self.role_classifier.labels
        return self.selector.select(spans, of_names, names, len(batch.frames), threshold)


def _allowed_roles(
    frames: Sequence[Frame], inventory: Inventory | None
) -> Sequence[Collection[str] | None]:
    """The roles that each frame may have. An unlisted frame may have any listed role."""
    if inventory is None:
        return [None] * len(frames)
    listed = set(chain.from_iterable(inventory.values()))
    return [inventory.get(frame.name or "", listed) for frame in frames]


def _unnamed_roles(batch: FrameBatch) -> list[list[Role]]:
    return [[Role(role.start, role.end, UNNAMED) for role in own] for own in batch.windows.roles]


def _fit_role_classifier(
    batch: FrameBatch, weights: Floats, trainer: Trainer, earlier: NameClassifier | None
) -> NameClassifier:
    spans = Spans.of(batch.windows.roles)
    names = [role.name for role in chain.from_iterable(batch.windows.roles)]
    choices = batch.role_choices(spans)
    size = batch.features.slot_count
    return NameClassifier.fit(
        choices, names, weights[spans.windows], size, trainer, "roles", earlier
    )


def _fit_frame_classifier(
    batch: FrameBatch, weights: Floats, trainer: Trainer, earlier: NameClassifier | None
) -> NameClassifier | None:
    rows = [row for row, frame in enumerate(batch.frames) if frame.name]
    if not rows:
        return earlier
    slots, keys = batch.frame_choices()
    choices = Choices(slots[rows], [keys[row] for row in rows])
    names = [frame.name for frame in batch.frames if frame.name]
    size = batch.features.slot_count
    return NameClassifier.fit(choices, names, weights[rows], size, trainer, "frames", earlier)


def _fit_frame_crfs(
    kind: type[ChainCRF | TreeCRF],
    batch: FrameBatch,
    weights: Floats,
    trainer: Trainer,
    earlier: FrameCRFs,
) -> FrameCRFs:
    """A CRF for each frame, with the roles' names in its tags."""
    groups = defaultdict(list)
    for row in resample(weights, trainer.random):
        groups[batch.frames[row].name or ""].append(row)
    crfs = dict(earlier)
    for name, rows in progress(groups.items(), "RoleLabeler CRFs", show=trainer.verbose):
        own = batch.take(rows)
        fit = crfs[name].refit if name in crfs else kind.fit
        crfs[name] = fit(own, own.windows.roles, np.ones(len(rows)), trainer)
    return crfs
