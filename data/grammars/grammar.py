"""`Grammar`: a context-free grammar, with or without probabilities."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..files import StrPath, iter_lines, line_error, source_name, write_whole
from ..types.samples import as_list
from ..types.tree import Tree
from .rules import Production, Rule, RuleError, Terminal, parse_lines, spell
from .transforms import CHAIN, chain_labels, collapse_unary

TOLERANCE = 0.005  # how far from 1 a symbol's probabilities may sum, for rounding
ROOT = "ROOT"  # the start symbol above trees whose roots differ


class Grammar:
    """An immutable CFG or PCFG. A rule may have any length but 0, and mix words with symbols.

    Parameters
    ----------
    rules : iterable of Rule
        All with a probability, or none. Their order never affects a result.
    start : str
        The nonterminal at the root of every derivation.

    Attributes
    ----------
    rules : tuple of Rule
        Sorted.
    symbols : tuple of str
        The nonterminals, each after those that it rewrites to by a unary rule.

    Examples
    --------
    >>> grammar = Grammar.parse("S -> S S [0.2] | '好' [0.8]", start="S")
    >>> round(grammar.probability(Tree.parse("(S (S 好) (S 好))")), 3)
    0.128
    """

    def __init__(self, rules: Iterable[Rule], start: str) -> None:
        given = [Rule(left, tuple(right), *rest) for left, right, *rest in rules]
        _check_symbols(given, start)
        _check_probabilities(given)
        self.rules = tuple(sorted(given, key=lambda rule: (rule.left, repr(rule.right))))
        self.start = start
        self.symbols = _unary_order(self.rules)
        self.compiled: dict[Any, Any] = {}  # what parsers have made of this grammar

    @staticmethod
    def parse(text: str, *, start: str | None = None) -> Grammar:
        """Read rules from a string, as `read_grammar` does from a file.

        Parameters
        ----------
        text : str
            The rules.
        start : str, optional
            The start symbol. By default that of the `%start` line; it is never guessed.

        Returns
        -------
        Grammar

        Examples
        --------
        >>> Grammar.parse("S -> '好' | '行'", start="S")
        Grammar(2 rules, start='S')
        """
        return _from_lines(enumerate(text.split("\n"), 1), start, "The grammar")

    @staticmethod
    def from_counts(counts: Mapping[Production, float], start: str) -> Grammar:
        """Estimate the maximum-likelihood PCFG: P(A → α) = count(A → α) / count(A).

        Parameters
        ----------
        counts : mapping
            The count of each (left, right), which are as in `Rule`.
        start : str
            The start symbol.

        Returns
        -------
        Grammar

        Examples
        --------
        >>> counts = {("S", (Terminal("好"),)): 3, ("S", (Terminal("行"),)): 1}
        >>> print(Grammar.from_counts(counts, "S").rules[0])
        S -> '好' [0.75]
        """
        totals: dict[str, float] = defaultdict(float)
        for (left, _), count in counts.items():
            totals[left] += count
        return Grammar((Rule(*rule, n / totals[rule[0]]) for rule, n in counts.items()), start)

    @staticmethod
    def from_trees(trees: Iterable[Tree]) -> Grammar:
        """Estimate a treebank's PCFG by relative frequency.

        It starts at the label of the roots or, if they differ, at `ROOT` above them. Unary links
        that would form a cycle are merged into symbols such as `NP&NP`: see `expand_unary`.

        Parameters
        ----------
        trees : iterable of Tree
            At least one tree.

        Returns
        -------
        Grammar

        Examples
        --------
        >>> Grammar.from_trees([Tree.parse("(VP (V 跳) (N 芭蕾))")])
        Grammar(3 rules, start='VP')
        """
        trees = as_list(trees, "trees")
        if not trees or not all(isinstance(tree, Tree) for tree in trees):
            raise InputError("A grammar is estimated from a list of Trees, with at least one.")
        trees = merge_cycles(trees, tags=True)
        roots = {tree.label for tree in trees}
        start = roots.pop() if len(roots) == 1 else ROOT
        counts = Counter(rule for tree in trees for rule in _productions(_rooted(tree, start)))
        return Grammar.from_counts(counts, start)

    @property
    def weighted(self) -> bool:
        """Whether the rules have probabilities."""
        return self.rules[0].probability is not None

    def log_probability(self, tree: Tree) -> float:
        """Compute the natural log of the product of a tree's rules.

        Parameters
        ----------
        tree : Tree
            Under a `ROOT` start symbol, the rule from it to the tree's root counts too.

        Returns
        -------
        float
            -inf if a rule is not in the grammar.

        Examples
        --------
        >>> grammar = Grammar.parse("S -> '好' [0.8] | '行' [0.2]", start="S")
        >>> round(grammar.log_probability(Tree.parse("(S 好)")), 3)
        -0.223
        """
        self.require_probabilities()
        if self._merged and not any(CHAIN in node.label for node in tree.subtrees()):
            tree = collapse_unary(tree, lambda *link: link in self._merged, tags=True)
        rules = _productions(_rooted(tree, ROOT) if self.start == ROOT else tree)
        return math.fsum(self._logs.get(rule, -math.inf) for rule in rules)

    def probability(self, tree: Tree) -> float:
        """Compute the product of the probabilities of a tree's rules.

        Parameters
        ----------
        tree : Tree
            Under a `ROOT` start symbol, the rule from it to the tree's root counts too.

        Returns
        -------
        float
            0 if a rule is not in the grammar.

        Examples
        --------
        >>> grammar = Grammar.parse("S -> '好' [0.8] | '行' [0.2]", start="S")
        >>> round(grammar.probability(Tree.parse("(S 好)")), 3)
        0.8
        """
        return math.exp(self.log_probability(tree))

    def require_probabilities(self) -> None:
        """Raise `InputError` unless the rules have probabilities.

        Examples
        --------
        >>> grammar = Grammar.parse("S -> '好' [0.8] | '行' [0.2]", start="S")
        >>> grammar.require_probabilities()
        """
        if not self.weighted:
            raise InputError("This grammar has no probabilities. End each rule with one, as [0.5].")

    def write(self, path: StrPath) -> None:
        """Write the text that `read_grammar` reads.

        Parameters
        ----------
        path : str or Path
            The file, which is replaced whole or not at all.

        Examples
        --------
        >>> grammar = Grammar.parse("S -> '好' [0.8] | '行' [0.2]", start="S")
        >>> grammar.write("mine.pcfg")
        >>> read_grammar("mine.pcfg") == grammar
        True
        """
        with write_whole(path) as file:
            file.write(f"{self}\n")

    @cached_property
    def _logs(self) -> dict[Production, float]:
        return {(left, right): math.log(p) for left, right, p in self.rules if p}

    @cached_property
    def _merged(self) -> set[tuple[str, str]]:
        return {link for symbol in self.symbols for link in pairwise(chain_labels(symbol))}

    def __str__(self) -> str:
        return "\n".join([f"%start {spell(self.start)}", *map(str, self.rules)])

    def __repr__(self) -> str:
        return f"Grammar({len(self.rules):,} rules, start={self.start!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grammar) and (self.start, self.rules) == (other.start, other.rules)

    def __hash__(self) -> int:
        return hash((self.start, self.rules))

    def __reduce__(self) -> tuple[type, tuple[tuple[Rule, ...], str]]:
        return Grammar, (self.rules, self.start)


def read_grammar(path: StrPath, *, start: str | None = None, encoding: str = "utf-8") -> Grammar:
    """Read rules such as `VP -> V NP [0.7] | '走' [0.3]`. Words are quoted, and symbols bare.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    start : str, optional
        The start symbol. By default that of the `%start` line; it is never guessed.
    encoding : str, default="utf-8"
        The file's encoding.

    Returns
    -------
    Grammar

    Examples
    --------
    >>> read_grammar("grammar.pcfg").start
    'S'
    """
    return _from_lines(iter_lines(path, encoding), start, source_name(path))


def _from_lines(lines: Iterable[tuple[int, str]], start: str | None, source: str) -> Grammar:
    numbered, declared = parse_lines(lines, source)
    if not numbered:
        raise InputError(f"{source} has no rules.")
    if not (start := start or declared):
        example = numbered[0][1].left
        raise InputError(
            f"{source} names no start symbol. Add a line such as '%start {example}', or pass "
            f"start={example!r}."
        )
    try:
        return Grammar((rule for _, rule in numbered), start)
    except RuleError as error:
        line = max(number for number, rule in numbered if rule[:2] == error.rule[:2])
        raise line_error(source, line, error) from None


def _check_symbols(rules: list[Rule], start: str) -> None:
    defined = {rule.left for rule in rules}
    seen = set()
    if start not in defined:
        raise InputError(f"The start symbol {start} has no rule.")
    for rule in rules:
        if not rule.right:
            raise RuleError(rule, "its right side is empty, which CYK does not allow.")
        if rule[:2] in seen:
            raise RuleError(rule, "it is given twice.")
        seen.add(rule[:2])
        for symbol in rule.right:
            if not isinstance(symbol, Terminal) and symbol not in defined:
                cause = f"{symbol} is undefined. Give it a rule or, if it is a word, quote it."
                raise RuleError(rule, cause)


def _check_probabilities(rules: list[Rule]) -> None:
    if all(rule.probability is None for rule in rules):
        return
    totals: dict[str, float] = defaultdict(float)
    for rule in rules:
        if rule.probability is None:
            raise RuleError(rule, "it has no probability, though other rules have one.")
        if not 0 <= rule.probability <= 1:
            raise RuleError(rule, "a probability must be from 0 to 1.")
        totals[rule.left] += rule.probability
    for rule in rules:
        if abs((total := totals[rule.left]) - 1) > TOLERANCE:
            raise RuleError(rule, f"the probabilities of {rule.left} sum to {total:g}, not to 1.")


def _unary_order(rules: tuple[Rule, ...]) -> tuple[str, ...]:
    below: dict[str, list[Any]] = {rule.left: [] for rule in rules}
    for rule in rules:
        if len(rule.right) == 1 and not isinstance(rule.right[0], Terminal):
            below[rule.left].append(rule.right[0])
    try:
        return tuple(TopologicalSorter(below).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        rule = next(rule for rule in rules if rule[:2] == (cycle[0], (cycle[1],)))
        cause = f"it is in the unary cycle {' -> '.join(cycle):.200}, so parses would never end."
        raise RuleError(rule, cause) from None


def _productions(tree: Tree) -> Iterator[Production]:
    for node in tree.subtrees():
        yield (
            node.label,
            tuple(c.label if isinstance(c, Tree) else Terminal(c) for c in node.children),
        )


def _rooted(tree: Tree, start: str) -> Tree:
    return tree if tree.label == start else Tree(start, [tree])


def merge_cycles(trees: list[Tree], *, tags: bool = False) -> list[Tree]:
    """The trees with just those unary links collapsed that would give their grammar a cycle."""
    cyclic = _cyclic_links(trees, tags)
    if not cyclic:
        return trees
    return [collapse_unary(tree, lambda *link: link in cyclic, tags=tags) for tree in trees]


def _cyclic_links(trees: list[Tree], tags: bool) -> set[tuple[str, str]]:
    """The unary links (parent, child) from whose child unary links lead back to the parent."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    unary = (n for tree in trees for n in tree.subtrees() if len(n.children) == 1 and not n.is_tag)
    links = {(n.label, n.children[0].label) for n in unary if tags or not n.children[0].is_tag}
    if not links:
        return set()
    number = {label: at for at, label in enumerate({label for link in links for label in link})}
    ends = tuple([number[link[end]] for link in links] for end in (0, 1))
    graph = coo_array(([1] * len(links), ends), shape=(len(number), len(number)))
    component = connected_components(graph, connection="strong")[1]
    return {(a, b) for a, b in links if component[number[a]] == component[number[b]]}
