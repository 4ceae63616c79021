"""`NeuralParser`. PyTorch is imported only when it is fitted or used."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data.errors import SampleError, check_integer, check_option
from ...data.files import StrPath
from ...data.resources.wordlists import check_word_lists, record_word_lists
from ...data.types.sentence import TREE_LAYERS, Sentence
from ..base import SentenceEstimator


class NeuralParser(SentenceEstimator):
    """A neural graph parser that also segments and tags. It needs the extra `neural`.

    Raw text is segmented; a sample that has words keeps them. A GPU is used if there is one.

    Parameters
    ----------
    encoder : str or path, default="google-bert/bert-base-chinese"
        A Hugging Face name or folder, or "bilstm" to learn from the treebank alone.
    scorer : {"biaffine", "mlp"}, default="biaffine"
        How a pair of word vectors scores an arc and its relation.
    graph_layers : int, default=0
        Graph-network layers, which mix each word with its likely heads and dependents.
    decoder : {"eisner", "chu-liu-edmonds"}, default="eisner"
        Chu-Liu/Edmonds allows crossing arcs.
    use_tags : bool, default=False
        Read each sample's tags and keep them, instead of predicting them.
    epochs : int, optional
        8 for a pretrained encoder and 40 for the BiLSTM, unless given.
    precision : {"float32", "bfloat16"}, default="float32"
        bfloat16 is faster on hardware that has it, but a close decision may then depend on
        which sentences share a batch.
    checkpoint : path, optional
        A folder for the state after each epoch. A `fit` with the same data and parameters
        resumes from it.
    random_state : int, RandomState or None, default=0
    verbose : bool, default=False
        Show progress on standard error.

    Examples
    --------
    >>> parser = NeuralParser().fit(gold)  # doctest: +SKIP
    >>> parser.predict(["她把窗户打开了。"])[0].heads  # doctest: +SKIP
    (4, 3, 4, 0, 4, 4)
    """

    _learns = ("heads",)
    _hides = TREE_LAYERS
    _metric = "las"

    description_: dict[str, Any]  # all that is needed to rebuild the network
    weights_: dict[str, NDArray[np.number]]
    word_lists_: dict[str, str]

    def __init__(
        self,
        *,
        encoder: StrPath = "google-bert/bert-base-chinese",
        scorer: str = "biaffine",
        graph_layers: int = 0,
        decoder: str = "eisner",
        use_tags: bool = False,
        epochs: int | None = None,
        precision: str = "float32",
        checkpoint: StrPath | None = None,
        random_state: Any = 0,
        verbose: bool = False,
    ) -> None:
        self.encoder = encoder
        self.scorer = scorer
        self.graph_layers = graph_layers
        self.decoder = decoder
        self.use_tags = use_tags
        self.epochs = epochs
        self.precision = precision
        self.checkpoint = checkpoint
        self.random_state = random_state
        self.verbose = verbose

    @property
    def _reads_text(self) -> bool:
        return not self.use_tags

    def _fit(self, gold: list[Sentence], weights: np.ndarray) -> None:
        check_option("scorer", self.scorer, ("biaffine", "mlp"))
        check_option("decoder", self.decoder, ("eisner", "chu-liu-edmonds"))
        check_option("precision", self.precision, ("float32", "bfloat16"))
        check_integer("graph_layers", self.graph_layers, 0)
        check_integer("epochs", 1 if self.epochs is None else self.epochs, 1)
        self._check_input(gold)
        _require_extra()
        from .training import train

        self.description_, self.weights_ = train(self, gold, weights)
        self.word_lists_ = record_word_lists(())

    def _check_state(self) -> None:
        if _has_extra():  # without it, nothing reads the state
            from .checks import check_network

            check_network(self.description_, self.weights_)

    def _merge(self, row: int, sample: Sentence, target: Sentence) -> Sentence:
        merged = super()._merge(row, sample, target)
        return merged if self.use_tags else merged.replace(upos=target.upos, xpos=target.xpos)

    def _check_input(self, sentences: list[Sentence]) -> None:
        for row, sentence in enumerate(sentences if self.use_tags else ()):
            if sentence.surface and not (sentence.upos or sentence.xpos):
                raise SampleError(row, "has no tags, which use_tags=True needs.")

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        _require_extra()
        check_word_lists(self.word_lists_)
        from .inference import predictor

        return predictor(self)


def _has_extra() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def _require_extra() -> None:
    if not _has_extra():
        raise ImportError(
            "NeuralParser needs PyTorch and transformers. In jufa's folder, run: "
            'pip install ".[neural]"'
        )
