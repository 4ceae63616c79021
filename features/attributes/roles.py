"""The attributes that relate each word around a frame's target to that target."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain

import numpy as np

from ...data.text.marks import CLAUSE_MARKS
from .columns import Column
from .tokens import numbers, places
from .window import LAYERS, Window
from .words import WORD_ATTRIBUTES, Words

LONGEST_PATH = 4  # arcs
LONGEST_GAP = 3  # tags

_VOICE = frozenset("把将被由让叫给使遭所")
_MARKERS = _VOICE | {"的"}
# How a gap shows a tag. Those that become empty are left out.
_COARSE: dict[str, str] = {
    **dict.fromkeys(("PROPN", "PRON", "NUM", "DET", "PART", "ADJ", "X"), "NOUN"),
    **dict.fromkeys(("ADV", "AUX", "SCONJ"), ""),
}


def _path(window: Window) -> list[str]:
    """The relations from the target to each word, such as nsubj↑↓obl."""
    return [
        "↑".join([*up, ""]) + "↓".join(["", *down])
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
        _, down, _ = window.routes[word]
        if down:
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
            found[word] = seen
            text = window.words[word]
            if text in _MARKERS and text not in seen and len(seen) < 2:
                seen += text
    return found


def _gap(window: Window) -> list[str]:
    """The tags between a word and the target, less repeats, adverbs and auxiliaries."""
    found = [""] * len(window)
    for side in window.outwards():
        seen: list[str] = []
        for word in side:
            found[word] = " ".join(seen) if len(seen) <= LONGEST_GAP else f"{seen[0]} … {seen[-1]}"
            tag = window.tags[word]
            text = window.words[word]
            shown = text if tag == "PUNCT" or text in _MARKERS else _COARSE.get(tag, tag)
            if shown and not (seen and seen[-1] == shown):
                seen.append(shown)
    return found


def _voice(window: Window) -> str:
    """The nearest 把, 被 or their like before the target, in its clause."""
    before, _ = window.outwards()
    for word in before:
        if (text := window.words[word]) in CLAUSE_MARKS:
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
        super().__init__([window.sentence for window in windows], LAYERS)
        self.attributes |= _ATTRIBUTES
        self.windows = windows
        self.lengths = np.diff(self.bounds)
        self.targets = np.array([window.target for window in windows], np.int32)
        self.parents = np.fromiter(chain.from_iterable(w.parents for w in windows), np.int32)
        self.first_rows = np.repeat(self.bounds[:-1], self.lengths)

    @cached_property
    def parent_rows(self) -> np.ndarray:
        return np.where(self.parents < 0, -1, self.parents + self.first_rows)

    @cached_property
    def branch_rows(self) -> np.ndarray:
        branches = [branch for window in self.windows for _, _, branch in window.routes]
        return self.first_rows + branches

    def child_rows(self, last: bool) -> np.ndarray:
        """Each word's first or last child. Without one, a row that reads as the empty string."""
        count = len(self.parents)
        rows = np.full(count + 1, -1 if last else count)  # the extra cell is the root's
        outermost = np.maximum if last else np.minimum
        outermost.at(rows, self.parent_rows, np.arange(count))
        return rows[:-1]


def _of_words(function: Callable[[Window], list[str]], contexts: Contexts) -> Column:
    return Column.of(list(chain.from_iterable(map(function, contexts.windows))))


def _of_target(function: Callable[[Window], str], contexts: Contexts) -> Column:
    """One value a window, for each of its words."""
    values = list(map(function, contexts.windows))
    return Column.of(values).take(np.repeat(np.arange(len(values)), contexts.lengths))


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
ROLE_ATTRIBUTES = frozenset([*WORD_ATTRIBUTES, *_ATTRIBUTES])
