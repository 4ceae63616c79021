"""Rewrite trees for parsing: binarisation and unary chains, each with its inverse."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError
from ..types.tree import TRACE, Tree

PARTIAL = "@"  # starts the label of a node that binarisation added
CHAIN = "&"  # joins the labels of a unary chain

_LINK = re.compile(f"({CHAIN}|[^{CHAIN}]+){CHAIN}?")  # a label, and the & after it
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")  # the -SBJ=2 of NP-SBJ=2


def plain_label(label: str) -> str:
    """A phrase's label without function tags or index: NP for `NP-SBJ=2`."""
    return _FUNCTION_TAGS.sub("", label)


def simplify(tree: Tree) -> Tree:
    """Without function tags, empty elements, and the phrases that held nothing else."""

    def prune(node: Tree, children: list[Any]) -> Tree | None:
        if node.is_tag:
            return None if node.label == TRACE else node
        kept = [child for child in children if child is not None]
        return Tree(plain_label(node.label), kept, node.role) if kept else None

    return tree.fold(prune) or Tree(tree.label, [])


def head_child(phrase: Tree) -> int:
    """The position of the child whose role is `Head`, or else a guess from the labels.

    The guess is the first verbal child (V…) of a phrase that is not nominal (N…), or else the last
    child whose label starts as the phrase's does, or else the last that is not punctuation.
    """
    nodes = [(at, child) for at, child in enumerate(phrase.children) if isinstance(child, Tree)]
    kind = phrase.label[0]
    words = [(at, child) for at, child in nodes if any(map(str.isalnum, _spelling(child)))]
    candidates = (
        [at for at, child in nodes if child.role == "Head"]
        or [at for at, child in words if child.label[0] == "V" and kind in "VSI"][:1]
        or [at for at, child in words if child.label[0] == kind]
        or [at for at, _ in words]
    )
    return candidates[-1] if candidates else 0


def _spelling(node: Tree) -> str:
    return node.children[0] if node.is_tag else node.label


def binarise(tree: Tree, head: Callable[[Tree], int] = head_child) -> Tree:
    """Give each phrase at most two children. Its head takes those on the right first.

    Parameters
    ----------
    tree : Tree
        No phrase's label may start with @.
    head : callable, optional
        `head(phrase)` is the position of the head child. By default the child whose role is `Head`,
        or else a guess from the labels.

    Returns
    -------
    Tree
        The added nodes have labels such as `@VP`.

    Examples
    --------
    >>> print(binarise(Tree.parse("(VP (AD 常) (V 跳) (N 芭蕾))")))
    (VP (AD 常) (@VP (V 跳) (N 芭蕾)))
    """

    def split(node: Tree, children: list[Any]) -> Tree:
        if not node.is_tag and node.label.startswith(PARTIAL):
            raise InputError(f"The label {node.label} starts with {PARTIAL}, which is reserved.")
        if len(children) > 2:
            at = head(node)
            label = PARTIAL + node.label
            core = children[at]
            for right in children[at + 1 :]:
                core = Tree(label, [core, right], "Head")
            for left in reversed(children[:at]):
                core = Tree(label, [left, core], "Head")
            children = list(core.children)
        return Tree(node.label, children, node.role)

    return tree.fold(split)


def unbinarise(tree: Tree) -> Tree:
    """Undo `binarise`.

    Parameters
    ----------
    tree : Tree
        A binarised tree.

    Returns
    -------
    Tree
        The children of each added node stand in its place.

    Examples
    --------
    >>> print(unbinarise(Tree.parse("(VP (AD 常) (@VP (V 跳) (N 芭蕾)))")))
    (VP (AD 常) (V 跳) (N 芭蕾))
    """

    def splice(node: Tree, children: list[Any]) -> Tree:
        if _is_partial(node) and node is not tree:  # the whole phrase splices them all at once
            return Tree(node.label, children)
        flat = []
        pending = children[::-1]
        while pending:
            if _is_partial(child := pending.pop()):
                pending += reversed(child.children)
            else:
                flat.append(child)
        return Tree(node.label, flat, node.role)

    return tree.fold(splice)


def _is_partial(node: Tree | str) -> bool:
    return isinstance(node, Tree) and node.label.startswith(PARTIAL) and not node.is_tag


def collapse_unary(
    tree: Tree, where: Callable[[str, str], bool] | None = None, *, tags: bool = False
) -> Tree:
    """Make one node of each unary chain of phrases.

    Parameters
    ----------
    tree : Tree
        No label may hold &, unless that is the whole label.
    where : callable, optional
        `where(parent, child)` says from two labels whether to collapse that link. By default, all
        are collapsed.
    tags : bool, default=False
        Whether a chain takes in the tag at its foot too.

    Returns
    -------
    Tree
        A chain's labels are joined by &.

    Examples
    --------
    >>> print(collapse_unary(Tree.parse("(IP (VP (VV 走)))")))
    (IP&VP (VV 走))
    """

    def merge(node: Tree, children: list[Any]) -> Tree:
        if CHAIN in node.label and node.label != CHAIN:
            raise InputError(f"The label {node.label} holds {CHAIN}, which is reserved.")
        linked = len(children) == 1 and not node.is_tag and (tags or not children[0].is_tag)
        if linked and (where is None or where(node.label, node.children[0].label)):
            return Tree(node.label + CHAIN + children[0].label, children[0].children, node.role)
        return Tree(node.label, children, node.role)

    return tree.fold(merge)


def expand_unary(tree: Tree) -> Tree:
    """Undo `collapse_unary`.

    Parameters
    ----------
    tree : Tree
        A tree with labels such as `IP&VP`.

    Returns
    -------
    Tree
        Each such node is a chain again.

    Examples
    --------
    >>> print(expand_unary(Tree.parse("(IP&VP (VV 走))")))
    (IP (VP (VV 走)))
    """

    def expand(node: Tree, children: list[Any]) -> Tree:
        top, *lower = chain_labels(node.label)
        return Tree(top, nest(lower, children), node.role)

    return tree.fold(expand)


def chain_labels(label: str) -> list[str]:
    """The labels that `collapse_unary` joined. A lone & is a label, as in some tag sets."""
    return _LINK.findall(label)


def nest(labels: Sequence[str], children: list[Any]) -> list[Any]:
    """The children under a chain of labels, the top one first. No label leaves them as they are."""
    for label in reversed(labels):
        children = [Tree(label, children)]
    return children
