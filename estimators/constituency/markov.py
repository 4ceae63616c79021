"""A Markovised PCFG over tags, read off a treebank.

A phrase makes its children from left to right. Each depends on a `Context`, which becomes a
symbol such as `@NP^S</DM`: within an NP under an S, before its head, after a DM. Smoothing is a
unary rule from a context to a vaguer one, weighted as Witten and Bell weigh an unseen event, so
that the result is still a proper PCFG.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...data.errors import InputError
from ...data.grammars.grammar import Grammar, merge_cycles
from ...data.grammars.rules import Production, Terminal
from ...data.grammars.transforms import PARTIAL, chain_labels, head_child
from ...data.types.tree import Tree

START = PARTIAL + "ROOT"
PARENT = "^"
FIRST, BEFORE_HEAD, AFTER_HEAD = range(3)
_STAGE_MARKS = ":<>"

Counts = dict[Production, float]
WordCounts = dict[tuple[str, str, str], float]  # by tag, terminal and word


class Context(NamedTuple):
    labels: tuple[str, ...]  # the phrase's, and then its ancestors'
    before: tuple[str, ...]  # the children just before this one
    stage: int

    def __str__(self) -> str:
        place = PARENT.join(self.labels) + _STAGE_MARKS[self.stage]
        return PARTIAL + "/".join([place, *self.before])

    def vaguer(self) -> Context | None:
        """Forget the earlier siblings, then the ancestors, then the last sibling."""
        if len(self.before) > 1:
            return self._replace(before=self.before[1:])
        if len(self.labels) > 1:
            return self._replace(labels=self.labels[:-1])
        return self._replace(before=()) if self.before else None


class Child(NamedTuple):
    label: str
    is_tag: bool
    is_head: bool = False
    last: bool = False


class Markoviser(NamedTuple):
    parents: int
    siblings: int | None
    smoothing: float

    def estimate(self, trees: list[Tree], weights: Sequence[float]) -> tuple[Grammar, WordCounts]:
        rules: Counts = defaultdict(float)
        words: WordCounts = defaultdict(float)
        seen: dict[tuple[Context, Child], float] = defaultdict(float)
        for tree, weight in zip(merge_cycles(trees), weights, strict=True):
            rules[START, (self._symbol(Child(tree.label, tree.is_tag), ()),)] += weight
            for node, above in self._nodes(tree):
                if node.is_tag:
                    words[node.label, self._terminal(node.label, above), node.children[0]] += weight
                else:
                    for event in self._events(node, above):
                        seen[event] += weight
        known = {level for context, _ in seen for level in self._levels(context)}
        for (context, child), count in seen.items():
            for level in self._levels(context):
                rules[str(level), self._right_side(level, child, known)] += count
                if level.stage == FIRST:
                    rules[PARENT.join(level.labels), (str(level),)] = 1
        if self.smoothing:
            self._add_backoff(rules, known)
        return Grammar.from_counts(rules, START), dict(words)

    def _nodes(self, tree: Tree) -> Iterator[tuple[Tree, tuple[str, ...]]]:
        """Each node with the ancestors that it remembers."""
        pending: list[tuple[Tree, tuple[str, ...]]] = [(tree, ())]
        while pending:
            node, above = pending.pop()
            yield node, above
            if node.is_tag:
                continue
            if PARENT in node.label or node.label.startswith(PARTIAL):
                raise InputError(
                    f"The label {node.label} holds {PARENT} or {PARTIAL}, both reserved."
                )
            pending += [(child, (node.label, *above)[: self.parents]) for child in node.children]

    def _events(self, phrase: Tree, above: tuple[str, ...]) -> Iterator[tuple[Context, Child]]:
        context = Context((phrase.label, *above), (), FIRST)
        head = None if self.siblings is None else head_child(phrase)
        for at, node in enumerate(phrase.children):
            child = Child(node.label, node.is_tag, at == head, at == len(phrase.children) - 1)
            yield context, child
            context = self._after(context, child)

    def _after(self, context: Context, child: Child) -> Context:
        before = (*context.before, child.label if child.is_tag else f"({child.label})")
        kept = len(before) if self.siblings is None else min(self.siblings, len(before))
        stage = AFTER_HEAD if child.is_head else max(context.stage, BEFORE_HEAD)
        return Context(context.labels, before[len(before) - kept :], stage)

    def _levels(self, context: Context | None) -> Iterator[Context]:
        """The contexts in which a child is counted."""
        while context:
            yield context
            context = context.vaguer() if self.smoothing else None

    def _terminal(self, tag: str, above: tuple[str, ...]) -> str:
        return PARENT.join([tag, *above[: min(self.parents, 1)]])

    def _symbol(self, child: Child, above: tuple[str, ...]) -> str | Terminal:
        if child.is_tag:
            return Terminal(self._terminal(child.label, above))
        return PARENT.join([child.label, *above[: self.parents]])

    def _right_side(
        self, context: Context, child: Child, known: set[Context]
    ) -> tuple[str | Terminal, ...]:
        symbol = self._symbol(child, context.labels)
        if child.last:
            return (symbol,)
        following = self._levels(self._after(context, child))
        return symbol, str(next(level for level in following if level in known))

    def _add_backoff(self, rules: Counts, known: set[Context]) -> None:
        kinds = Counter(left for left, _ in rules)
        for context in known:
            if vaguer := context.vaguer():
                rules[str(context), (str(vaguer),)] = self.smoothing * kinds[str(context)]


def tags_before(grammar: Grammar, tags: Mapping[Terminal, str]) -> dict[str, str]:
    """The contexts that can only follow one tag, each with that tag."""
    before: dict[str | Terminal, set[str | None]] = defaultdict(set)
    above = defaultdict(list)
    for left, (first, *rest), _ in grammar.rules:
        if rest:
            before[rest[0]].add(tags[first] if isinstance(first, Terminal) else None)
        else:
            above[first].append(left)
    found = {}
    for symbol in reversed(grammar.symbols):
        options = before[symbol] | {found.get(parent) for parent in above[symbol]}
        if symbol.startswith(PARTIAL) and len(options) == 1 and (tag := options.pop()):
            found[symbol] = tag
    return found


def tree_labels(symbol: str) -> tuple[str, ...]:
    """What a nonterminal adds to a tree."""
    return () if symbol.startswith(PARTIAL) else tuple(chain_labels(symbol.partition(PARENT)[0]))
