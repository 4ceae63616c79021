"""A grammar as integer tables for the chart's kernels.

The right sides of the rules share a trie. A node of it is a symbol, or a shorter node and the
symbol that extends it, so any rule is some unweighted binary steps and one weighted unary step.
The nodes are numbered: terminals, then sequences, then nonterminals in unary order.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...data.grammars.grammar import Grammar
from ...data.grammars.rules import Terminal
from ...features.types import Floats, Ints

Node = str | Terminal | int  # a symbol, or the number of a sequence


class Tables(NamedTuple):
    step_bounds: Ints  # node i has the rows step_bounds[i]:step_bounds[i + 1] of `steps`
    steps: Ints  # rows of (the symbol on the right, the longer sequence)
    rule_bounds: Ints  # likewise for `rules`
    rules: Ints  # rows of (left side, the rule's number in the grammar)
    weights: Floats  # each rule's log probability, or 0 in a CFG
    first_symbol: int  # the first nonterminal


class Compiled(NamedTuple):
    tables: Tables
    numbers: dict[str | Terminal, int]
    labels: list[tuple[str, ...]]  # what each node adds to a tree: nothing, or a chain of labels


def compile_grammar(grammar: Grammar) -> Compiled:
    """The grammar's tables, built once."""
    if Compiled not in grammar.compiled:
        grammar.compiled[Compiled] = _compile(grammar)
    return grammar.compiled[Compiled]


def _compile(grammar: Grammar) -> Compiled:
    words = sorted({s for rule in grammar.rules for s in rule.right if isinstance(s, Terminal)})
    numbers: dict[str | Terminal, int] = {word: number for number, word in enumerate(words)}
    sequences: dict[tuple[Node, str | Terminal], int] = {}
    ends = []
    for rule in grammar.rules:
        node: Node = rule.right[0]
        for symbol in rule.right[1:]:
            node = sequences.setdefault((node, symbol), len(words) + len(sequences))
        ends.append(node)
    first_symbol = len(words) + len(sequences)
    numbers |= {symbol: first_symbol + at for at, symbol in enumerate(grammar.symbols)}
    nodes = first_symbol + len(grammar.symbols)

    def number_of(node: Node) -> int:
        return node if isinstance(node, int) else numbers[node]

    steps = [(number_of(a), numbers[b], longer) for (a, b), longer in sequences.items()]
    rules = [
        (number_of(end), numbers[rule.left], number)
        for number, (end, rule) in enumerate(zip(ends, grammar.rules, strict=True))
    ]
    weights = logarithms([rule.probability if grammar.weighted else 1 for rule in grammar.rules])
    tables = Tables(*_grouped(steps, nodes), *_grouped(rules, nodes), weights, first_symbol)
    return Compiled(tables, numbers, [()] * first_symbol + [(s,) for s in grammar.symbols])


def logarithms(probabilities: Sequence[float | None]) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(probabilities, np.float64))


def _grouped(rows: Sequence[tuple[int, int, int]], nodes: int) -> tuple[Ints, Ints]:
    table = np.array(sorted(rows), np.int32).reshape(-1, 3)
    bounds = np.searchsorted(table[:, 0], np.arange(nodes + 1))
    return bounds.astype(np.int32), table[:, 1:].copy()
