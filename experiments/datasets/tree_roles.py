"""PropBank-style roles read off a gold tree in GSD's conventions, to fill out sparse labels."""

from collections.abc import Iterator

from ...data import Cilin, Frame, Role, Sentence
from ...data.text.marks import CLAUSE_MARKS
from ...data.types.frame import keep_apart
from ...features.attributes.window import Window

_NEGATIONS = frozenset(["不", "没", "没有", "别", "未", "不要"])
_GOALS = frozenset(["在", "到", "给", "成", "为", "进", "回", "往", "作", "入"])
_PLACES = frozenset("在于")
_RECIPIENTS = frozenset("给向")
_AGENTS = frozenset("被由让叫")
_LEADING = CLAUSE_MARKS | set("把将被由让叫")  # left out at the start of a role
_TRAILING = CLAUSE_MARKS | {"了"}  # and at its end
_SHARE_A_SUBJECT = ("xcomp", "advcl", "conj", "parataxis")
_CLAUSAL = ("parataxis", "discourse", "advcl")
_ACTORS = ("A", "Bi", "Di", "Dm")  # Cilin's people, animals, society and institutions
_TIMES = "Ca"  # Cilin's class of times


def roles_from_tree(sentence: Sentence, target: int) -> Frame:
    """The frame of the word at `target`, with the roles that its dependents suggest."""
    window = Window(Frame(sentence, target))
    roles = window.in_sentence(_Clause(window))
    return Frame(sentence, target, None, keep_apart(roles, target))


class _Clause:
    """Iterates over the roles of a window's target, the surest first."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.verb = window.target
        self.is_copula = window.relations[self.verb] == "cop"
        self.head = window.parents[self.verb] if self.is_copula else self.verb

    def __iter__(self) -> Iterator[Role]:
        named = dict(self._core())
        yield from (self._span(word, name) for word, name in named.items())
        for word in self.window.children[self.head]:
            if word not in named and (name := self._modifier(word)):
                yield self._span(word, name)

    def _core(self) -> Iterator[tuple[int, str]]:
        """The head word and the name of each numbered argument."""
        window = self.window
        subjects = self._find(self.head, "nsubj", "csubj")
        if self.is_copula:
            yield from ((word, "A1") for word in subjects[-1:] or self._shared_subject())
            yield self.head, "A2"
            return
        agents = [w for w in self._find(self.head, "obl", "obl:agent") if self._case(w) in _AGENTS]
        patients = self._find(self.head, "obl:patient", "nsubj:pass", "csubj:pass")
        objects = self._find(self.head, "obj") or self._find(self.head, "ccomp")
        if not objects and not patients:
            clauses = self._find(self.head, "xcomp")
            objects = [w for w in clauses if window.tags[w] == "VERB" and window.children[w]]
        is_passive = bool(agents or self._find(self.head, "aux:pass", "nsubj:pass"))
        if is_passive:
            marker = min(self._find(self.head, "aux:pass") or agents or [self.head])
            agents += [word for word in subjects if word > marker]
            patients = patients or [w for w in subjects if w < marker] or self._shared_subject()
        else:
            agents = subjects[-1:] or self._shared_subject()
            patients = patients or ([] if objects else subjects[-2:-1])
        if window.relations[self.head] == "acl:relcl":
            described = [window.parents[self.head]]  # this noun fills the clause's gap
            if is_passive or (agents and not objects):
                patients = patients or described
            else:
                agents = agents or described
        has_goal = any(window.words[w] in _GOALS for w in self._find(self.head, "mark"))
        if window.words[self.verb] in ("是", "就是", "不是", "都是", "成为"):
            patients = agents
            agents = []
            has_goal = True
        elif not (patients or objects or is_passive) and agents and not self._acts(agents[0]):
            patients = agents
            agents = []
        yield from ((word, "A0") for word in agents[:1])
        yield from ((word, "A1") for word in patients[:1])
        yield from ((word, "A2") for word in self._find(self.head, "iobj"))
        if objects:
            has_goal &= not self._find(self.head, "iobj")
            is_goal = patients or (has_goal and window.words[self.verb + 1] in "在给是")
            yield objects[-1], "A2" if is_goal else "A1"

    def _modifier(self, word: int) -> str | None:
        relation = self.window.relations[word]
        text = self.window.words[word]
        if text in _NEGATIONS and word < self.verb:
            return "AM-NEG"
        if relation == "aux" and word < self.verb:
            return "AM-MOD"
        if relation == "nmod:tmod":
            return "AM-TMP"
        if relation == "obl" and self._case(word) in _PLACES:
            is_time = self._is_a(word, _TIMES) or text in "年月日"
            return "AM-TMP" if is_time else "AM-LOC"
        return "A2" if relation == "obl" and self._case(word) in _RECIPIENTS else None

    def _shared_subject(self) -> list[int]:
        word = self.head
        while self.window.relations[word] in _SHARE_A_SUBJECT and self.window.parents[word] >= 0:
            word = self.window.parents[word]
            if subjects := self._find(word, "nsubj:pass") or self._find(word, "nsubj"):
                return subjects[-1:] if subjects[-1] < self.verb else []
        return []

    def _span(self, word: int, name: str) -> Role:
        """The word's subtree on its side of the verb, less punctuation and 把 or 被."""
        window = self.window
        firsts, lasts = window.extents
        start = firsts[word]
        end = lasts[word] + 1
        if start <= self.verb < end:
            if word < self.verb:
                end = self.verb
            elif word > self.verb and not self.is_copula:  # the noun after a relative clause
                start = lasts[self.verb] + 1
            else:
                start = self.verb + 1
            for child in reversed(window.children[word]):
                if child > word and window.relations[child].startswith(_CLAUSAL):
                    end = min(end, firsts[child])
        while end - 1 > word and window.words[end - 1] in _TRAILING:
            end -= 1
        while start < word and window.words[start] in _LEADING:
            start += 1
        return Role(min(start, word), max(end, word + 1), name)

    def _find(self, word: int, *relations: str) -> list[int]:
        return [w for w in self.window.children[word] if self.window.relations[w] in relations]

    def _case(self, word: int) -> str:
        return next((self.window.words[w] for w in self._find(word, "case") if w < word), "")

    def _acts(self, word: int) -> bool:
        text = self.window.words[word]
        is_named = self.window.tags[word] in ("PRON", "PROPN") and text not in "这那"
        return is_named or text == "们" or self._is_a(word, *_ACTORS)

    def _is_a(self, word: int, *classes: str) -> bool:
        return any(code.startswith(classes) for code in Cilin().codes(self.window.words[word]))
