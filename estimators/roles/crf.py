"""CRFs over O-S-B-I-E tags: a chain that CRFsuite trains, or a tree. Both predict from arrays."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from ...data.text.units import Indices
from ...data.types.frame import Role
from ...features.templates.kernel import Hashes
from ...features.types import Floats, Ints
from ..fitting import epoch_order
from ..learning.chain import log_mask
from ..learning.spans import CLOSES, MAY_FOLLOW, OPENS, PLACES, SINGLE, encode_places
from ..learning.viterbi import viterbi
from ..storage.state import check_range, check_shape, require
from .adagrad import Trainer
from .finder import SpanFinder
from .parts import FrameBatch, Sequences, Spans
from .tree import Potentials, TreeLikelihood, tree_marginals

Tag = tuple[str, int]  # a role's name, and a word's place in its span
OUTSIDE: Tag = ("", SINGLE)


class FeatureWeights(NamedTuple):
    """A sparse matrix in CSR form: a row for each feature in `slots`, and a column for each tag."""

    slots: Hashes
    values: Floats
    columns: Ints
    starts: Ints

    @classmethod
    def of(cls, slots: Hashes, dense: Floats) -> FeatureWeights:
        sparse = csr_array(dense)
        values = sparse.data.astype(np.float64)
        return cls(slots, values, sparse.indices.astype(np.int32), sparse.indptr.astype(np.int32))

    def emissions(self, slots: Hashes, tag_count: int) -> Floats:
        """[word, tag]: the sum of the weights of each word's features."""
        return _indicators(slots, self.slots) @ self.dense(tag_count)

    def dense(self, tag_count: int) -> Floats:
        shape = len(self.slots), tag_count
        return csr_array((self.values, self.columns, self.starts), shape).toarray()

    def check(self, place: str, tag_count: int) -> None:
        """Refuse a stored one whose parts do not fit together."""
        check_shape(f"{place}.slots", self.slots, None)
        require((self.slots[1:] > self.slots[:-1]).all(), f"{place}.slots is not sorted.")
        size = self.values.size
        check_shape(f"{place}.values", self.values, size)
        check_shape(f"{place}.columns", self.columns, size)
        check_range(f"{place}.columns", self.columns, 0, tag_count)
        check_shape(f"{place}.starts", self.starts, len(self.slots) + 1)
        check_range(f"{place}.starts", self.starts, np.append(0, self.starts[:-1]), size + 1)
        require((self.starts[0], self.starts[-1]) == (0, size), f"{place}.starts skips values.")


