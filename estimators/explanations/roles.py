"""Why a span has its role, rather than another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ...data.errors import InputError, check_integer
from ...data.formats.frames.inventory import as_inventory
from ...data.types.frame import Frame, Role
from ...data.types.samples import SentenceLike, as_list, as_sentences
from ...features.attributes.roles import Contexts
from ..base import Samples
from ..batching import batches
from ..learning.chain import log_mask
from ..learning.spans import PLACES
from ..roles.crf import ChainCRF, TreeCRF, role_tags
from ..roles.labeler import RoleLabeler
from ..roles.names import NameClassifier
from ..roles.parsing import segment
from ..roles.parts import ROLE, SCOPE, WORD, FrameBatch, Key, Spans, span_parts, word_parts
from ..steps import thawed_steps
from .explanation import Explanation, Fired, contrast, find_rivals
from .features import NamedFeatures
from .tally import FeatureTally

_OVERRULED = "The other role scores higher here, but the roles of a target are chosen together."


def explain_role(
    model: BaseEstimator,
    sample: Frame | SentenceLike,
    word: int,
    role: str | None = None,
    *,
    target: int | None = None,
) -> Explanation[Frame]:
    """Explain why a span has its role rather than another.

    Parameters
    ----------
    model : RoleLabeler
        A fitted model.
    sample : Frame, str, Sentence or list
        A frame, as for the model's `predict`, or a sentence, as for its `analyze`.
    word : int
        The position, from 0, of any word of the span.
    role : str, optional
        The other role. By default, the runner-up.
    target : int, optional
        The position of the target in a sentence. It is needed if the word is in the roles of
        several targets.

    Returns
    -------
    Explanation
        `best` and `other` are frames. `margin` is the log of the ratio of the two roles'
        probabilities.

    Examples
    --------
    >>> import jufa
    >>> why = explain_role(jufa.load("srl"), "她把窗户打开了。", word=2, role="A0")
    >>> print(why.best)
    [她 A0]把[窗户 A1]【打开】了。
    >>> bool(np.isclose(why.features["contribution"].sum(), why.margin))
    True
    """
    labeler = thawed_steps(model)[-1]
    if not isinstance(labeler, RoleLabeler):
        raise InputError(f"This needs a RoleLabeler; got {model!r:.80}.")
    check_is_fitted(labeler)
    best, span = _find_span(_predict(labeler, sample, target), word)
    naming = _naming(labeler, best, span)
    names = naming.names
    chosen = names.index(span.name)
    scores = naming.scores()
    listed = (as_inventory(labeler.inventory) or {}).get(best.name or "", names)
    rivals = find_rivals([[name] for name in names], "role", role, chosen)
    rivals &= np.isfinite(scores) & np.isin(names, list(listed))
    if not rivals.any():
        raise InputError(f"The model cannot give this span {role or 'another role'} in its frame.")
    rival = int(np.argmax(scores + log_mask(rivals)))
    renamed = Role(span.start, span.end, names[rival])
    return Explanation(
        f"Why is {best.text_of(span)} the {span.name} of {best.word} rather than {renamed.name}?",
        best,
        best.replace(roles=[renamed if own == span else own for own in best.known_roles]),
        float(scores[chosen] - scores[rival]),
        contrast(naming.fired(chosen), naming.fired(rival)),
        _OVERRULED if scores[rival] > scores[chosen] else "",
    )


def tally_roles(tally: FeatureTally, labeler: RoleLabeler, X: Samples) -> None:
    """Count the features that name the roles which a labeler finds in frames or in sentences."""
    samples = as_list(X)
    if any(isinstance(sample, Frame) for sample in samples):
        frames = labeler.predict(samples)
    else:
        frames = chain.from_iterable(labeler.analyze(samples))
    shared = []
    for frame in frames:
        if (frame.name or "") in labeler.model_.frame_crfs:
            for span in frame.known_roles:
                naming = _naming(labeler, frame, span)
                for fired in naming.fired(naming.names.index(span.name)):
                    tally.add(fired)
        elif frame.roles:
            shared.append(frame)
    for batch in batches(shared, length=lambda frame: len(frame.sentence)):
        _tally_names(tally, labeler, labeler.model_.batch(batch, labeler._role_features))


def _tally_names(tally: FeatureTally, labeler: RoleLabeler, batch: FrameBatch) -> None:
    """The features of the classifier that all frames share."""
    classifier = labeler.model_.role_classifier
    roles = batch.windows.roles
    spans = Spans.of(roles)
    labels = [classifier.labels.index(role.name) for role in chain.from_iterable(roles)]
    features = NamedFeatures(batch.features.hashed, labeler.templates_, Contexts(batch.windows))
    parts = [
        (batch.arrays.words.sentence(window), span_parts(batch.arrays, window, spans.ends[a:b]))
        for window, (a, b) in enumerate(pairwise(spans.bounds(len(roles)).tolist()))
    ]
    kind = SCOPE.kinds[ROLE]
    tally.add_parts(features, kind, parts, classifier.weights, labels, classifier.labels)
    cases = Counter(zip(batch.role_choices(spans).keys, labels, strict=True))
    for (key, label), count in cases.items():
        tally.add(_count_fired(classifier, key, label), count)


def _count_fired(classifier: NameClassifier, key: Key, label: int) -> Fired:
    weight = float(classifier.count_scores([key])[0, label]) * classifier.weights.scale
    loose, exact, total = classifier.count_buckets(key, label)
    name = f"a name that {loose} of the frame's {total} training spans had, {exact} on this side"
    return Fired("counts", "count in training", name, weight)


def _predict(
    labeler: RoleLabeler, sample: Frame | SentenceLike, target: int | None = None
) -> list[Frame]:
    """The labeler's prediction for a frame, or for one or all of a sentence's targets."""
    if isinstance(sample, Frame):
        if target not in (None, sample.target):
            raise InputError(f"target is {target!r}, but the frame's is {sample.target}.")
        return labeler.predict([sample])
    if target is None:
        return labeler.analyze([sample])[0]
    [sentence] = segment(as_sentences([sample]), labeler.analyzer_)
    return labeler.predict([Frame(sentence, target)])


def _find_span(frames: list[Frame], word: int) -> tuple[Frame, Role]:
    if not any(frame.roles for frame in frames):
        raise InputError("The model finds no role here.")
    words = frames[0].sentence.require("words")
    check_integer("word", word, 0, len(words) - 1)
    found = [(f, role) for f in frames for role in f.known_roles if role.start <= word < role.end]
    if not found:
        shown = "  ".join(map(str, frames))
        raise InputError(f"{words[word]} is in no role. The model finds: {shown}")
    if len(found) > 1:
        targets = ", ".join(frame.word for frame, _ in found)
        raise InputError(f"{words[word]} is in roles of several targets: {targets}. Name one.")
    return found[0]


def _naming(labeler: RoleLabeler, frame: Frame, span: Role) -> _ClassifierNaming | _TagNaming:
    """The part of a labeler that named one span of a frame that it predicted."""
    batch = labeler.model_.batch([frame], labeler._role_features)
    offset = int(batch.windows.offsets[0])
    span = Role(span.start - offset, span.end - offset, span.name)
    if crf := labeler.model_.frame_crfs.get(frame.name or ""):
        return _TagNaming(labeler, crf, batch, span)
    return _ClassifierNaming(labeler, batch, span)


class _ClassifierNaming:
    """The classifier that all frames share scores each name of a span."""

    def __init__(self, labeler: RoleLabeler, batch: FrameBatch, span: Role) -> None:
        self._classifier = labeler.model_.role_classifier
        self.names = self._classifier.labels
        self._choices = batch.role_choices(Spans.of([[span]]))
        self._features = NamedFeatures(
            batch.features.hashed, labeler.templates_, Contexts(batch.windows)
        )
        self._parts = span_parts(batch.arrays, 0, np.array([[span.start + 1, span.end]], np.int32))

    def scores(self) -> np.ndarray:
        scale = self._classifier.weights.scale
        return self._classifier.scores(self._choices)[0].astype(float) * scale

    def fired(self, label: int) -> Iterator[Fired]:
        weights = self._classifier.weights
        yield from self._features.fired(
            SCOPE.kinds[ROLE], self._parts, weights, [label], self.names
        )
        yield _count_fired(self._classifier, self._choices.keys[0], label)


class _TagNaming:
    """A frame's own CRF scores the tags of all its words, with one span under each name."""

    def __init__(
        self, labeler: RoleLabeler, crf: ChainCRF | TreeCRF, batch: FrameBatch, span: Role
    ) -> None:
        self.names = sorted({name for name, _ in crf.tags if name})
        self._crf = crf
        self._span = span
        [self._roles] = batch.windows.roles
        self._features = NamedFeatures(
            batch.features.listed, labeler.templates_, Contexts(batch.windows)
        )
        self._words = batch.sequences()
        self._transitions = crf.moves
        self._parents = crf.parents(self._words)

    def scores(self) -> np.ndarray:
        """A name that training never saw on a span of this shape scores minus infinity."""
        emissions = self._crf.weights.emissions(self._words.slots, len(self._crf.tags))
        scores = np.full(len(self.names), -np.inf)
        for label in range(len(scores)):
            if (path := self._path(label)) is not None:
                arcs = sum(self._transitions[arc] for arc in self._arcs(path))
                scores[label] = emissions[np.arange(len(path)), path].sum() + arcs
        return scores

    def fired(self, label: int) -> Iterator[Fired]:
        """The features of the span's words, and the transitions that touch them."""
        path = self._path(label) or []
        tags = [f"{PLACES[place]}-{name}" if name else "O" for name, place in self._crf.tags]
        words = slice(self._span.start, self._span.end)
        own = path[words]
        slots = self._words.slots[words].T
        alone = self._crf.weights.emissions(slots.reshape(-1, 1), len(tags))
        weights = alone.reshape(*slots.shape, -1)[:, np.arange(len(own)), own]
        parts = word_parts(len(path), self._words.targets[0])[:, words].copy()
        yield from self._features.named(SCOPE.kinds[WORD], parts, weights, [tags[n] for n in own])
        for side, above, tag in self._arcs(path):
            name = f"{'after' if side else 'before'} {tags[above]} → {tags[tag]}"
            weight = float(self._transitions[side, above, tag])
            yield Fired("transitions", "transition", name, weight)

    def _path(self, label: int) -> list[int] | None:
        renamed = replace(self._span, name=self.names[label])
        roles = [renamed if role == self._span else role for role in self._roles]
        tags = role_tags(roles, len(self._parents))
        return list(map(self._crf.tags.index, tags)) if set(tags) <= set(self._crf.tags) else None

    def _arcs(self, path: list[int]) -> list[tuple[int, int, int]]:
        """A word's side of its parent and their tags, for each arc with an end in the span."""
        inside = range(self._span.start, self._span.end)
        return [
            (int(word > parent), path[parent], path[word])
            for word, parent in enumerate(self._parents.tolist())
            if parent >= 0 and (word in inside or parent in inside)
        ]
