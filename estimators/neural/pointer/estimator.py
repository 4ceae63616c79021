"""`ChunkPointer`. PyTorch is imported only when it is fitted or used."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ....data.errors import InputError, SampleError
from ....data.files import StrPath
from ....data.formats.brat import read_brat
from ....data.limits import MAX_PAIR_LENGTH
from ....data.resources.wordlists import check_word_lists, record_word_lists
from ....data.types.chunk import Chunk, ChunkedPair, as_chunks
from ....data.types.pairs import as_pairs
from ....data.types.samples import as_list, as_targets
from ....features.types import Seed
from ...base import Estimator, Samples
from ...fitting import all_or_nothing
from ...storage.state import conform, require
from ...validation import Integer, OneOf, training_weights
from ..extra import cached_network, has_extra, require_extra
from ..settings import PointerSettings
from .features import FEATURES


class ChunkPointer(Estimator):
    """Learn to mark one chunk in a premise, and the one that answers to it in the hypothesis.

    This is the neural model of Jin et al. (2019). It needs the extra `neural`, and uses a GPU if
    there is one. It marks a chunk in every pair, and does not say whether the pair is an
    entailment. `score` is the mean accuracy of the four boundaries.

    Parameters
    ----------
    attention : bool, default=True
        Read each sentence with a match-LSTM, which attends to the other. A pretrained encoder
        then reads the two as one text. False is the plain LSTM of Jin et al. (2019).
    encoder : str or path, or a list of them, default="bilstm"
        "bilstm" learns from the chunks alone. Otherwise, a Hugging Face name or folder. A list
        trains a network over each encoder, and averages their scores.
    epochs : int, optional
        8 for the BiLSTM and 3 for a pretrained encoder, unless given.
    precision, checkpoint, random_state, verbose
        As for `NeuralParser`.

    Attributes
    ----------
    description_ : dict
        All that is needed to rebuild the network: its encoder, features and types of chunk.
        With several encoders, `members` has each network's.
    weights_ : dict of str to ndarray
        The network's parameters, in half precision.

    Examples
    --------
    >>> pointer = ChunkPointer().fit(read_brat("gold.ann"))  # doctest: +SKIP
    >>> pointer.predict([("她喝热茶", "她喝茶")])  # doctest: +SKIP
    [[Chunk(rule=None, type='省略修饰语', premise=(2, 4), hypothesis=(2, 3))]]
    """

    _metric = "boundaries"
    _other_metrics = ("premise_start", "premise_end", "hypothesis_start", "hypothesis_end")
    _constraints = {
        "attention": OneOf((False, True)),
        "precision": OneOf(("float32", "bfloat16", "int8")),
        "epochs": Integer(1, optional=True),
    }

    description_: dict[str, Any]
    weights_: dict[str, np.ndarray]
    word_lists_: dict[str, str]

    def __init__(
        self,
        *,
        attention: bool = True,
        encoder: StrPath | Sequence[StrPath] = "bilstm",
        epochs: int | None = None,
        precision: str = "float32",
        checkpoint: StrPath | None = None,
        random_state: Seed = 0,
        verbose: bool = False,
    ) -> None:
        self.attention = attention
        self.encoder = encoder
        self.epochs = epochs
        self.precision = precision
        self.checkpoint = checkpoint
        self.random_state = random_state
        self.verbose = verbose

    def fit(
        self, X: Samples, y: Samples | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Learn from pairs with their chunks. A pair that has none is passed over.

        Parameters
        ----------
        X : list of pairs or of ChunkedPair, or a table of two columns
            Premises and hypotheses.
        y : list of list of Chunk, optional
            Each pair's chunks. They may be left out when `X` is of `ChunkedPair`s.
        sample_weight : array-like, optional
            How much each pair counts.

        Returns
        -------
        self
        """
        self._check_params()
        settings = self._settings()
        X = X if hasattr(X, "columns") else as_list(X)
        texts = _texts(X)
        if y is None and not all(isinstance(pair, ChunkedPair) for pair in X):
            raise InputError("ChunkPointer needs chunks. Pass them as y, or pass ChunkedPairs.")
        targets = as_chunks(as_targets(X if y is None else y, len(texts)))
        gold = [_checked(row, *texts[row], chunks) for row, chunks in enumerate(targets)]
        rows, weights = training_weights(sample_weight, len(gold)) if gold else ([], np.ones(0))
        if not any(gold[row].chunks for row in rows):
            raise InputError("ChunkPointer cannot be fitted on no chunks.")
        require_extra(self)
        from .running import train

        with all_or_nothing(self):
            self.description_, self.weights_ = train(settings, [gold[r] for r in rows], weights)
            self.word_lists_ = record_word_lists(())
        return self

    def predict(self, X: Samples) -> list[list[Chunk]]:
        """Mark each pair's chunk.

        Parameters
        ----------
        X : list of pairs or of ChunkedPair, or a table of two columns
            Premises and hypotheses.

        Returns
        -------
        list of list of Chunk
            A list of one chunk for each pair, as `EntailmentChunker.chunks` would give it.
        """
        check_is_fitted(self)
        self._check_params()
        check_word_lists(self.word_lists_)
        if not (texts := _texts(X)):
            return []
        require_extra(self)
        from .network import build_network
        from .running import point

        return [[chunk] for chunk in point(cached_network(self, build_network), texts)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    @staticmethod
    def _read_gold(path: StrPath, encoding: str) -> tuple[list[tuple[str, str]], list[list[Chunk]]]:
        pairs = read_brat(path, encoding=encoding)
        return _texts(pairs), [list(pair.chunks) for pair in pairs]

    def _check_state(self) -> None:
        members = self.description_.get("members", [self.description_])
        members = conform(members, list[dict[str, Any]], "description_.members")
        require(bool(members), "description_ has no members.")
        for member in members:
            _check_description(member)
            require(member["types"] == members[0]["types"], "description_ has unequal types.")
        if has_extra():  # without it, nothing reads the state
            from ..stored import check_network
            from .network import build_network

            check_network(build_network, self.description_, self.weights_)

    def _settings(self) -> list[PointerSettings]:
        """Those of each encoder's network."""
        encoders = self.encoder if isinstance(self.encoder, list | tuple) else [self.encoder]
        if not encoders or not all(isinstance(name, str | PathLike) for name in encoders):
            raise InputError(
                f"encoder must be a name, a folder or a list of them; got {self.encoder!r}."
            )
        if len(set(encoders)) < len(encoders):
            raise InputError(f"encoder must not name an encoder twice; got {self.encoder!r}.")
        settings = PointerSettings(*(getattr(self, name) for name in PointerSettings._fields))
        return [settings._replace(encoder=name) for name in encoders]


def _check_description(description: dict[str, Any]) -> None:
    conform(description["tags"], list[str], "description_.tags")
    types = conform(description["types"], list[str], "description_.types")
    require(bool(types), "description_ has no types.")
    features = description.get("features", {})
    conform(features, dict[str, list[str]], "description_.features")
    require(set(features) <= set(FEATURES), "description_ has an unknown feature.")
    if description.get("joint"):
        require("config" in description["encoder"], "description_ has no joint encoder.")


def _texts(X: Samples) -> list[tuple[str, str]]:
    texts = [(getattr(a, "surface", a), getattr(b, "surface", b)) for a, b in as_pairs(X)]
    for row, pair in enumerate(texts):
        if max(map(len, pair)) > MAX_PAIR_LENGTH:
            cause = f"has a sentence over the limit of {MAX_PAIR_LENGTH:,} characters."
            raise SampleError(row, cause, "Row")
    return texts


def _checked(row: int, premise: str, hypothesis: str, chunks: tuple[Chunk, ...]) -> ChunkedPair:
    for chunk in chunks:
        for text, (start, end) in ((premise, chunk.premise), (hypothesis, chunk.hypothesis)):
            if not 0 <= start < end <= len(text):
                raise SampleError(row, f": the span {start, end} is not in {text!r:.40}.", "Row")
    return ChunkedPair(premise, hypothesis, chunks)