@dataclass(frozen=True, eq=False)
class TagCRF(SpanFinder):
    """Finds spans by tagging words. A subclass has the transitions, as in `tree_marginals`."""

    tags: list[Tag]
    weights: FeatureWeights

    @classmethod
    def fit(
        cls, batch: FrameBatch, roles: Sequence[list[Role]], weights: Floats, trainer: Trainer
    ) -> Self:
        words, tags, gold = _tagged(batch, roles, weights, trainer, [])
        return cls._train(words, tags, gold, trainer)

    def refit(
        self, batch: FrameBatch, roles: Sequence[list[Role]], weights: Floats, trainer: Trainer
    ) -> Self:
        """Learn a change to the weights. The penalty is on the change, which keeps it small."""
        words, tags, gold = _tagged(batch, roles, weights, trainer, self.tags)
        added = len(tags) - len(self.tags)
        before = Potentials(
            self.weights.emissions(words.slots, len(tags)),
            np.pad(self.moves, ((0, 0), (0, added), (0, added))),
        )
        slots = np.union1d(words.slots, self.weights.slots)
        features = _indicators(words.slots, slots)
        loss = TreeLikelihood(features, gold, self.parents(words), trainer.l2, before)
        dense, moves = loss.fit(trainer.max_iter)
        dense[np.searchsorted(slots, self.weights.slots)] += self.weights.dense(len(tags))
        fields = tags, FeatureWeights.of(slots, dense), moves + before.transitions
        return type(self)(*fields)  # type: ignore[call-arg]

    def find(self, batch: FrameBatch, threshold: float) -> Spans:
        return Spans.of(self.decode(batch, None))

    def decode(self, batch: FrameBatch, allowed: Collection[str] | None) -> list[list[Role]]:
        """The roles of each window's best well-formed tagging. None allows every name.

        A role's confidence is the least marginal of its words' tags.
        """
        words = batch.sequences()
        names, places = map(np.array, zip(*self.tags, strict=True))
        emissions = self.weights.emissions(words.slots, len(self.tags))
        if allowed is not None:
            emissions[:, ~np.isin(names, ["", *allowed])] = -np.inf
        emissions[words.targets] = log_mask(names == "")
        follows = MAY_FOLLOW[places[:, None], places] & (OPENS[places] | (names[:, None] == names))
        first = follows[self.tags.index(OUTSIDE)]  # a window starts as if after a word outside
        moves = log_mask(np.vstack([follows, first]))
        marginals, scores, pair_scores = self._infer(words, emissions)
        moves[:-1] += pair_scores
        scores = scores.astype(np.float32)
        scores[words.bounds[1:] - 1] += log_mask(CLOSES[places])
        return [
            list(self._roles(viterbi(scores[start:end], moves), marginals[start:end]))
            for start, end in pairwise(words.bounds.tolist())
        ]

    def check(self, place: str, slot_count: int) -> None:
        require(OUTSIDE in self.tags, f"{place}.tags lacks the tag of words outside roles.")
        check_range(f"{place}.tags", [tag[1] for tag in self.tags], 0, len(PLACES))
        self.weights.check(f"{place}.weights", len(self.tags))

    def _roles(self, path: Ints, marginals: Floats) -> Iterator[Role]:
        start = 0
        for word, tag in enumerate(path.tolist()):
            name, place = self.tags[tag]
            if name and OPENS[place]:
                start = word
            if name and CLOSES[place]:
                least = min(marginals[row, path[row]] for row in range(start, word + 1))
                yield Role(start, word + 1, name, min(float(least), 1.0))

    @property
    @abstractmethod
    def moves(self) -> Floats:
        """The transitions, as [side, parent's tag, tag]."""

    @staticmethod
    @abstractmethod
    def parents(words: Sequences) -> Indices:
        """For each word, the word whose tag its own depends on, or -1."""

    @classmethod
    @abstractmethod
    def _train(cls, words: Sequences, tags: list[Tag], gold: Indices, trainer: Trainer) -> Self:
        """`gold` has the number of each word's tag."""

    @abstractmethod
    def _infer(self, words: Sequences, emissions: Floats) -> tuple[Floats, Floats, Floats]:
        """The marginals, and what Viterbi adds up: scores of tags, and of adjacent pairs."""


@dataclass(frozen=True, eq=False)
class ChainCRF(TagCRF):
    """A linear chain. CRFsuite trains it on numbered features and tags."""

    transitions: Floats

    @property
    def moves(self) -> Floats:
        return self.transitions

    @staticmethod
    def parents(words: Sequences) -> Indices:
        previous = np.arange(len(words.slots)) - 1
        previous[words.bounds[:-1]] = -1
        return previous

    def check(self, place: str, slot_count: int) -> None:
        super().check(place, slot_count)
        check_shape(f"{place}.transitions", self.transitions, 2, len(self.tags), len(self.tags))

    @classmethod
    def _train(cls, words: Sequences, tags: list[Tag], gold: Indices, trainer: Trainer) -> Self:
        import sklearn_crfsuite

        slots = np.unique(words.slots)
        features = np.searchsorted(slots, words.slots)
        names = [str(number) for number in range(max(len(slots), len(tags)))]
        windows = list(pairwise(words.bounds.tolist()))
        X = ([[names[n] for n in row] for row in features[a:b].tolist()] for a, b in windows)
        y = ([names[n] for n in gold[a:b]] for a, b in windows)
        crf = sklearn_crfsuite.CRF(
            c2=trainer.l2, max_iterations=trainer.max_iter, all_possible_transitions=True
        ).fit(X, y)
        weights = np.zeros((len(slots), len(tags)))
        for (feature, tag), weight in (crf.state_features_ or {}).items():
            weights[int(feature), int(tag)] = weight
        transitions = np.zeros((2, len(tags), len(tags)))
        for (previous, tag), weight in (crf.transition_features_ or {}).items():
            transitions[1, int(previous), int(tag)] = weight
        return cls(tags, FeatureWeights.of(slots, weights), transitions)

    def _infer(self, words: Sequences, emissions: Floats) -> tuple[Floats, Floats, Floats]:
        _, marginals, _ = tree_marginals(emissions, self.transitions, self.parents(words))
        return marginals, emissions, self.transitions[1]


