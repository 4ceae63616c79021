"""The one data type that every estimator reads and writes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import accumulate, pairwise
from operator import index
from typing import Any, Literal, Self, get_args, overload

from ..errors import InputError, check_integer

Span = tuple[int, int]
StringLayer = Literal["words", "lemmas", "upos", "xpos", "feats", "relations", "deps", "misc"]

TEXT_COMMENT = re.compile(r"#\s*text\s*= ?(.*)")

STRING_LAYERS = get_args(StringLayer)
WORD_LAYERS = (*STRING_LAYERS, "offsets", "heads")
TREE_LAYERS = ("heads", "relations", "deps")
TAG_LAYERS = ("upos", "xpos", "lemmas", "feats")
# What stands for "not known" in each layer that may be given for only some words.
BLANKS = {"upos": "_", "xpos": "_", "heads": None, "relations": "_"}


class TreeError(InputError):
    """Heads that form no tree. `word` is the position of the first word at fault."""

    def __init__(self, message: str, word: int = 0) -> None:
        super().__init__(message)
        self.word = word


@dataclass(frozen=True, repr=False)
class Sentence:
    """A sentence with whichever layers are known; the others are None.

    Parameters
    ----------
    text : str
        The sentence as typed.
    words, lemmas, upos, xpos, feats, relations, deps, misc : sequence of str
        One value a word, as in the columns of CoNLL-U. A tag or relation of `_` is not known.
    offsets : sequence of (int, int)
        Each word's start and end in `text`. Found from `text` and `words` when left out.
    heads : sequence of int or None
        Each word's head, counted from 1; 0 is the root. A head that is not known is None, and
        may be given as `_`.
    comments : sequence of str
        The comment lines of the file that the sentence was read from.
    extra_rows : sequence of (int, str)
        Multiword-token and empty-node rows, each with the number of words before it. Empty nodes
        are part of the graph in `deps`, and are dropped with it.
    no_space_after : bool, default=False
        Whether the next sentence follows at once, in the same line. Comparisons ignore it.

    Examples
    --------
    >>> Sentence(text="我来了", words=["我", "来", "了"], heads=[2, 0, 2]).offsets
    ((0, 1), (1, 2), (2, 3))
    """

    text: str | None = None
    words: Sequence[str] | None = None
    offsets: Sequence[Span] | None = None
    upos: Sequence[str] | None = None
    xpos: Sequence[str] | None = None
    lemmas: Sequence[str] | None = None
    feats: Sequence[str] | None = None
    heads: Sequence[int | None] | None = None
    relations: Sequence[str] | None = None
    deps: Sequence[str] | None = None
    misc: Sequence[str] | None = None
    comments: Sequence[str] | None = None
    extra_rows: Sequence[tuple[int, str]] | None = None
    no_space_after: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        layers = vars(self)
        if not isinstance(self.text, str | None):
            raise InputError(f"text must be a string; got {self.text!r}.")
        for name, values in layers.items():
            if name not in ("text", "no_space_after") and values is not None:
                layers[name] = _frozen_layer(name, values)
        for name in WORD_LAYERS:
            if layers[name] is not None and len(layers[name]) != len(self):
                raise InputError(f"{len(self)} words but {len(layers[name])} {name}.")
        if "" in (self.words or ()):
            raise InputError(f"Word {layers['words'].index('') + 1} is empty.")
        if self.heads is not None:
            check_tree(self.heads)
        if self.offsets is None and self.text is not None and self.words is not None:
            layers["offsets"] = find_offsets(self.text, self.words)

    def __len__(self) -> int:
        return len(self.words or ())

    def __repr__(self) -> str:
        shown = ("text", "words", "upos", "xpos", "heads", "relations")
        known = [f"{n}={getattr(self, n)!r}" for n in shown if getattr(self, n) is not None]
        return f"Sentence({', '.join(known)})"

    @property
    def surface(self) -> str:
        """The text or, if that is missing, the words with nothing between them."""
        return "".join(self.words or ()) if self.text is None else self.text

    def has(self, *layers: str) -> bool:
        """Tell whether some layers are known for every word.

        Parameters
        ----------
        *layers : str
            The names of the layers.

        Returns
        -------
        bool

        Examples
        --------
        >>> partial = Sentence(words=["我", "来"], upos=["PRON", "VERB"], heads=[None, 0])
        >>> partial.has("upos"), partial.has("upos", "heads")
        (True, False)
        """
        for layer in layers:
            values = getattr(self, layer)
            if values is None or (layer in BLANKS and BLANKS[layer] in values):
                return False
        return True

    @overload
    def require(self, layer: Literal["text"]) -> str: ...
    @overload
    def require(self, layer: Literal["heads"]) -> tuple[int, ...]: ...
    @overload
    def require(self, layer: Literal["offsets"]) -> tuple[Span, ...]: ...
    @overload
    def require(self, layer: StringLayer) -> tuple[str, ...]: ...
    def require(self, layer: str) -> Sequence[object]:
        """Get a layer that must be known.

        Parameters
        ----------
        layer : str
            The layer's name, such as "words" or "heads".

        Returns
        -------
        tuple or str
            The layer. If the sentence lacks it, or any of its heads, an `InputError` is raised.

        Examples
        --------
        >>> Sentence(words=["我", "来"], heads=[2, 0]).require("heads")
        (2, 0)
        """
        values = getattr(self, layer)
        if values is None:
            raise InputError(f"The sentence {self.surface!r:.40} has no {layer}.")
        if layer == "heads" and None in values:
            raise InputError(
                f"The sentence {self.surface!r:.40} has no head for word {values.index(None) + 1}, "
                "and a whole tree is needed here."
            )
        return values

    def children(self, word: int) -> list[int]:
        """Get the words that depend on a word.

        Parameters
        ----------
        word : int
            The word's position, from 0.

        Returns
        -------
        list of int
            Their positions, from left to right.

        Examples
        --------
        >>> Sentence(words=["我", "喝", "热", "茶"], heads=[2, 0, 4, 2]).children(1)
        [0, 3]
        """
        check_integer("word", word, 0, len(self) - 1)
        return [child for child, head in enumerate(self.require("heads")) if head == word + 1]

    def subtree(self, word: int) -> list[int]:
        """Get a word and all the words below it.

        Parameters
        ----------
        word : int
            The word's position, from 0.

        Returns
        -------
        list of int
            Their positions, from left to right.

        Examples
        --------
        >>> Sentence(words=["我", "喝", "热", "茶"], heads=[2, 0, 4, 2]).subtree(3)
        [2, 3]
        """
        check_integer("word", word, 0, len(self) - 1)
        children = defaultdict(list)
        for child, head in enumerate(self.require("heads")):
            children[head - 1].append(child)
        found = [int(word)]
        for position in found:
            found += children[position]
        return sorted(found)

    def span(self, word: int) -> Span:
        """Get the characters that a word's subtree covers. `offsets` has the word's own.

        Parameters
        ----------
        word : int
            The word's position, from 0.

        Returns
        -------
        start, end : int
            They slice `surface`, from the subtree's first word to its last.

        Examples
        --------
        >>> Sentence(words=["我们", "喝", "热", "茶"], heads=[2, 0, 4, 2]).span(3)
        (3, 5)
        """
        subtree = self.subtree(word)
        offsets = (
            word_spans(self.require("words")) if self.text is None else self.require("offsets")
        )
        return offsets[subtree[0]][0], offsets[subtree[-1]][1]

    def replace(self, **layers: Any) -> Self:
        """Copy the sentence with some layers changed.

        New `words` or `text` get new offsets, and new `text` a new `# text` comment.

        Parameters
        ----------
        **layers
            The new layers, by the names of the class's parameters.

        Returns
        -------
        Sentence
            The copy, which is checked as a new sentence is.

        Examples
        --------
        >>> Sentence(words=["我", "来"]).replace(heads=[2, 0])
        Sentence(words=('我', '来'), heads=(2, 0))
        """
        if "words" in layers or "text" in layers:
            layers.setdefault("offsets", None)
        if self.comments and layers.get("text", self.text) != self.text:
            kept = [line for line in self.comments if not TEXT_COMMENT.match(line)]
            new = [f"# text = {' '.join(layers['text'].split())}"] if layers["text"] else []
            layers.setdefault("comments", kept + new)
        if self.extra_rows and layers.get("deps", ()) is None:
            layers.setdefault("extra_rows", multiword_rows(self))
        return type(self)(**{f.name: getattr(self, f.name) for f in fields(self)} | layers)

    def without(self, *layers: str) -> Self:
        """Copy the sentence without some layers.

        Parameters
        ----------
        *layers : str
            The names of the layers to drop.

        Returns
        -------
        Sentence
            The copy.

        Examples
        --------
        >>> Sentence(words=["我", "来"], heads=[2, 0]).without("heads")
        Sentence(words=('我', '来'))
        """
        return self.replace(**dict.fromkeys(layers))


def unchecked(base: Sentence | None = None, /, **layers: object) -> Sentence:
    """Build a sentence from tuples known to be valid, over the layers of `base`."""
    if base is not None and base.extra_rows and layers.get("deps", ()) is None:
        layers.setdefault("extra_rows", multiword_rows(base))
    sentence = object.__new__(Sentence)
    object.__setattr__(sentence, "__dict__", layers if base is None else vars(base) | layers)
    return sentence


def multiword_rows(sentence: Sentence) -> tuple[tuple[int, str], ...] | None:
    """Its `extra_rows`, less the empty nodes."""
    rows = sentence.extra_rows or ()
    return tuple(row for row in rows if "-" in row[1].partition("\t")[0]) or None


def is_known(sentence: Sentence, layer: str) -> list[bool]:
    """For each word, whether the sentence gives its value in one of the layers of `BLANKS`."""
    values = getattr(sentence, layer)
    return [False] * len(sentence) if values is None else [v != BLANKS[layer] for v in values]


def _frozen_layer(name: str, values: Any) -> tuple[Any, ...]:
    try:
        if name == "heads":
            return tuple(None if head in (None, "_") else index(head) for head in values)
        if name in ("offsets", "extra_rows"):
            return tuple((index(first), second) for first, second in values)
        layer = tuple(values)
        if not isinstance(values, str) and all(isinstance(value, str) for value in layer):
            return tuple(map(str, layer))
    except TypeError, ValueError:
        pass
    kind = {"heads": "integers", "offsets": "pairs", "extra_rows": "pairs"}.get(name, "strings")
    raise InputError(f"{name} must be a list of {kind}; got {values!r:.80}.")


def word_spans(words: Iterable[str]) -> list[Span]:
    """Where each word stands when they are written with nothing between them."""
    return list(pairwise(accumulate(map(len, words), initial=0)))


def find_offsets(text: str, words: Sequence[str]) -> tuple[Span, ...] | None:
    """Where each word stands in the text, or None if the words do not spell it."""
    offsets = []
    end = 0
    for word in words:
        start = text.find(word, end)
        if start != end and (start < 0 or not text[end:start].isspace()):
            return None
        end = start + len(word)
        offsets.append((start, end))
    return None if text[end:].strip() else tuple(offsets)


def check_tree(heads: Sequence[int | None]) -> None:
    """Raise `TreeError` unless every word leads to the root, or to a word with no known head."""
    for word, head in enumerate(heads):
        if head is not None and not 0 <= head <= len(heads):
            cause = f"Word {word + 1} has head {head}, but the sentence has {len(heads)} words."
            raise TreeError(cause, word)
    # Walk up from each word, marking the way. A walk that meets its own mark is a cycle.
    reached_from = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        node = start
        while not reached_from[node]:
            reached_from[node] = start
            node = heads[node - 1] or 0
        if reached_from[node] == start:
            raise TreeError(f"The heads form a cycle through word {node}.", node - 1)
