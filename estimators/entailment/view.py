"""A parsed sentence as rules and guards see it."""

from functools import cached_property
from typing import NamedTuple

from ...data.schemes.nodes import Node
from ...data.schemes.operators import DUTIES
from ...data.schemes.phrases import is_actor, noun_phrase
from ...data.schemes.predicates import Predicate, predicates
from ...data.types.sentence import Sentence, Span
from . import lexicon
from .trees import letters, nodes_of

_PAUSES = frozenset(",。;:!.…—~")
_STOPS = frozenset("。!?")
_CLAUSES = ("root", "conj", "parataxis", "advcl", "ccomp", "xcomp", "csubj")
_WHEN = ("时", "时候", "后", "之后", "以后", "前", "之前", "以前", "期间")
BRACKETS = {"(": ")", "《": "》", "〈": "〉", "【": "】"}
_QUOTES = {"「": "」", "『": "』", '"': '"'}
_MARKS = _PAUSES.union(_QUOTES, _QUOTES.values())


def has_words(text: str) -> bool:
    return not _MARKS.issuperset("".join(letters(text).split()))


class Statement(NamedTuple):
    """A clause with a predicate, from the phrases that lead up to it to those that trail it."""

    start: int
    end: int
    clause: Span
    own: Predicate
    subject: Node | None  # if it is written here


