"""Encoders: one vector for each unit (a character or a Latin run) of each sentence."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...data.errors import InputError
from ...data.files import StrPath
from .layers import Dropout, indices
from .tokens import tokenize_sentence, tokenize_units

Description = dict[str, Any]  # all that is needed to rebuild an encoder, as JSON


class Vocabulary(nn.Module):
    """Embeds strings. Unknown ones share a vector, trained by hiding some known ones."""

    def __init__(self, entries: Sequence[str], width: int, hidden_share: float) -> None:
        super().__init__()
        self.index = {entry: number for number, entry in enumerate(entries, 1)}
        self.table = nn.Embedding(len(entries) + 1, width)
        self.hidden_share = hidden_share

    def forward(self, entries: Sequence[str]) -> Tensor:
        device = self.table.weight.device
        numbers = torch.tensor([self.index.get(entry, 0) for entry in entries], device=device)
        if self.training:
            numbers = numbers * (torch.rand(len(numbers), device=device) > self.hidden_share)
        return self.table(numbers)


class FlatLSTM(nn.Module):
    """A BiLSTM over sequences that lie end to end."""

    def __init__(self, width: int, layers: int = 1, dropout: float = 0) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(width, width // 2, batch_first=True) for _ in range(layers))
            for _ in range(2)
        )

    def forward(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        for number, (ahead, back) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            vectors = self.dropout(vectors) if number else vectors
            behind = sweep(back, vectors.flip(0), lengths[::-1]).flip(0)
            vectors = torch.cat([sweep(ahead, vectors, lengths), behind], -1)
        return vectors


def sweep(lstm: nn.Module, vectors: Tensor, lengths: list[int]) -> Tensor:
    """One direction over padded rows, which on a CPU is much faster than packed ones."""
    mask = length_mask(lengths, vectors.device)
    padded = vectors.new_zeros(*mask.shape, vectors.shape[1]).index_put((mask,), vectors)
    return lstm(padded)[0][mask]


def length_mask(lengths: list[int], device: torch.device) -> Tensor:
    return torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]


class CharacterEncoder(nn.Module):
    """Embeddings learned from the treebank alone, under a BiLSTM."""

    width = 128

    def __init__(self, description: Description) -> None:
        super().__init__()
        self.units = Vocabulary(description["units"], self.width, 0.1)
        self.lstm = FlatLSTM(self.width)

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        vectors = self.units(list(chain.from_iterable(sentences)))
        return vectors + self.lstm(vectors, list(map(len, sentences)))


class PretrainedEncoder(nn.Module):
    """A Hugging Face encoder. Long input goes in several windows.

    A unit has the vector of its token. Where a token holds several units, as 我们 may, a learned
    scale and shift for each place in it tell them apart.
    """

    later_places = 3

    def __init__(self, description: Description, model: Any = None) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        self.model = model or AutoModel.from_config(AutoConfig.for_model(**description["config"]))
        self.model.get_input_embeddings().requires_grad_(False)
        self.tokenizer = Tokenizer.from_str(description["tokenizer"])
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.opening, self.closing, self.unknown = description["special_tokens"]
        self.width = self.model.config.hidden_size
        self.window = self.model.config.max_position_embeddings - 4
        self.by_unit = description["by_unit"]
        if not self.by_unit:
            self.places = nn.Parameter(torch.zeros(self.later_places, 2, self.width))

    def forward(self, sentences: Sequence[Sequence[str]], paired: bool = False) -> Tensor:
        """`paired` sentences are read two at a time, so that each can attend to its partner."""
        tokenize = tokenize_units if self.by_unit else tokenize_sentence
        tokens = [tokenize(self.tokenizer, self.unknown, units) for units in sentences]
        states = (self._pair_states if paired else self._token_states)([own.ids for own in tokens])
        origins = accumulate((len(own.ids) for own in tokens), initial=0)
        rows = [own.of_units + origin for own, origin in zip(tokens, origins, strict=False)]
        states = states[indices(np.concatenate(rows), states)]
        if self.by_unit:
            return states
        places = np.concatenate([own.places() for own in tokens]).clip(max=self.later_places)
        changes = nn.functional.pad(self.places.flatten(1), (0, 0, 1, 0))  # none for the first
        scale, shift = nn.functional.embedding(indices(places, states), changes).chunk(2, 1)
        return states * (1 + scale) + shift

    def _pair_states(self, sentences: list[list[int]]) -> Tensor:
        pairs = list(zip(sentences[::2], sentences[1::2], strict=True))
        segmented = getattr(self.model.config, "type_vocab_size", 0) > 1  # XLM-R is not
        states = self._token_states([[*a, self.closing, *b] for a, b in pairs], segmented)
        parts = states.split([size for a, b in pairs for size in (len(a), 1, len(b))])
        return torch.cat([part for number, part in enumerate(parts) if number % 3 != 1])

    def _token_states(self, sentences: list[list[int]], segmented: bool = False) -> Tensor:
        windows = []
        for ids in sentences:
            size = math.ceil(len(ids) / math.ceil(len(ids) / self.window))
            windows += [ids[start : start + size] for start in range(0, len(ids), size)]
        device = self.model.device
        rows = [torch.tensor([self.opening, *ids, self.closing], device=device) for ids in windows]
        mask = length_mask(list(map(len, rows)), device)
        inputs = {"input_ids": pad_sequence(rows, batch_first=True), "attention_mask": mask}
        if segmented:  # the second segment is what follows a [SEP]
            closes = (inputs["input_ids"] == self.closing).long()
            inputs["token_type_ids"] = (closes.cumsum(1) - closes).clamp(max=1)
        states = self.model(**inputs).last_hidden_state
        return states[:, 1:-1][length_mask(list(map(len, windows)), device)]


def build_encoder(description: Description) -> CharacterEncoder | PretrainedEncoder:
    return (PretrainedEncoder if "config" in description else CharacterEncoder)(description)


def describe_encoder(
    name: StrPath, units: Iterable[str]
) -> tuple[Description, PretrainedEncoder | None]:
    """A new encoder for these training units, and the encoder itself if it is pretrained."""
    return ({"units": frequent(units)}, None) if name == "bilstm" else load_pretrained(str(name))


def frequent(entries: Iterable[str]) -> list[str]:
    return sorted(entry for entry, count in Counter(entries).items() if count > 1)


def load_pretrained(name: str) -> tuple[Description, PretrainedEncoder]:
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name)
        model = AutoModel.from_pretrained(name, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Could not load the encoder {name!r}. Without a network, download it elsewhere and "
            f"pass its folder as encoder=, or use encoder='bilstm'. The cause: {error}"
        ) from None
    config = {k: v for k, v in model.config.to_dict().items() if k != "_name_or_path"}
    description = {
        "config": config,
        "by_unit": False,
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "special_tokens": [tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id],
    }
    if None in description["special_tokens"]:
        raise InputError(f"The encoder {name!r} is not of BERT's kind: it has no [CLS] or [SEP].")
    return description, PretrainedEncoder(description, model)
