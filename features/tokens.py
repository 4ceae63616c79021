"""Batches of words or units, and the attributes that templates read from them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np

from ..data.script import CharacterMap, fold, to_codes
from ..data.sentence import Sentence
from ..data.units import Indices, Units, shape_codes
from . import lexicons
from .columns import Column, Lexicon

LONGEST_LISTED = 5  # units

_normal_codes = CharacterMap(lambda character: "0" if character.isdecimal() else fold(character))
_NUMBERS = Column.of([str(number) for number in range(10)])
_PLACES = Column.of(["first", "middle", "last", "only"])


def normal(column: Column) -> Column:
    """Folded, and with every digit as 0."""
    return column._replace(codes=_normal_codes(column.codes))


def numbers(values: Indices, most: int = 9) -> Column:
    return _NUMBERS.take(np.minimum(values, most))


class Tokens:
    """The words or units of several sentences. Sentence i has rows bounds[i]:bounds[i + 1]."""

    def __init__(self, forms: Column, bounds: Indices, builtin: Mapping[str, "Attribute"]) -> None:
        self.forms, self.bounds = forms, bounds
        self.attributes = dict(builtin)
        self._columns: dict[str, Column] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self._compute(name)
        return self._columns[name]

    def __setitem__(self, name: str, values: Sequence[str]) -> None:
        """Supply an attribute that the estimator works out itself, one string a row."""
        self._columns[name] = Column.of(values)

    def _compute(self, name: str) -> Column:
        return self.attributes[name](self)

    @cached_property
    def folded(self) -> Column:
        return lexicons.folded(self.forms)

    @cached_property
    def jieba_rows(self) -> Indices:
        return lexicons.jieba().tags.find(self.folded)


Attribute = Callable[[Any], Column]


class Words(Tokens):
    """The words of sentences. A layer that is not among `layers` reads as `_`."""

    def __init__(self, sentences: Sequence[Sentence], layers: Collection[str]) -> None:
        self.sentences, self.layers = sentences, layers
        forms = Column.of(list(chain.from_iterable(s.words or () for s in sentences)))
        super().__init__(forms, np.cumsum([0, *map(len, sentences)]), WORD_ATTRIBUTES)

    def _compute(self, name: str) -> Column:
        if not name.startswith("misc."):
            return super()._compute(name)
        key = name.removeprefix("misc.") + "="
        fields = (misc.split("|") for misc in self._strings("misc"))
        found = (next((f[len(key) :] for f in row if f.startswith(key)), "") for row in fields)
        return Column.of(list(found))

    def layer(self, name: str) -> Column:
        return Column.of(self._strings(name))

    def _strings(self, layer: str) -> list[str]:
        known = layer in self.layers
        rows = ((known and getattr(s, layer)) or ("_",) * len(s) for s in self.sentences)
        return list(chain.from_iterable(rows))

    @cached_property
    def clauses(self) -> "Clauses":
        return Clauses(self)


class Clauses:
    """The stretches between commas and stronger marks. A clause ends with its mark."""

    def __init__(self, words: Words) -> None:
        word = words["word"]
        marks = to_codes(",;:.。!?")
        is_mark = np.isin(word.codes[word.starts], marks) & (word.lengths == 1)
        opens_sentence = np.zeros(len(is_mark) + 1, np.bool_)
        opens_sentence[words.bounds] = True
        edges = np.flatnonzero(opens_sentence | np.append(False, is_mark))
        self.number = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        self.first, self.mark = edges[self.number], edges[self.number + 1] - 1
        self.last = np.maximum(self.first, self.mark - is_mark[self.mark])
        self.place = places(opens_sentence[self.first], opens_sentence[self.mark + 1])


def places(is_first: np.ndarray, is_last: np.ndarray) -> Column:
    return _PLACES.take(np.array([1, 0, 2, 3])[is_first + 2 * is_last])


def _tag_place(words: Words) -> Column:
    """Whether a word is the first, the last or the only one of its tag in its clause."""
    key = (words.clauses.number << 32) | (words["tag"].hashes() >> np.uint64(32)).astype(np.int64)
    order = np.argsort(key, kind="stable")
    changes = np.diff(key[order], prepend=-1, append=-1) != 0
    is_first, is_last = np.empty((2, len(key)), np.bool_)
    is_first[order], is_last[order] = changes[:-1], changes[1:]
    return places(is_first, is_last)


def _bracket_depth(words: Words) -> Column:
    """How many brackets or quotation marks are open around a word, counting its own."""
    word = words["word"]
    opens, closes = (
        np.isin(word.codes[word.starts], to_codes(marks))
        for marks in ("([{《〈「『【", ")]}》〉」』】")
    )
    depth = np.cumsum(np.append(0, opens.astype(np.int64) - closes))
    within = depth[1:] + closes - np.repeat(depth[words.bounds[:-1]], np.diff(words.bounds))
    return numbers(np.maximum(within, 0), 2)


def _cilin_code(tokens: Tokens) -> Column:
    """A word that Cilin lacks takes the code of its last two characters, or its last."""
    cilin = lexicons.cilin()
    rows = cilin.find(tokens.folded)
    for length in (2, 1):
        rows = np.where(rows < 0, cilin.find(tokens.folded.suffix(length)), rows)
    return cilin.values(rows)


def _cut(source: str, end: str, length: int, tokens: Tokens) -> Column:
    return getattr(tokens[source], end)(length)


_SPELLING: dict[str, Attribute] = {
    "form": lambda tokens: tokens.forms,
    "word": lambda tokens: normal(tokens.forms),
    "length": lambda tokens: numbers(tokens.forms.lengths, 6),
    "shape": lambda tokens: tokens.forms._replace(codes=shape_codes(tokens.forms.codes)).prefix(4),
    **{
        f"{end}{length}": partial(_cut, "word", end, length)
        for end in ("prefix", "suffix")
        for length in (1, 2, 3, 4)
    },
    "jieba_tag": lambda tokens: lexicons.jieba().tags.values(tokens.jieba_rows),
    "jieba_count": lambda tokens: numbers(lexicons.jieba().digits[tokens.jieba_rows]),
    "cilin": _cilin_code,
    **{
        f"cilin{level}": partial(_cut, "cilin", "prefix", length)
        for level, length in enumerate((1, 2, 4, 5), 1)
    },
}

WORD_ATTRIBUTES: dict[str, Attribute] = {
    **_SPELLING,
    "upos": lambda words: words.layer("upos"),
    "xpos": lambda words: words.layer("xpos"),
    "lemma": lambda words: words.layer("lemmas"),
    "feats": lambda words: words.layer("feats"),
    "relation": lambda words: words.layer("relations"),
    "tag": lambda words: words["upos" if "upos" in words.layers else "xpos"],
    "tag_place": _tag_place,
    "brackets": _bracket_depth,
    "clause_first_tag": lambda words: words["tag"].take(words.clauses.first),
    "clause_last_tag": lambda words: words["tag"].take(words.clauses.last),
    "clause_offset": lambda words: numbers(np.arange(words.bounds[-1]) - words.clauses.first, 4),
    "clause_rest": lambda words: numbers(words.clauses.mark - np.arange(words.bounds[-1]), 4),
    "clause_place": lambda words: words.clauses.place,
    "clause_first": lambda words: words["word"].take(words.clauses.first),
    "clause_last": lambda words: words["word"].take(words.clauses.last),
    "clause_mark": lambda words: words["word"].take(words.clauses.mark),
}

# The layers that an attribute reads: the first of them that the training data has.
ATTRIBUTE_LAYERS = {
    "upos": ("upos",),
    "xpos": ("xpos",),
    "lemma": ("lemmas",),
    "feats": ("feats",),
    "relation": ("relations",),
    "tag": ("upos", "xpos"),
    **dict.fromkeys(("tag_place", "clause_first_tag", "clause_last_tag"), ("upos", "xpos")),
}
NORMAL_ATTRIBUTES = {  # those whose values are `normal` text
    *("word", "char", "clause_first", "clause_last", "clause_mark"),
    *(name for name in _SPELLING if name.startswith(("prefix", "suffix"))),
}


def word_attributes(*hidden_layers: str) -> frozenset[str]:
    """The word attributes that read none of these layers."""
    hidden = set(hidden_layers)
    return frozenset(n for n in WORD_ATTRIBUTES if hidden.isdisjoint(ATTRIBUTE_LAYERS.get(n, ())))


class Characters(Tokens):
    """The units of raw texts."""

    def __init__(self, units: Units) -> None:
        super().__init__(
            Column(units.codes, units.starts, units.ends), units.bounds, UNIT_ATTRIBUTES
        )
        self.units = units
        self._matches: dict[Lexicon, Indices] = {}

    def matches(self, lexicon: Lexicon, longest: int = LONGEST_LISTED) -> Indices:
        """[k, i] is the entry that spells units i to i + k, or -1. None holds white space."""
        if lexicon not in self._matches:
            codes, starts, ends = self.folded
            found = np.full((longest, len(starts)), -1)
            for extra in range(min(longest, len(starts))):
                fitting = len(starts) - extra
                found[extra, :fitting] = lexicon.find(Column(codes, starts[:fitting], ends[extra:]))
            self._matches[lexicon] = found
        return self._matches[lexicon]


_LISTS = {"jieba": lambda: lexicons.jieba().tags, "cilin": lexicons.cilin}


def _longest(name: str, place: str, characters: Characters) -> Column:
    """The length of the longest listed word that begins at, ends at or runs through a unit."""
    listed = characters.matches(_LISTS[name]()) >= 0
    longest = np.zeros(listed.shape[1], np.int8)
    for extra in range(1, len(listed)):
        for shift in {"begins": [0], "ends": [extra], "inside": range(1, extra)}[place]:
            longest[shift:][listed[extra, : len(longest[shift:])]] = extra + 1
    return numbers(longest.astype(np.int64))


def _jieba_span(field: str, length: int, characters: Characters) -> Column:
    jieba = lexicons.jieba()
    rows = characters.matches(jieba.tags)[length - 1]
    return jieba.tags.values(rows) if field == "tag" else numbers(jieba.digits[rows])


def _jieba_cut(characters: Characters) -> Column:
    jieba = lexicons.jieba()
    return _PLACES.take(lexicons.cheapest_cut(characters.matches(jieba.tags), jieba.costs))


UNIT_ATTRIBUTES: dict[str, Attribute] = {
    **_SPELLING,
    "char": lambda characters: characters["word"],
    "jieba_cut": _jieba_cut,
    **{
        f"{name}_{place}": partial(_longest, name, place)
        for name in _LISTS
        for place in ("begins", "ends", "inside")
    },
    **{
        f"jieba_{field}{length}": partial(_jieba_span, field, length)
        for field in ("tag", "count")
        for length in (2, 3, 4)
    },
}


def user_attribute(source: Mapping[str, Any] | Callable[[str], Any]) -> Attribute:
    """A mapping is tried with the word as typed, and then folded. A callable gets it as typed."""
    if callable(source):
        return lambda tokens: Column.of(
            [str(source(tokens.forms.string(row))) for row in range(tokens.bounds[-1])]
        )
    keys, values = Column.of(list(source)), Column.of(list(map(str, source.values())))
    exact, loose = Lexicon(keys, values), Lexicon(lexicons.folded(keys), values)

    def look_up(tokens: Tokens) -> Column:
        rows = exact.find(tokens.forms)
        return exact.values(np.where(rows < 0, loose.find(tokens.folded), rows))

    return look_up
