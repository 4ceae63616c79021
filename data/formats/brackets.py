"""Treebank files: Penn brackets or Sinica notation in, brackets out."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..errors import SampleError
from ..files import StrPath, iter_lines, line_error, write_whole
from ..notation.penn import parse_trees
from ..types.samples import as_list
from ..types.tree import Tree


def iter_trees(path: StrPath, *, encoding: str = "utf-8") -> Iterator[Tree]:
    """Stream the trees of a file in Penn brackets or Sinica notation.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.

    Yields
    ------
    Tree

    Examples
    --------
    >>> next(iter_trees("trees.mrg")).label
    'IP'
    """
    return parse_trees(iter_lines(path, encoding), Tree, partial(line_error, path))


def read_trees(path: StrPath, *, encoding: str = "utf-8") -> list[Tree]:
    """Read a file of trees in Penn brackets or Sinica notation.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.

    Returns
    -------
    list of Tree

    Examples
    --------
    >>> len(read_trees("trees.mrg"))
    24
    """
    return list(iter_trees(path, encoding=encoding))


def write_trees(trees: Iterable[Tree], path: StrPath, *, indented: bool = False) -> None:
    """Write trees in Penn brackets, without their roles.

    Parameters
    ----------
    trees : iterable of Tree
        The trees.
    path : str or Path
        The file, which is replaced whole or not at all.
    indented : bool, default=False
        Whether a tree takes several lines rather than one.

    Examples
    --------
    >>> write_trees([Tree.parse("(NP (N 茶))")], "tea.mrg")
    >>> read_trees("tea.mrg")
    [Tree.parse('(NP (N 茶))')]
    """
    with write_whole(path) as file:
        for row, tree in enumerate(as_list(trees, "trees")):
            if not isinstance(tree, Tree):
                raise SampleError(row, f"is not a Tree: {tree!r:.60}.")
            file.write(f"{tree.indented() if indented else tree}\n")
