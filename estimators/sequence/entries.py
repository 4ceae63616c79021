"""A user dictionary as the segmenter and the tagger match it."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from ...data.errors import unknown_name
from ...data.formats.dictionary import dictionary_entries
from ...data.text.units import Indices
from ...features.attributes.characters import Characters
from ...features.attributes.columns import Column, Lexicon
from ...features.attributes.lexicons import folded
from ...features.attributes.tokens import Tokens
from ...features.types import Bools
from ..learning.chain import ChainMasks, log_mask
from .gaps import CUT, keep_whole
from .tags import Pair


@dataclass(frozen=True)
class Snapshot:
    """A `dictionary` parameter as the key of a cache. It equals another that holds the same.

    So a large dictionary is prepared once, and a change to it or to its file still takes effect.
    """

    content: object = field(hash=False)
    source: object = field(compare=False)

    @classmethod
    def of(cls, source: object) -> Snapshot:
        if source is None:
            content = None
        elif isinstance(source, str | os.PathLike):
            path = Path(source)
            content = (path, path.read_bytes()) if path.is_file() else object()
        elif isinstance(source, Mapping):
            content = tuple(source), tuple(source.values())
        elif isinstance(source, Collection) and getattr(source, "ndim", 1) == 1:
            content = list(source)
        else:
            content = object()
        return cls(content, source)


@lru_cache(4)
def word_entries(dictionary: Snapshot) -> Entries:
    return Entries(dictionary_entries(dictionary.source))


@lru_cache(4)
def tag_entries(dictionary: Snapshot, tags: tuple[Pair, ...]) -> TagEntries:
    return TagEntries(dictionary_entries(dictionary.source), tags)


class TagEntries:
    """Rules out, for each word that has a tag in the dictionary, the pairs without that tag."""

    def __init__(self, entries: Mapping[str, str | None], tags: Sequence[Pair]) -> None:
        tagged = {word: tag for word, tag in entries.items() if tag}
        known = sorted({tag for pair in tags for tag in pair})
        for word, tag in tagged.items():
            if tag not in known:
                raise unknown_name(f"tag for {word} in the dictionary:", tag, known)
        self._lexicon = Lexicon(folded(Column.of(list(tagged)))) if tagged else None
        # A name that is both a UPOS and an XPOS, such as SYM, means the UPOS.
        upos = {pair[0] for pair in tags}
        allowed = [[tag == (u if tag in upos else x) for u, x in tags] for tag in known]
        self._choices = log_mask(np.array([[True] * len(tags), *allowed]))
        self._rows = np.array([*(1 + known.index(tag) for tag in tagged.values()), 0], np.int32)
        self._transitions = np.zeros((len(tags) + 1, len(tags)), np.float32)

    def masks(self, words: Tokens) -> ChainMasks:
        if self._lexicon is None:
            chosen = np.zeros(words.bounds[-1], np.int32)
        else:
            chosen = self._rows[self._lexicon.find(words.folded)]
        return ChainMasks(self._transitions, self._choices, chosen)


class Entries:
    """Finds entries in texts, and fixes the gaps in and around them.

    An entry with spaces is one word where the text has them. Where it does not, the entry is a
    phrase, as in LAC: 花 开 cuts 花开 in two.
    """

    def __init__(self, entries: Iterable[str]) -> None:
        words = list(entries)
        phrases = [word.split() for word in words if " " in word]
        self._lexicon = Lexicon(folded(Column.of([*words, *map("".join, phrases)])))
        self._longest = max(map(len, words), default=0)
        self._cuts = {  # for each phrase's row, the characters before each of its inner cuts
            row: np.array(list(accumulate(map(len, phrase[:-1]))))
            for row, phrase in enumerate(phrases, len(words))
        }

    def __bool__(self) -> bool:
        return self._longest > 0

    def find(self, characters: Characters) -> Bools:
        """[k, i] tells whether an entry spells units i to i + k."""
        return self._rows(characters) >= 0

    def fix_gaps(self, characters: Characters, listed: Bools, gaps: Indices) -> None:
        """Keep whole as many of the `listed` matches as do not overlap."""
        rows = self._rows(characters)
        starts = characters.units.starts
        for start, end in keep_whole(listed, gaps):
            if (cuts := self._cuts.get(rows[end - start - 1, start])) is not None:
                gaps[start:end][np.isin(starts[start:end] - starts[start], cuts)] = CUT

    def _rows(self, characters: Characters) -> Indices:
        return characters.matches(self._lexicon, self._longest)
