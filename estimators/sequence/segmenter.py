"""`Segmenter`: text to words."""

from collections.abc import Callable, Sequence
from dataclasses import fields

import numpy as np

from ...data.errors import SampleError
from ...data.formats.dictionary import dictionary_entries
from ...data.resources.wordlists import check_word_lists
from ...data.text.units import find_units
from ...data.types.sentence import Sentence, find_offsets
from ...features.attributes.characters import UNIT_ATTRIBUTES, Characters
from ...features.attributes.columns import Column, Lexicon
from ...features.attributes.lexicons import folded
from ...features.sets.segmenter import SEGMENTER_TEMPLATES
from ...features.templates.groups import Groups
from ...features.templates.language import PartKind, Scope
from ...features.types import Floats, Seed
from ..base import Stage
from ..batching import batches
from ..learning.chain import ChainMasks, log_mask, predict_chain, table_size, train_chain
from ..learning.spans import CLOSES, MAY_FOLLOW, OPENS, PLACES, encode_places
from ..templated import Dictionary, TemplateEstimator, check_weight_table

# What is known of the gap before a unit. A unit's choice of labels depends on its two gaps.
FREE, CUT, JOINED = range(3)
_ANY = np.ones(len(PLACES), np.bool_)
_AFTER_GAP = (_ANY, OPENS, ~OPENS)  # the places that a unit may have after each kind of gap
_BEFORE_GAP = (_ANY, CLOSES, ~CLOSES)
_CHOICES = log_mask(np.array([left & right for left in _AFTER_GAP for right in _BEFORE_GAP]))
_TRANSITIONS = log_mask(np.vstack([MAY_FOLLOW, OPENS]))

UNIT_KIND = PartKind("unit", ("this",), salt="unit")


class Segmenter(TemplateEstimator):
    """Cuts text into words, in either script, keeping each word's character offsets.

    White space always ends a word. Latin runs, numbers, addresses and emoji are never split.

    Parameters
    ----------
    templates : Templates or dict, optional
        Over the role `this`, a character or a Latin run. See `default_templates`.
    dictionary : list of str, mapping or path, optional
        Words to keep whole wherever they occur, longest first. It takes effect without a new
        `fit`.
    learner : {"arow", "mira", "perceptron"}, default="arow"
    epochs : int, default=10
    dropout : float, default=0
        The share of word attributes that training blanks at random.
    hash_bits : int, default=21
        The weight table has 2**hash_bits slots.
    random_state : int, RandomState or None, default=0
    n_jobs : int, optional
        Threads for `predict`.
    verbose : bool, default=False
        Show progress on standard error.

    Attributes
    ----------
    templates_ : Templates
        The templates that were used.
    weights_ : Weights
        The model. `weights_.fill` is the share of the hash table that is in use.

    Examples
    --------
    >>> gold = [["我", "喜欢", "猫"], ["猫", "喜欢", "我"]]
    >>> Segmenter().fit(gold).predict(["猫喜欢猫"])[0].words
    ('猫', '喜欢', '猫')
    """

    default_templates = SEGMENTER_TEMPLATES
    _scope = Scope((UNIT_KIND,), frozenset(UNIT_ATTRIBUTES))
    _learns = ("words",)
    _hides = tuple(field.name for field in fields(Sentence) if field.name != "text")
    _metric = "words"
    _stage = Stage.SEGMENTER

    def __init__(
        self,
        *,
        templates: Groups | None = None,
        dictionary: Dictionary | None = None,
        learner: str = "arow",
        epochs: int = 10,
        dropout: float = 0,
        hash_bits: int = 21,
        random_state: Seed = 0,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.templates = templates
        self.dictionary = dictionary
        self.learner = learner
        self.epochs = epochs
        self.dropout = dropout
        self.hash_bits = hash_bits
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _fit(self, gold: list[Sentence], weights: Floats) -> None:
        random = self._start_fit(gold)
        dictionary_entries(self.dictionary)  # refuse a bad dictionary before training
        spelt = list(map(_spelt_out, gold))
        starts = []
        gaps = []
        for batch in batches(spelt, 100_000):
            units = find_units([sentence.surface for sentence in batch])
            starts.append(units.word_starts(batch))
            gaps.append(np.where(units.opens_word, CUT, FREE))
        labels = encode_places(np.concatenate(starts))
        masks = _gap_masks(np.concatenate(gaps))
        arguments = self._features.plan(UNIT_KIND), self._encode(spelt), masks, labels
        size = table_size(self.hash_bits, len(PLACES))
        self.weights_ = self._learn(train_chain, arguments, size, weights, random)

    def _check_state(self) -> None:
        super()._check_state()
        check_weight_table("weights_", self.weights_, table_size(self.hash_bits_, len(PLACES)))

    def _tokens(self, sentences: Sequence[Sentence]) -> Characters:
        return Characters(find_units([sentence.surface for sentence in sentences]))

    def _check_input(self, sentences: list[Sentence]) -> None:
        for row, sentence in enumerate(sentences):
            if sentence.text is None and sentence.words and sentence.heads is None:
                raise SampleError(
                    row,
                    "is already words, and Segmenter takes text. To keep given "
                    "words, leave the segmenter out: analyzer[1:].predict(X).",
                )
        check_word_lists(self.word_lists_)

    def _masker(self) -> Callable[[Characters], ChainMasks]:
        entries = list(dictionary_entries(self.dictionary))
        keys = folded(Column.of(entries))
        lexicon = Lexicon(keys, keys)
        longest = max(map(len, entries), default=0)

        def masks_of(characters: Characters) -> ChainMasks:
            gaps = np.where(characters.units.opens_word, CUT, FREE)
            if entries:
                _keep_whole(characters.matches(lexicon, longest) >= 0, gaps)
            return _gap_masks(gaps)

        return masks_of

    def _predictor(self) -> Callable[[list[Sentence]], list[Sentence]]:
        features = self._features
        masks_of = self._masker()
        table = self.weights_.table

        def segment(sentences: list[Sentence]) -> list[Sentence]:
            characters = self._tokens(sentences)
            batch = features.encode(characters)
            places = predict_chain(features.plan(UNIT_KIND), table, batch, masks_of(characters))
            return characters.units.sentences(OPENS[places])

        return segment


def _spelt_out(sentence: Sentence) -> Sentence:
    """The sentence over a text that its words spell, which multiword tokens may not."""
    if sentence.offsets is not None:
        return sentence
    words = sentence.require("words")
    text = "".join(words)
    return Sentence(text, words, find_offsets(text, words))


def _gap_masks(gaps: np.ndarray) -> ChainMasks:
    after = np.append(gaps[1:], CUT)[: len(gaps)]
    return ChainMasks(_TRANSITIONS, _CHOICES, (3 * gaps + after).astype(np.int32))


def _keep_whole(listed: np.ndarray, gaps: np.ndarray) -> None:
    """Fix the gaps in and around dictionary entries: longest first, then leftmost."""
    taken = np.zeros(len(gaps), np.bool_)
    for extra in reversed(range(len(listed))):
        for start in np.flatnonzero(listed[extra]).tolist():
            end = start + extra + 1
            if not taken[start:end].any():
                taken[start:end] = True
                gaps[start : end + 1] = CUT
                gaps[start + 1 : end] = JOINED
