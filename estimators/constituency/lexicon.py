"""Which terminals a word may be, whether or not it was seen in training."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ...data.grammars.rules import Terminal
from ...data.text.folding import fold
from ...data.types.sentence import Sentence
from ...features.types import Floats, Ints
from .cyk import Seeds
from .markov import WordCounts

_PRIOR_COUNTS = (20, 10, 2)  # how many sightings the guess so far is worth against each clue
_UNLIKELY = 1e-3  # an untagged word's terminals are dropped below this share of its likeliest


class TagLexicon:
    """Scores P(word | terminal), up to a factor that all parses share, as P(t | word) / P(t).

    P(t | word) starts from the terminal's share of the vocabulary, and moves towards what was seen
    with the word's first character, then its last, and then the word itself.
    """

    def __init__(self, counts: WordCounts, numbers: Mapping[str | Terminal, int]) -> None:
        nodes = {terminal: numbers[Terminal(terminal)] for _, terminal, _ in counts}
        self.tags = {nodes[terminal]: tag for tag, terminal, _ in counts}
        self._tokens, self._types = np.zeros((2, len(nodes)))
        self._seen: dict[tuple[int, str], dict[int, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        for (_, terminal, word), count in counts.items():
            node = nodes[terminal]
            self._tokens[node] += count
            self._types[node] += 1
            for clue, weight in zip(_clues(word), (1, 1, count), strict=True):
                self._seen[clue][node] += weight
        self._nodes: dict[str | None, list[int]] = {None: sorted(self.tags)}
        for node in self._nodes[None]:
            self._nodes.setdefault(self.tags[node], []).append(node)
        self._choices = lru_cache(100_000)(self._score)

    def seeds(self, sentence: Sentence) -> Seeds:
        """A word with no tag, or an unknown one, may take any."""
        words = sentence.require("words")
        tags = [tag if tag in self._nodes else None for tag in sentence.upos or [None] * len(words)]
        nodes, scores = zip(*map(self._choices, words, tags, strict=True), strict=True)
        bounds = np.cumsum([0, *map(len, nodes)], dtype=np.int32)
        return Seeds(bounds, np.concatenate(nodes), np.concatenate(scores))

    def _score(self, word: str, tag: str | None) -> tuple[Ints, Floats]:
        nodes = np.array(self._nodes[tag], np.int32)
        shares = self._types[nodes] / self._types[nodes].sum()
        for clue, prior_count in zip(_clues(word), _PRIOR_COUNTS, strict=True):
            if seen := self._seen.get(clue):
                counts = np.array([seen.get(node, 0.0) for node in self._nodes[tag]])
                shares = (counts + prior_count * shares) / (counts.sum() + prior_count)
        kept = shares >= (0 if tag else _UNLIKELY * shares.max())
        return nodes[kept], np.log(shares[kept] / self._tokens[nodes[kept]])


def _clues(word: str) -> list[tuple[int, str]]:
    folded = fold(word)
    return list(enumerate((folded[0], folded[-1], folded)))
