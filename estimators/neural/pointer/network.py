"""The network: an encoder, an optional match-LSTM, a BiLSTM, and a pointer.

Sentences lie end to end, each premise before its hypothesis. The pointer takes four steps: to the
first and the last unit of the premise's chunk, and then of the hypothesis's.

A stored model may lack `features`, `joint` and `soft` in its description, and then has none.
"""

from collections.abc import Sequence
from itertools import chain

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..encoders import (
    Description,
    FlatLSTM,
    PretrainedEncoder,
    Vocabulary,
    build_encoder,
    length_mask,
)
from ..layers import Dropout
from .texts import UnitText

WIDTH = 128
EMBEDDING_SCALE = 0.3  # at the start; PyTorch's 1 leaves noise in the vectors of rare entries


class MatchLSTM(nn.Module):
    """Reads each sentence while it attends to the other one (Wang and Jiang 2016)."""

    def __init__(self) -> None:
        super().__init__()
        self.from_state = nn.Linear(WIDTH, WIDTH, bias=False)
        self.cell = nn.LSTMCell(3 * WIDTH, WIDTH)

    def forward(self, units: Tensor, lengths: list[int]) -> Tensor:
        present = length_mask(lengths, units.device)
        own = pad_sequence(list(units.split(lengths)), batch_first=True)
        partners = torch.arange(len(lengths), device=units.device) ^ 1
        other = own[partners]
        absent = ~present[partners]
        hidden = memory = units.new_zeros(len(lengths), WIDTH)
        states = []
        for unit in own.unbind(1):
            query = unit + self.from_state(hidden)
            scores = (other @ query[..., None])[..., 0] * WIDTH**-0.5
            attention = scores.masked_fill(absent, -torch.inf).softmax(-1)
            match = (attention[:, None] @ other)[:, 0]
            hidden, memory = self.cell(torch.cat([unit, match, unit * match], -1), (hidden, memory))
            states.append(hidden)
        return torch.stack(states, 1)[present]


class PointerNetwork(nn.Module):
    """An LSTM whose attention over the units is its output (Vinyals et al. 2015)."""

    def __init__(self, description: Description, encoder: PretrainedEncoder | None = None) -> None:
        super().__init__()
        self.encoder = encoder or build_encoder(description["encoder"])
        self.types: list[str] = description["types"]
        self.joint = description.get("joint", False)
        self.soft = description.get("soft", False)
        self.dropout = Dropout(0.25)
        self.to_unit = nn.Linear(self.encoder.width, WIDTH)
        self.tags = Vocabulary(description["tags"], WIDTH, 0.1)
        features = description.get("features", {}).items()
        self.features = nn.ModuleDict({k: Vocabulary(values, WIDTH, 0.1) for k, values in features})
        self.side = nn.Embedding(2, WIDTH)  # premise or hypothesis
        self.match = MatchLSTM() if description["attention"] else None
        self.context = FlatLSTM(WIDTH)
        self.summary = nn.Linear(2 * WIDTH, WIDTH)
        self.cell = nn.LSTMCell(WIDTH, WIDTH)
        self.key = nn.Linear(WIDTH, WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH)
        self.score = nn.Linear(WIDTH, 4)  # a column for each step
        self.chunk_type = nn.Linear(2 * WIDTH, len(self.types))
        for table in (self.side, *(m.table for m in self.modules() if isinstance(m, Vocabulary))):
            nn.init.normal_(table.weight, std=EMBEDDING_SCALE)

    def forward(self, sentences: Sequence[UnitText]) -> tuple[Tensor, Tensor]:
        """The scores of the units at each step, (pairs, 4, units), and those of the types.

        A `soft` step goes on from all units, weighted by the last step's attention (Wang and Jiang
        2017). So each step learns its own boundary's probability, whatever the others are.
        """
        lengths = [len(sentence.units) for sentence in sentences]
        states = pad_sequence(list(self._states(sentences).split(lengths)), batch_first=True)
        present = length_mask(lengths, states.device)
        keys = self.key(states)
        pooled = states.masked_fill(~present[..., None], -torch.inf).amax(1)
        summary = self.summary(pooled.reshape(-1, 2 * WIDTH)).tanh()
        state = self.cell(summary)
        steps = []
        for step in range(4):
            side = slice(step // 2, None, 2)
            mixed = (keys[side] + self.query(state[0])[:, None]).tanh()
            scores = self.score(mixed)[..., step].float().masked_fill(~present[side], -torch.inf)
            attention = scores.softmax(1)
            if not self.soft:
                scores, attention = _commit(scores, steps[-1] if step % 2 else None)
            steps.append(scores)
            state = self.cell((attention[:, None].to(states.dtype) @ states[side])[:, 0], state)
        return torch.stack(steps, 1), self.chunk_type(torch.cat([summary, state[0]], -1)).float()

    def _states(self, sentences: Sequence[UnitText]) -> Tensor:
        lengths = [len(sentence.units) for sentence in sentences]
        texts = [sentence.units for sentence in sentences]
        encoded = self.encoder(texts, paired=True) if self.joint else self.encoder(texts)
        units = self.to_unit(self.dropout(encoded))
        units = units + self.tags(list(chain.from_iterable(s.tags for s in sentences))) / 2
        for name, table in self.features.items():
            units = units + table([value for s in sentences for value in s.features[name]]) / 2
        if self.match is not None:
            units = units + self.match(units, lengths)
        sides = torch.arange(len(lengths), device=units.device) % 2
        units = units + self.side(sides.repeat_interleave(sides.new_tensor(lengths)))
        return self.dropout(self.context(self.dropout(units), lengths))


class Ensemble(nn.Module):
    """Networks that were trained apart on the same chunks. Their scores are averaged."""

    def __init__(self, description: Description) -> None:
        super().__init__()
        self.members = nn.ModuleList(map(PointerNetwork, description["members"]))
        self.types: list[str] = description["members"][0]["types"]

    def forward(self, sentences: Sequence[UnitText]) -> tuple[Tensor, Tensor]:
        steps, types = zip(*(member(sentences) for member in self.members), strict=True)
        return torch.stack(steps).mean(0), torch.stack(types).mean(0)


def build_network(description: Description) -> PointerNetwork | Ensemble:
    return (Ensemble if "members" in description else PointerNetwork)(description)


def _commit(scores: Tensor, start_scores: Tensor | None) -> tuple[Tensor, Tensor]:
    """Attend to the best unit alone. For an end, it cannot lie before the best start."""
    positions = torch.arange(scores.shape[1], device=scores.device)
    if start_scores is not None:
        scores = scores.masked_fill(positions < start_scores.argmax(1, keepdim=True), -torch.inf)
    return scores, positions == scores.argmax(1, keepdim=True)


def best_boundaries(steps: Tensor) -> Tensor:
    """The (pairs, 4) units of which most should be right, with no end before its start."""
    probabilities = steps.softmax(2)
    # How many of a span's two boundaries should be right: (pairs, 2 sides, starts, ends).
    expected = (probabilities[:, ::2, :, None] + probabilities[:, 1::2, None]).triu()
    best = torch.unravel_index(expected.flatten(2).argmax(2), expected.shape[2:])
    return torch.stack(best, 2).flatten(1)
