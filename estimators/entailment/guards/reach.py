"""Where a cue stands, and how far it reaches.

Cues are found in the characters and their reach is measured in clauses, so that neither depends
on the tree.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from ....data.types.sentence import Span
from ..edit import Edit
from ..view import View, Word

_CONTRASTS = ("但", "但是", "可是", "不过", "结果")


@lru_cache(maxsize=64)
def cues_in(view: View, pattern: re.Pattern[str]) -> list[tuple[int, str]]:
    """The place and text of each match. One character inside a noun (社会, 别墅) is no match."""
    found, starts = [], [word.start for word in view.words]
    for match in pattern.finditer(view.letters):
        word = view.words[index := max(bisect_right(starts, match.start()) - 1, 0)]
        if len(match[0]) > 1 or len(word.form) == 1 or _keeps_force(word, match.start()):
            found.append((index, view.text[slice(*match.span())]))
    return found


def _keeps_force(word: Word, place: int) -> bool:
    """Whether a character of a longer word is still a cue: in 不好 and 从未, not in 勇敢."""
    return place == word.start if word.kind == "a" else word.kind not in "nt"


@lru_cache(maxsize=64)
def _stops(view: View) -> list[int]:
    ends = (index + 1 for index, word in enumerate(view.words) if word.form[0] in "。!?")
    return [0, *ends, len(view)]


def sentence(view: View, index: int) -> Span:
    stops = _stops(view)
    after = bisect_right(stops, index)
    return stops[after - 1], stops[after]


def framed_clause(view: View, index: int) -> Span:
    """A word's clause, with the times, places and topics that are set before it."""
    start, end = view.clause(index)
    while view.kind(start - 2) != "," and view.is_frame(before := view.clause(start - 2)):
        start = before[0]
    return start, end


def onward(view: View, index: int) -> Span:
    """From a word to the end of its sentence, or to a clause that 但是 or 结果 sets apart."""
    end = sentence(view, index)[1]
    for match in view.find(",(?=k)", (index, end)):
        if view.form(match.end()) in _CONTRASTS:
            return index, match.start()
    return index, end - (view.kind(end - 1) == ",")


def touches(edit: Edit, scope: Span) -> bool:
    return edit.span[0] < scope[1] and scope[0] < edit.span[1]


def in_dropped_attribute(view: View, edit: Edit, cue: int) -> bool:
    """Whether a cue goes with the attribute that confines it. In 可能戴帽子的人来了 none does."""
    start, end = edit.span
    is_confined = cue > start or view.kind(start - 1) in "q的了"
    is_marked = edit.what == "attribute" and view.kind(end - 1) == "的"
    return is_marked and start <= cue < end and is_confined


def attribute_rest(view: View, index: int) -> Span | None:
    """From a cue to the 的 that closes it in, as in 一个没穿衬衫的男孩."""
    for match in view.find("[em]q[vd][^的]*的(?=[an])", view.clause(index)):
        phrase = view.noun_phrase(match.start())
        if match.start() < index < match.end() and phrase and phrase[1] > match.end():
            return index, match.end()
    return None


def in_clause(view: View, edit: Edit, pattern: re.Pattern[str]) -> Iterator[str]:
    """The cues whose clause an edit changes, unless it drops them with all that they govern."""
    start, end = edit.span
    for index, word in cues_in(view, pattern):
        scope = attribute_rest(view, index) or framed_clause(view, index)
        is_named_first = edit.alone and index > start and view.kind(index - 1) != "的"
        is_gone = edit.what in ("clause", "predicate") and start <= index and end >= scope[1]
        if index == start and view.kind(index - 1) == "v":  # 走[不动] is one predicate
            is_gone = False
        if is_named_first or is_gone or in_dropped_attribute(view, edit, index):
            continue
        if touches(edit, scope):
            yield word


def in_sentence(view: View, edit: Edit, pattern: re.Pattern[str]) -> Iterator[str]:
    """The cues whose sentence an edit changes."""
    return (word for index, word in cues_in(view, pattern) if touches(edit, sentence(view, index)))


def before_passive(view: View, edit: Edit, pattern: re.Pattern[str]) -> Iterator[str]:
    """The cues that an active sentence would give to another subject: 他想被表扬."""
    for index, word in cues_in(view, pattern):
        is_verbal = view.kind(index) not in "nr被"
        if is_verbal and edit.span[0] <= index and view.has("被", (index, edit.span[1])):
            yield word