class View:
    """A parsed sentence as rules and guards see it. Spans count words.

    Attributes
    ----------
    text, letters : str
        The sentence as given, and folded to one script and width.
    words : list of Node
        The tree in the `ud` scheme. A word has its folded `form`, the `start` and `end` of its
        characters, `upos`, `relation`, `head` and `children`.
    clauses : list of (int, int)
        The stretches between commas and final marks that are in no brackets.
    """

    def __init__(self, tree: Sentence, text: str | None = None) -> None:
        self.text = tree.surface if text is None else text
        self.letters = letters(self.text)
        self.words = nodes_of(tree, self.letters)
        self.index = {word: index for index, word in enumerate(self.words)}
        self._noun_phrases: dict[Node, tuple[Node, Node]] = {}
        self.is_pause = [_PAUSES.issuperset(word.form) for word in self.words]
        self.brackets = self._pairs(BRACKETS)
        self.quotations = self._pairs(_QUOTES, len(self))  # an open one runs to the end
        self._pass_outer_quotes()
        ends = self._outside(self.brackets, _PAUSES)
        bounds = zip([0 if self.is_pause[0] else -1, *ends], [*ends, len(self)], strict=True)
        spans = [(start + 1, end) for start, end in bounds if start + 1 < end]
        self.clauses = [span for span in spans if self.form(*span) not in '」』"'] or spans

    def _pass_outer_quotes(self) -> None:
        """A text that is all one speaker's is read as their own, with or without its marks."""
        is_stopped = len(self) > 2 and _STOPS.issuperset(self.words[-2].form)
        if is_stopped and self.form(len(self) - 1) in _QUOTES.values():
            self.is_pause[-1] = True
        if self.quotations == [(0, len(self))] and self.is_pause[-1]:
            self.is_pause[0], self.quotations = True, []

    def __len__(self) -> int:
        return len(self.words)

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

    def clause(self, index: int) -> Span:
        """The clause that holds a word. A comma has the next one, and a final mark the last."""
        return next((span for span in self.clauses if index < span[1]), self.clauses[-1])

    def sentence(self, index: int) -> Span:
        """The stretch between full stops that holds a word. A stop in a quotation is none."""
        start = max((stop + 1 for stop in self._stops if stop < index), default=0)
        return start, next((stop + 1 for stop in self._stops if stop >= index), len(self))

    @cached_property
    def _stops(self) -> list[int]:
        return self._outside([*self.brackets, *self.quotations], _STOPS)

    def _pairs(self, closers: dict[str, str], otherwise: int = 0) -> list[Span]:
        """The outermost stretches between such marks. An open one ends at `otherwise`."""
        forms = [word.form for word in self.words]
        spans = [(0, 0)]
        for index, form in enumerate(forms):
            if form in closers and index >= spans[-1][1]:
                is_closed = closers[form] in forms[index + 1 :]
                end = forms.index(closers[form], index + 1) + 1 if is_closed else otherwise
                spans.append((index, end))
        return [(start, end) for start, end in spans if start < end]

    def _outside(self, spans: list[Span], marks: frozenset[str]) -> list[int]:
        places = (index for index, word in enumerate(self.words) if marks.issuperset(word.form))
        return [at for at in places if not any(start < at < end for start, end in spans)]

    def at(self, word: Node) -> Span:
        return self.index[word], self.index[word] + 1

    @cached_property
    def subtrees(self) -> dict[Node, Span]:
        """The span of each word and all that depends on it, less the commas around it."""
        spans = {word: (index, index + 1) for word, index in self.index.items()}
        downwards = [word for word in self.words if word.head is None]
        for word in downwards:
            downwards += word.children
        for word in reversed(downwards):
            if word.head is not None and not self.is_pause[self.index[word]]:
                (start, end), (first, last) = spans[word.head], spans[word]
                spans[word.head] = min(start, first), max(end, last)
        return spans

    def noun_phrase(self, noun: Node) -> Span:
        """A noun with its modifiers, but no preposition or conjunct."""
        if noun not in self._noun_phrases:
            self._noun_phrases[noun] = noun_phrase(noun)
        first, last = self._noun_phrases[noun]
        start, end = self.index[first], self.index[last] + 1
        if self.form(end) in ("》", "」") and self.words[end].head is noun:
            return start - (self.form(start - 1) in ("《", "「")), end + 1
        return start, end

    def phrase(self, word: Node) -> Span:
        """A word's subtree without the preposition that opens it."""
        start, end = self.subtrees[word]
        return start + (self.words[start].relation == "case"), end

    def tops(self, span: Span) -> list[Node]:
        """The words of a span whose heads are outside it, but no marks."""
        return [
            word
            for word in self.words[slice(*span)]
            if word.relation != "punct"
            and (word.head is None or not span[0] <= self.index[word.head] < span[1])
        ]

    @cached_property
    def predicates(self) -> dict[Node, Predicate]:
        """Each predicate with its arguments, by its head word. It may have no verb: 已经十岁了."""
        verbless = (word for word in self.words if word.relation in ("conj", "parataxis"))
        found = [Predicate(word) for word in verbless if word.has("advmod", "aux", "discourse:sp")]
        return {own.head: own for own in (*found, *predicates(self.words))}

    @cached_property
    def statements(self) -> list[Statement]:
        """The clauses that are no mere phrase, each with the phrases that belong to it."""
        found: list[Statement] = []
        start = None
        for clause in self.clauses:
            if lexicon.is_filler(self.form(*clause)):
                continue
            tops = self.tops(clause)
            heads = list(filter(self._is_statement, tops))
            if heads and self.form(clause[1] - 1) not in _WHEN:
                start = clause[0] if start is None else start
                own = self.predicates[heads[-1]]
                found.append(Statement(start, clause[1], clause, own, self._subject(start, own)))
                start = None
            elif found and start is None and all(top.head and top.head < top for top in tops):
                found[-1] = found[-1]._replace(end=clause[1])
            elif start is None:
                start = clause[0]
        return found

    def _is_statement(self, top: Node) -> bool:
        """Whether a clause's head is a predicate that stands alone, as after 为了 it does not."""
        markers = top.dependents("mark", "case:loc")
        is_phrase = any(word.upos == "ADP" and word.key != "在" for word in markers)
        is_free = top.has_word(lexicon.CONNECTIVES | DUTIES) or not is_phrase
        return top in self.predicates and is_free and top.relation in _CLAUSES

    def _subject(self, start: int, own: Predicate) -> Node | None:
        """The subject before a statement's predicate, whichever verb the tree has hung it from."""
        span = start, self.index[own.head] + 1
        heads = (*self.tops(span), *own.head.dependents("advcl"))
        nouns = [noun for head in heads for noun in (head, *head.children)]
        subjects = [noun for noun in nouns if noun.relation.startswith("nsubj") and noun < own.head]
        subjects = [noun for noun in subjects if start <= self.index[noun]]
        return max((noun for noun in subjects if not self._is_in_time(noun)), default=None)

    def _is_in_time(self, noun: Node) -> bool:
        """Whether a thing is the subject of a clause of time alone: 水开了以后，…"""
        return self.form(self.clause(self.index[noun])[1] - 1) in _WHEN and not is_actor(noun)

    def opening(self, index: int) -> int:
        """Where the statement that holds a word starts."""
        starts = (each.start for each in self.statements if each.start <= index < each.end)
        return next(starts, self.clause(index)[0])

    def predicate_at(self, word: Node) -> Predicate | None:
        """The predicate of the smallest clause that holds a word."""
        heads = (head for head in (word, *word.ancestors()) if head in self.predicates)
        return next(map(self.predicates.get, heads), None)
