"""A parsed sentence as the rules see it: words with kinds and roles, clauses and phrases."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ...data.types.sentence import Span
from . import lexicon

_LONGEST_PHRASE = 60  # words
_NOUN_PHRASE = re.compile(
    r"(?:[emqanr的们和]|[lt](?=的)|d(?=d?a)|v[了着过]?的|(?<![nr们l])[vp在被把有d][^,的]{0,24}的)*+"
)
_HEADLESS = re.compile(r"emq(?=[v在][^的]*$)")  # 另一个站着
_BEFORE_SUBJECT = re.compile(r"(?:[kt]+(?!的)|d(?=[nrem])|[在p][^,l]*l(?!的))*+")


@dataclass(frozen=True)
class Word:
    """A word, its characters' span, and its place in the tree. `head` is -1 for the root."""

    form: str
    start: int
    end: int
    kind: str
    head: int
    role: str
    is_name: bool = False


class View:
    """A parsed sentence as the rules see it. Spans count words unless they say otherwise.

    Attributes
    ----------
    text, letters : str
        The sentence as given, and folded to one script and width.
    words : list of Word
        A word's `role` is subject, object, modifier, adverbial, conjunct, complement, root or
        marker. A preposition is a marker of its noun.
    shape : str
        Each word's `kind`, for regular expressions: n noun, r pronoun, t time, l localiser, v verb,
        a adjective, d adverb or auxiliary, p preposition, k connective, e determiner, m numeral,
        q classifier, x other, "," for a mark that ends a clause, 和 for a conjunction of nouns,
        and 的 地 得 了 着 过 们 在 是 有 把 被 for themselves.
    """

    def __init__(self, text: str, words: list[Word]) -> None:
        self.text, self.letters, self.words = text, lexicon.letters(text), words
        self.shape = "".join(word.kind for word in words)

    def __len__(self) -> int:
        return len(self.words)

    def retagged(self, kinds: Mapping[int, str]) -> "View":
        """The same sentence, with other kinds for some words."""
        words = [replace(word, kind=kinds.get(i, word.kind)) for i, word in enumerate(self.words)]
        return View(self.text, words)

    def characters(self, span: Span) -> Span:
        return self.words[span[0]].start, self.words[span[1] - 1].end

    def quote(self, span: Span) -> str:
        """The words as they were typed."""
        return self.text[slice(*self.characters(span))]

    def form(self, start: int, end: int | None = None) -> str:
        """The folded text of a word or a span. It is empty outside the sentence."""
        if end is None:
            return self.words[start].form if 0 <= start < len(self.words) else ""
        return "".join(word.form for word in self.words[max(start, 0) : max(end, 0)])

    def kind(self, index: int) -> str:
        """A word's kind. Outside the sentence it is a clause's end."""
        return self.shape[index] if 0 <= index < len(self.shape) else ","

    def find(self, pattern: str, span: Span | None = None) -> list[re.Match[str]]:
        """The matches of a regular expression in `shape`."""
        return list(re.compile(pattern).finditer(self.shape, *span or ()))

    def has(self, kinds: str, span: Span) -> bool:
        return not set(kinds).isdisjoint(self.shape[max(span[0], 0) : span[1]])

    @cached_property
    def clauses(self) -> list[Span]:
        """The stretches between commas and final marks."""
        return [match.span() for match in self.find("[^,]+")]

    def clause(self, index: int) -> Span:
        """The clause that holds a word."""
        end = self.shape.find(",", index)
        return self.shape.rfind(",", 0, index) + 1, len(self) if end < 0 else end

    def rest(self, index: int) -> Span:
        """From a word to the end of its clause, or the next clause if the word is a comma."""
        index += self.kind(index) == "," and index < len(self) - 1
        return index, max(self.clause(index)[1], index)

    @cached_property
    def subtrees(self) -> list[Span]:
        """The span of each word and all that depends on it, less marks."""
        spans = [(index, index + 1) for index in range(len(self))]
        for index, word in enumerate(self.words):
            head = -1 if word.kind == "," else word.head
            while head >= 0 and not spans[head][0] <= index < spans[head][1]:
                spans[head] = min(spans[head][0], index), max(spans[head][1], index + 1)
                head = self.words[head].head
        return spans

    def noun_phrase(self, start: int) -> Span | None:
        """The longest noun phrase that the kinds of the words allow from `start`."""
        match = _NOUN_PHRASE.match(self.shape, start, start + _LONGEST_PHRASE)
        end = max(self.shape.rfind(kind, start, match.end() if match else 0) for kind in "nr们")
        return (start, end + 1) if end >= 0 else None

    def attributes(self) -> set[Span]:
        """The spans that the tree makes modifiers of a noun."""
        return {self.subtrees[i] for i, word in enumerate(self.words) if word.role == "modifier"}

    def subject(self, clause: Span) -> Span | None:
        """A clause's own subject, if either the order of its words or the tree shows one."""
        lead = _BEFORE_SUBJECT.match(self.shape, clause[0])
        phrase = self.noun_phrase(lead.end() if lead else clause[0])
        if phrase and phrase[1] < clause[1]:
            return phrase
        if headless := _HEADLESS.match(self.shape, *clause):
            return headless.span()
        for index in range(*clause):
            word = self.words[index]
            if word.role == "subject" and word.kind in "nr们" and index + 1 < clause[1]:
                return max(self.subtrees[index][0], clause[0]), index + 1
        return None

    def is_frame(self, clause: Span) -> bool:
        """Whether a clause only sets the scene: 放学后, 在公园里, 据报道."""
        opens, closes = self.kind(clause[0]), self.kind(clause[1] - 1)
        if opens in "在p":
            return closes in "lt" or self.subject(clause) is None and opens == "p"
        timed = closes == "l" and re.search("[时后前间候]$", self.form(clause[1] - 1))
        return bool(timed) or not self.has("va是有在", clause)

    def is_person(self, index: int) -> bool:
        word = self.words[index]
        return word.kind in "r们" or word.is_name or lexicon.is_person(word.form)
