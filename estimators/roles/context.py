"""The words around a target, and the attributes that relate each of them to it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain, pairwise

import numpy as np

from ...data.text.folding import fold
from ...data.types.frame import Frame, Role
from ...data.types.sentence import Sentence, unchecked
from ...features.attributes.columns import Column
from ...features.attributes.tokens import numbers, places
from ...features.attributes.words import WORD_ATTRIBUTES, Words

REACH = 100  # words on each side of a target that its roles may use
LONGEST_PATH = 4  # arcs
LONGEST_GAP = 3  # tags

_TAGS = ("upos", "xpos", "lemmas", "feats", "relations", "misc")
_VOICE = frozenset("把将被由让叫给使遭所")
_CLAUSE_MARKS = frozenset(",;:。!?")
_COARSE: dict[str, str] = {
    **dict.fromkeys(("PROPN", "PRON", "NUM", "DET", "PART", "ADJ", "X"), "NOUN"),
    **dict.fromkeys(("ADV", "AUX", "SCONJ"), ""),
}


class Window:
    """The words within `REACH` of a frame's target. Positions count from 0; the root is -1."""

    def __init__(self, frame: Frame) -> None:
        sentence = frame.sentence
        self.offset, end = max(frame.target - REACH, 0), frame.target + REACH + 1
        self.target, self.name = frame.target - self.offset, frame.name
        heads = (sentence.heads or ())[self.offset : end]
        self.parents = [h - 1 - self.offset if self.offset < h <= end else -1 for h in heads]
        layers = {name: getattr(sentence, name) for name in ("words", *_TAGS)}
        self.sentence: Sentence = unchecked(
            **{name: layer and layer[self.offset : end] for name, layer in layers.items()}
        )
        self.relations, self.tags = self.sentence.relations or (), self.sentence.upos or ()
        self.roles = [
            Role(role.start - self.offset, role.end - self.offset, role.name)
            for role in frame.roles or ()
            if self.offset <= role.start and role.end <= end
        ]

    def __len__(self) -> int:
        return len(self.parents)

    @cached_property
    def words(self) -> list[str]:
        words = self.sentence.words or ()
        text, ends = fold("".join(words)), np.cumsum([0, *map(len, words)]).tolist()
        return [text[start:end] for start, end in pairwise(ends)]

    @cached_property
    def children(self) -> list[list[int]]:
        """Each word's dependents, and then the root's."""
        children: list[list[int]] = [[] for _ in range(len(self) + 1)]
        for word, parent in enumerate(self.parents):
            children[parent].append(word)
        return children

    @cached_property
    def downwards(self) -> list[int]:
        """The words, each after its parent."""
        order = list(self.children[-1])
        for word in order:
            order += self.children[word]
        return order

    @cached_property
    def routes(self) -> list[tuple[tuple[str, ...], tuple[str, ...], int]]:
        """For each word: the relations up from the target and down to it, and its branch.

        A branch is a subtree that hangs from the target or an ancestor; each ancestor is one too.
        """
        routes: dict[int, tuple[tuple[str, ...], tuple[str, ...], int]] = {}
        word, up = self.target, ()
        while word >= 0:
            routes[word] = up, (), word
            word, up = self.parents[word], (*up, self.relations[word])
        routes[-1] = up, (), -1
        for word in self.downwards:
            if word not in routes:
                up, down, branch = routes[self.parents[word]]
                routes[word] = up, (*down, self.relations[word]), branch if down else word
        return [routes[word] for word in range(len(self))]

    @cached_property
    def extents(self) -> tuple[list[int], list[int]]:
        """The first and the last word of each word's subtree, less punctuation at its edges."""
        firsts, lasts = list(range(len(self))), list(range(len(self)))
        for word in reversed(self.downwards):
            if (parent := self.parents[word]) >= 0 and self.words[word] not in _CLAUSE_MARKS:
                firsts[parent] = min(firsts[parent], firsts[word])
                lasts[parent] = max(lasts[parent], lasts[word])
        return firsts, lasts

    def outwards(self) -> tuple[range, range]:
        return range(self.target - 1, -1, -1), range(self.target + 1, len(self))


def _path(window: Window) -> list[str]:
    return [
        f"{'↑'.join([*up, ''])}{'↓'.join(['', *down])}"
        if len(up) + len(down) <= LONGEST_PATH
        else f"far↓{window.relations[word]}"
        for word, (up, down, _) in enumerate(window.routes)
    ]


def _steps(window: Window) -> list[str]:
    return [f"{min(len(up), 3)}↑{min(len(down), 3)}↓" for up, down, _ in window.routes]


def _subtree_edge(side: int, window: Window) -> list[str]:
    """The relation of the largest subtree that starts (or ends) at a word and lacks the target."""
    found = [""] * len(window)
    for word in reversed(window.downwards):
        if window.routes[word][1]:
            found[window.extents[side][word]] = window.relations[word]
    return found


def _marker(window: Window) -> list[str]:
    """The word's first dependent that is an adposition, such as 把."""
    found = [""] * len(window)
    for word in reversed(range(len(window))):
        if window.tags[word] == "ADP" and window.parents[word] >= 0:
            found[window.parents[word]] = window.words[word]
    return found


