"""Treebank files: Penn brackets or Sinica notation in, brackets out."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ..errors import InputError
from ..files import StrPath, iter_lines, line_error, write_whole
from ..types.samples import as_list
from ..types.tree import FALLBACK, Tree, unescape
from .sinica import is_sinica, parse_sinica

_TOKEN = re.compile(r"\(\s*([^\s()]*)|(\))|([^\s()]+)")
_ASIDES = ("#", "<", "*", ";")  # comments, and the markup of the Chinese Treebank


def iter_trees(path: StrPath, *, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield the trees of a file in Penn brackets or Sinica notation. "-" is standard input."""
    return _parse_lines(iter_lines(path, encoding), partial(line_error, path))


def read_trees(path: StrPath, *, encoding: str = "utf-8") -> list[Tree]:
    """Read a file of trees in Penn brackets or Sinica notation."""
    return list(iter_trees(path, encoding=encoding))


def write_trees(trees: Iterable[Tree], path: StrPath, *, indented: bool = False) -> None:
    """Write Penn brackets, one tree a line unless `indented`. The file is whole or untouched."""
    with write_whole(path) as file:
        for row, tree in enumerate(as_list(trees, "trees")):
            if not isinstance(tree, Tree):
                raise InputError(f"Sample {row} is not a Tree: {tree!r:.60}.")
            file.write(f"{tree.indented() if indented else tree}\n")


def parse_tree(text: str) -> Tree:
    lines = enumerate(text.split("\n"), 1)
    trees = list(_parse_lines(lines, lambda line, cause: InputError(f"Line {line}: {cause}")))
    if len(trees) != 1:
        raise InputError(f"Expected one tree, but found {len(trees)} in {text!r:.60}.")
    return trees[0]


def _parse_lines(
    lines: Iterable[tuple[int, str]], error: Callable[[int, object], InputError]
) -> Iterator[Tree]:
    opened: list[tuple[str, list[Any], int]] = []  # each open bracket's label, children and line
    for number, line in lines:
        try:
            if not opened and is_sinica(line):
                yield parse_sinica(line)
            elif opened or not line.lstrip().startswith(_ASIDES):
                yield from _read_brackets(line, number, opened)
        except InputError as cause:
            raise error(number, cause) from None
    if opened:
        raise error(opened[0][2], "the tree that starts here lacks a closing bracket.")


def _read_brackets(
    line: str, number: int, opened: list[tuple[str, list[Any], int]]
) -> Iterator[Tree]:
    for label, closing, word in _TOKEN.findall(line):
        if not (closing or word):
            if opened and not label:
                raise InputError(
                    f"a bracket with no label opens inside the tree of line {opened[0][2]}. Does "
                    "that tree lack a closing bracket? Write the word ( as -LRB-."
                )
            opened.append((label, [], number))
        elif not opened:
            raise InputError(
                f"{word or closing!r:.40} stands outside any tree. Expected Penn brackets, such "
                "as (NP (NN 茶)), or Sinica notation, such as NP(Head:Naa:茶)."
            )
        elif word:
            opened[-1][1].append(unescape(word))
        else:
            tree = _close(*opened.pop()[:2])
            if opened:
                opened[-1][1].append(tree)
            else:
                yield tree


def _close(label: str, children: list[Any]) -> Tree:
    if not children and label != FALLBACK:
        raise InputError(f"({label:.40}) holds no word. Write the word ) as -RRB-.")
    if not label and len(children) == 1 and isinstance(children[0], Tree):
        return children[0]
    return Tree(label or "ROOT", children)
