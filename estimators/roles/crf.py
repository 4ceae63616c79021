"""CRFs over O-S-B-I-E tags: a chain that CRFsuite trains, or a tree. Both predict from arrays."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...data.types.frame import Role
from ...features.templates.kernel import Hashes
from ..learning.chain import log_mask
from ..learning.spans import CLOSES, MAY_FOLLOW, OPENS, PLACES, SINGLE, encode_places
from ..learning.viterbi import viterbi
from ..storage.state import check_range, check_shape, require
from .tree import Floats, Rows, TreeLikelihood, tree_marginals

Tag = tuple[str, int]  # a role's name, and a word's place in its span
OUTSIDE: Tag = ("", SINGLE)


class Sequences(NamedTuple):
    """Several windows end to end. Window i has the words bounds[i]:bounds[i + 1]."""

    slots: Hashes  # [word, template]
    bounds: Rows
    targets: Rows  # these and the parents are rows of `slots`
    parents: Rows


class CRF(NamedTuple):
    """The weights of feature `slots[i]` are `values[a:b]` for the tags `columns[a:b]`, where a
    and b are `starts[i]` and `starts[i + 1]`."""

    is_chain: bool
    tags: list[Tag]
    slots: Hashes
    values: Floats
    columns: NDArray[np.int32]
    starts: NDArray[np.int32]
    transitions: Floats  # as in `tree_marginals`

    def check(self, place: str) -> None:
        """Refuse a stored one whose parts do not fit together."""
        require(OUTSIDE in self.tags, f"{place}.tags lacks the tag of words outside roles.")
        check_range(f"{place}.tags", [tag[1] for tag in self.tags], 0, len(PLACES))
        check_shape(f"{place}.transitions", self.transitions, 2, len(self.tags), len(self.tags))
        check_shape(f"{place}.slots", self.slots, None)
        require((self.slots[1:] > self.slots[:-1]).all(), f"{place}.slots is not sorted.")
        size = self.values.size
        check_shape(f"{place}.values", self.values, size)
        check_shape(f"{place}.columns", self.columns, size)
        check_range(f"{place}.columns", self.columns, 0, len(self.tags))
        check_shape(f"{place}.starts", self.starts, len(self.slots) + 1)
        check_range(f"{place}.starts", self.starts, np.append(0, self.starts[:-1]), size + 1)
        require((self.starts[0], self.starts[-1]) == (0, size), f"{place}.starts skips values.")

    def emissions(self, slots: Hashes) -> Floats:
        shape = len(self.slots), len(self.tags)
        weights = csr_array((self.values, self.columns, self.starts), shape)
        return _indicators(slots, self.slots) @ weights.toarray()

    def predict(self, words: Sequences, allowed: Collection[str] | None) -> list[list[Role]]:
        """The best well-formed tagging: of a chain by its scores, of a tree by its marginals.

        A role's confidence is the least marginal of its words' tags.
        """
        names, places = map(np.array, zip(*self.tags, strict=True))
        outside = self.tags.index(OUTSIDE)
        emissions = self.emissions(words.slots)
        if allowed is not None:
            emissions[:, ~np.isin(names, ["", *allowed])] = -np.inf
        emissions[words.targets] = log_mask(names == "")
        parents = _chained(words.bounds) if self.is_chain else words.parents
        transitions = self.transitions.reshape(2, len(names), len(names))
        marginals = tree_marginals(emissions, transitions, parents)[1]
        if not self.is_chain:
            emissions = np.where(np.isinf(emissions), -np.inf, np.log(marginals + 1e-30))
        follows = MAY_FOLLOW[places[:, None], places] & (OPENS[places] | (names[:, None] == names))
        moves = log_mask(np.vstack([follows, follows[outside]]))
        moves[:-1] += transitions[1] * self.is_chain
        scores = emissions.astype(np.float32)
        scores[words.bounds[1:] - 1] += log_mask(CLOSES[places])
        return [
            list(self._roles(viterbi(scores[start:end], moves), marginals[start:end]))
            for start, end in pairwise(words.bounds.tolist())
        ]

    def _roles(self, path: NDArray[np.int32], marginals: Floats) -> Iterator[Role]:
        start = 0
        for word, tag in enumerate(path.tolist()):
            name, place = self.tags[tag]
            if name and OPENS[place]:
                start = word
            if name and CLOSES[place]:
                least = min(marginals[row, path[row]] for row in range(start, word + 1))
                yield Role(start, word + 1, name, min(float(least), 1.0))


def role_tags(roles: Sequence[Role], count: int) -> list[Tag]:
    names, opens = [""] * count, np.ones(count, np.bool_)
    for role in roles:
        names[role.start : role.end] = [role.name] * (role.end - role.start)
        opens[role.start + 1 : role.end] = False
    return list(zip(names, encode_places(opens).tolist(), strict=True))


def fit_crf(is_chain: bool, words: Sequences, gold: list[Tag], l2: float, max_iter: int) -> CRF:
    index = {tag: number for number, tag in enumerate(sorted(set(gold)))}
    tags, slots = np.array([index[tag] for tag in gold]), np.unique(words.slots)
    if is_chain:
        weights, transitions = _fit_chain(
            np.searchsorted(slots, words.slots), words.bounds, tags, l2, max_iter
        )
    else:
        likelihood = TreeLikelihood(_indicators(words.slots, slots), tags, words.parents, l2)
        weights, transitions = likelihood.fit(max_iter)
    sparse: Any = csr_array(weights)
    return CRF(
        is_chain, list(index), slots, sparse.data, sparse.indices, sparse.indptr, transitions
    )


def _fit_chain(
    features: Rows, bounds: Rows, tags: Rows, l2: float, max_iter: int
) -> tuple[Floats, Floats]:
    """Train CRFsuite on numbered features and tags, and export its weights."""
    import sklearn_crfsuite

    names = [str(number) for number in range(max(features.max(), tags.max()) + 1)]
    windows = list(pairwise(bounds.tolist()))
    crf = sklearn_crfsuite.CRF(c2=l2, max_iterations=max_iter, all_possible_transitions=True).fit(
        ([[names[n] for n in row] for row in features[a:b].tolist()] for a, b in windows),
        ([names[n] for n in tags[a:b]] for a, b in windows),
    )
    weights = np.zeros((features.max() + 1, tags.max() + 1))
    transitions = np.zeros((2, tags.max() + 1, tags.max() + 1))
    for table, found in (
        (weights, crf.state_features_),
        (transitions[1], crf.transition_features_),
    ):
        for (row, tag), weight in (found or {}).items():
            table[int(row), int(tag)] = weight
    return weights, transitions


def _indicators(slots: Hashes, known: Hashes) -> csr_array:
    """[word, feature]: 1 for each of a word's slots that is among the known ones."""
    columns = np.minimum(np.searchsorted(known, slots.ravel()), len(known) - 1)
    starts = np.arange(len(slots) + 1) * slots.shape[1]
    found = (known[columns] == slots.ravel()).astype(np.float64)
    return csr_array((found, columns, starts), (len(slots), len(known)))


def _chained(bounds: Rows) -> Rows:
    parents = np.arange(bounds[-1]) - 1
    parents[bounds[:-1]] = -1
    return parents
