"""What a parsing method is given, and what it must do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ....features.types import Ints
from ...learning.online import UNKNOWN
from ..encoders import length_mask
from ..layers import indices
from ..settings import SearchSettings

IMPOSSIBLE = -1e9  # a score


class Pieces(NamedTuple):
    """The stretches of words that are parsed apart: as a rule, whole sentences."""

    words: Tensor  # one row a word, for all pieces end to end
    root: Tensor
    lengths: list[int]

    @property
    def stride(self) -> int:
        """The number of positions in each row of `padded`."""
        return max(self.lengths) + 1

    def padded(self) -> Tensor:
        """[piece, position, width], with the root at position 0."""
        rows = pad_sequence(list(self.words.split(self.lengths)), batch_first=True)
        return torch.cat([self.root.to(rows.dtype).expand(len(rows), 1, -1), rows], 1)

    def is_position(self) -> Tensor:
        """[piece, position]: true of the root and the words."""
        return length_mask([length + 1 for length in self.lengths], self.words.device)

    def is_word(self) -> Tensor:
        mask = self.is_position()
        mask[:, 0] = False
        return mask

    def split(self, values: np.ndarray) -> list[np.ndarray]:
        """Each piece's share of an array with one row a word."""
        return np.split(values, np.cumsum(self.lengths)[:-1])


class Method(nn.Module):
    """Heads count from 1 within each piece, and 0 is the root."""

    def loss(self, pieces: Pieces, gold: Sequence[Ints], search: SearchSettings) -> Tensor:
        """The loss for each word, on average. A gold head may be `UNKNOWN`."""
        raise NotImplementedError

    def parse(self, pieces: Pieces, search: SearchSettings) -> list[Ints]:
        """One tree for each piece."""
        raise NotImplementedError


def known_loss(scores: Tensor, gold: Sequence[np.ndarray]) -> Tensor:
    """The mean cross-entropy, to which a word with no gold adds nothing."""
    wanted = indices(np.concatenate(gold), scores)
    return nn.functional.cross_entropy(
        scores, wanted, ignore_index=UNKNOWN, reduction="none"
    ).mean()


class Lanes(NamedTuple):
    """Arranges the nodes of a search by their pieces, so that they can attend to them at once."""

    lanes: Tensor
    ranks: Tensor  # each node's place among those of its lane
    shape: tuple[int, int]

    @classmethod
    def of(cls, lanes: Ints, count: int, like: Tensor) -> Lanes:
        order = np.argsort(lanes, kind="stable")
        ranks = np.empty(len(lanes), np.int64)
        ranks[order] = np.arange(len(lanes)) - np.searchsorted(lanes[order], lanes[order])
        return cls(indices(lanes, like), indices(ranks, like), (count, int(ranks.max()) + 1))

    def spread(self, rows: Tensor) -> Tensor:
        """[node, ...] to [lane, rank, ...]."""
        table = rows.new_zeros(*self.shape, *rows.shape[1:])
        return table.index_put((self.lanes, self.ranks), rows)

    def gather(self, table: Tensor) -> Tensor:
        return table[self.lanes, self.ranks]
