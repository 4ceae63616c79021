"""From a derivation to a tree, for the chart and the shift-reduce parser alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...data.grammars.transforms import nest
from .cyk import NONE, Items

Reduction = tuple[Sequence[str], int]  # the labels to add, and how many finished parts they go over


def assemble(steps: Iterable[Reduction], leaves: Iterator[Any]) -> list[Any]:
    """Follow steps that come children first. A step over no part takes the next leaf."""
    parts: list[list[Any]] = []
    for labels, size in steps:
        if size == 0:
            parts.append([next(leaves)])
        elif size == 2:
            right = parts.pop()
            parts[-1] += right
        if labels:
            parts[-1] = nest(labels, parts[-1])
    return parts[0]


def best_derivation(items: Items, root: int) -> list[tuple[int, int]]:
    """The nodes under an item of a Viterbi chart, children first, and their numbers of children."""
    derivation = []
    pending = [root]
    while pending:
        item = pending.pop()
        children = [child for child in items.children[item].tolist() if child != NONE]
        derivation.append((items.nodes.item(item), len(children)))
        pending += children
    return derivation[::-1]