def _crossed(window: Window) -> list[str]:
    """Which of 把, 被 and their like, or 的, stand between a word and the target."""
    found = [""] * len(window)
    for side in window.outwards():
        seen = ""
        for word in side:
            found[word], text = seen, window.words[word]
            if (text in _VOICE or text == "的") and text not in seen and len(seen) < 2:
                seen += text
    return found


def _gap(window: Window) -> list[str]:
    """The tags between a word and the target, less repeats, adverbs and auxiliaries."""
    found = [""] * len(window)
    for side in window.outwards():
        seen: list[str] = []
        for word in side:
            found[word] = " ".join(seen) if len(seen) <= LONGEST_GAP else f"{seen[0]} … {seen[-1]}"
            tag, text = window.tags[word], window.words[word]
            tag = (
                text if tag == "PUNCT" or text in _VOICE or text == "的" else _COARSE.get(tag, tag)
            )
            if tag and [tag] != seen[-1:]:
                seen.append(tag)
    return found


def _voice(window: Window) -> str:
    """The nearest 把, 被 or their like before the target, in its clause."""
    for word in window.outwards()[0]:
        if (text := window.words[word]) in _CLAUSE_MARKS:
            break
        if text in _VOICE:
            return text
    return ""


def _dependents(window: Window) -> str:
    """The relations of the target's dependents that are nouns or verbs."""
    content = ("NOUN", "PROPN", "PRON", "PART", "NUM", "VERB")
    children = (c for c in window.children[window.target] if window.tags[c] in content)
    return " ".join(dict.fromkeys(window.relations[child] for child in children))


class Contexts(Words):
    """The words of several windows, as templates see them."""

    def __init__(self, windows: Sequence[Window]) -> None:
        super().__init__([window.sentence for window in windows], _TAGS)
        self.attributes |= _ATTRIBUTES
        self.windows, self.lengths = windows, np.diff(self.bounds)
        self.targets = np.array([window.target for window in windows], np.int32)
        self.parents = np.fromiter(chain.from_iterable(w.parents for w in windows), np.int32)
        self.first_rows = np.repeat(self.bounds[:-1], self.lengths)

    @cached_property
    def parent_rows(self) -> np.ndarray:
        return np.where(self.parents < 0, -1, self.parents + self.first_rows)

    @cached_property
    def branch_rows(self) -> np.ndarray:
        return self.first_rows + [route[2] for window in self.windows for route in window.routes]

    def child_rows(self, last: bool) -> np.ndarray:
        rows = np.full(len(self.parents) + 1, -1 if last else len(self.parents))
        (np.maximum if last else np.minimum).at(rows, self.parent_rows, np.arange(len(rows) - 1))
        return rows[:-1]

    def of_targets(self, values: Sequence[str]) -> Column:
        """One value a window, for each of its words."""
        return Column.of(values).take(np.repeat(np.arange(len(values)), self.lengths))


def _of_words(function: Callable[[Window], list[str]], contexts: Contexts) -> Column:
    return Column.of(list(chain.from_iterable(map(function, contexts.windows))))


def _of_target(function: Callable[[Window], str], contexts: Contexts) -> Column:
    return contexts.of_targets(list(map(function, contexts.windows)))


def _of_child(attribute: str, last: bool, contexts: Contexts) -> Column:
    return contexts[attribute].take(contexts.child_rows(last))


def _branch_place(contexts: Contexts) -> Column:
    changes = np.diff(contexts.branch_rows, prepend=-1, append=-1) != 0
    return places(changes[:-1], changes[1:])


def _clauses_away(contexts: Contexts) -> Column:
    clause = contexts.clauses.number
    own = np.repeat(clause[contexts.bounds[:-1] + contexts.targets], contexts.lengths)
    return numbers(np.abs(clause - own), 3)


_ATTRIBUTES: dict[str, Callable[[Contexts], Column]] = {
    "parent": lambda contexts: contexts["word"].take(contexts.parent_rows),
    "parent_tag": lambda contexts: contexts["tag"].take(contexts.parent_rows),
    "first_child": partial(_of_child, "word", False),
    "last_child": partial(_of_child, "word", True),
    "first_child_relation": partial(_of_child, "relation", False),
    "last_child_relation": partial(_of_child, "relation", True),
    "path": partial(_of_words, _path),
    "steps": partial(_of_words, _steps),
    "branch_path": lambda contexts: contexts["path"].take(contexts.branch_rows),
    "branch_place": _branch_place,
    "opens": partial(_of_words, partial(_subtree_edge, 0)),
    "closes": partial(_of_words, partial(_subtree_edge, 1)),
    "marker": partial(_of_words, _marker),
    "crossed": partial(_of_words, _crossed),
    "gap": partial(_of_words, _gap),
    "clauses_away": _clauses_away,
    "frame": partial(_of_target, lambda window: window.name or ""),
    "voice": partial(_of_target, _voice),
    "dependents": partial(_of_target, _dependents),
}
ATTRIBUTES = frozenset([*WORD_ATTRIBUTES, *_ATTRIBUTES])
