"""Treebank files: Penn brackets or Sinica notation in, brackets out."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..errors import InputError
from ..files import StrPath, iter_lines, line_error, write_whole
from ..notation.penn import parse_trees
from ..types.samples import as_list
from ..types.tree import Tree


def iter_trees(path: StrPath, *, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield the trees of a file in Penn brackets or Sinica notation. "-" is standard input."""
    return parse_trees(iter_lines(path, encoding), Tree, partial(line_error, path))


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