@dataclass(frozen=True, eq=False)
class TreeCRF(TagCRF):
    """A CRF over the dependency tree. It decodes to the greatest product of marginals."""

    arcs: Floats  # the transitions from a parent's tag to its child's

    @property
    def moves(self) -> Floats:
        return self.arcs

    @staticmethod
    def parents(words: Sequences) -> Indices:
        return words.parents

    def check(self, place: str, slot_count: int) -> None:
        super().check(place, slot_count)
        check_shape(f"{place}.arcs", self.arcs, 2, len(self.tags), len(self.tags))

    @classmethod
    def _train(cls, words: Sequences, tags: list[Tag], gold: Indices, trainer: Trainer) -> Self:
        slots = np.unique(words.slots)
        loss = TreeLikelihood(_indicators(words.slots, slots), gold, words.parents, trainer.l2)
        weights, arcs = loss.fit(trainer.max_iter)
        return cls(tags, FeatureWeights.of(slots, weights), arcs)

    def _infer(self, words: Sequences, emissions: Floats) -> tuple[Floats, Floats, Floats]:
        _, marginals, _ = tree_marginals(emissions, self.arcs, words.parents)
        scores = np.where(np.isinf(emissions), -np.inf, np.log(marginals + 1e-30))
        return marginals, scores, np.zeros((len(self.tags), len(self.tags)))


def role_tags(roles: Sequence[Role], count: int) -> list[Tag]:
    """The tags of `count` words that hold these roles."""
    names = [""] * count
    opens = np.ones(count, np.bool_)
    for role in roles:
        names[role.start : role.end] = [role.name] * (role.end - role.start)
        opens[role.start + 1 : role.end] = False
    return list(zip(names, encode_places(opens).tolist(), strict=True))


def _tagged(
    batch: FrameBatch,
    roles: Sequence[list[Role]],
    weights: Floats,
    trainer: Trainer,
    known: list[Tag],
) -> tuple[Sequences, list[Tag], Indices]:
    """The words to train on, the known tags and then the new, and the number of each word's."""
    rows = resample(weights, trainer.random)
    gold = [tag for row in rows for tag in role_tags(roles[row], batch.windows.lengths[row])]
    tags = [*known, *sorted(set(gold).difference(known))]
    index = {tag: number for number, tag in enumerate(tags)}
    return batch.take(rows).sequences(), tags, np.array([index[tag] for tag in gold])


def resample(weights: Floats, random: np.random.RandomState) -> list[int]:
    """Rows in order, each about as often as its share of the weights. CRFsuite takes no weights."""
    return np.sort(epoch_order(weights / weights.mean(), random)).tolist()


def _indicators(slots: Hashes, known: Hashes) -> csr_array:
    """[word, feature]: 1 for each of a word's slots that is among the known ones."""
    columns = np.minimum(np.searchsorted(known, slots.ravel()), len(known) - 1)
    starts = np.arange(len(slots) + 1) * slots.shape[1]
    found = (known[columns] == slots.ravel()).astype(np.float64)
    return csr_array((found, columns, starts), (len(slots), len(known)))
