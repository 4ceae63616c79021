"""`Tree`: a constituency tree. Nothing here recurses, so a tree may have any depth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..notation.penn import FALLBACK, format_brackets, parse_trees
from .sentence import Sentence

# A tree flattened: each node as (label, number of children, role), and each word.
Shape = Sequence[tuple[str, int, str | None] | str]

TRACE = "-NONE-"  # the tag of an empty element
TREE_COMMENT = "# constituency = "


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Tree:
    """An immutable node with its descendants. A tag is a node whose only child is a word.

    Parameters
    ----------
    label : str
        A phrase's category, or a word's tag.
    children : sequence of Tree or str
        Its nodes from left to right, or one word.
    role : str, optional
        The node's role in its parent, as in Sinica's `Head` or `agent`. Equality ignores it.

    Examples
    --------
    >>> tree = Tree("VP", [Tree("V", ["跳"]), Tree("NP", [Tree("N", ["芭蕾"])])])
    >>> print(tree)
    (VP (V 跳) (NP (N 芭蕾)))
    >>> tree.words, tree.tags
    (('跳', '芭蕾'), ('V', 'N'))
    """

    label: str
    children: Sequence[Any]
    role: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.label, str) and self.label):
            raise InputError(f"A tree's label must be a string, not empty; got {self.label!r:.40}.")
        if not isinstance(self.children, list | tuple):
            raise InputError(f"The children of {self.label} must be a list of trees and words.")
        for child in self.children:
            content = child.children if isinstance(child, Tree) else child
            if not (isinstance(child, (Tree, str)) and content):
                raise InputError(f"{self.label} has the child {child!r:.40}, which holds no word.")
        object.__setattr__(self, "children", tuple(self.children))

    @staticmethod
    def parse(text: str) -> Tree:
        """Read one tree from a string.

        Parameters
        ----------
        text : str
            Penn brackets or Sinica notation.

        Returns
        -------
        Tree

        Examples
        --------
        >>> Tree.parse("VP(Head:V:跳|goal:N:芭蕾)")
        Tree.parse('(VP (V 跳) (N 芭蕾))')
        """
        lines = enumerate(text.split("\n"), 1)
        trees = list(parse_trees(lines, Tree, lambda n, cause: InputError(f"Line {n}: {cause}")))
        if len(trees) != 1:
            raise InputError(f"Expected one tree, but found {len(trees)} in {text!r:.60}.")
        return trees[0]

    @property
    def is_tag(self) -> bool:
        """Whether the node's only child is a word."""
        return len(self.children) == 1 and isinstance(self.children[0], str)

    @property
    def fallback(self) -> bool:
        """Whether a parser found no derivation, and only put its best pieces side by side."""
        return self.label == FALLBACK

    @property
    def words(self) -> tuple[str, ...]:
        """The words, less empty elements."""
        return tuple(word for word, _ in self.tagged())

    @property
    def tags(self) -> tuple[str, ...]:
        """The label above each of `words`."""
        return tuple(tag for _, tag in self.tagged())

    @property
    def sentence(self) -> Sentence:
        """The words, their tags as `upos`, and the brackets as a comment."""
        return Sentence(words=self.words, upos=self.tags, comments=[f"{TREE_COMMENT}{self}"])

    def tagged(self) -> list[tuple[str, str]]:
        """List the words with their tags. Empty elements (`-NONE-`) are not words.

        Returns
        -------
        list of (str, str)
            Each word, and the label above it.

        Examples
        --------
        >>> Tree.parse("(VP (V 跳) (N 芭蕾))").tagged()
        [('跳', 'V'), ('芭蕾', 'N')]
        """
        pairs = []
        pending: list[tuple[Tree | str, str]] = [(self, "")]
        while pending:
            node, above = pending.pop()
            if isinstance(node, Tree):
                pending += [(child, node.label) for child in reversed(node.children)]
            elif above != TRACE:
                pairs.append((node, above))
        return pairs

    def subtrees(self) -> Iterator[Tree]:
        """Walk down the tree.

        Yields
        ------
        Tree
            Every node, each before its children, from left to right.

        Examples
        --------
        >>> [node.label for node in Tree.parse("(VP (V 跳) (N 芭蕾))").subtrees()]
        ['VP', 'V', 'N']
        """
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += [child for child in reversed(node.children) if isinstance(child, Tree)]

    def fold[T](self, combine: Callable[[Tree, list[Any]], T]) -> T:
        """Work up the tree from left to right, and combine the results.

        Parameters
        ----------
        combine : callable
            `combine(node, results)` gets a node, with an entry for each child: the word itself, or
            the subtree's result.

        Returns
        -------
        object
            The result for the root.

        Examples
        --------
        >>> Tree.parse("(VP (V 跳) (N 芭蕾))").fold(lambda node, results: " ".join(results))
        '跳 芭蕾'
        """
        pending: list[tuple[Tree, list[Any]]] = [(self, [])]
        while True:
            node, done = pending[-1]
            if len(done) == len(node.children):
                result = combine(*pending.pop())
                if not pending:
                    return result
                pending[-1][1].append(result)
            elif isinstance(child := node.children[len(done)], Tree):
                pending.append((child, []))
            else:
                done.append(child)

    def to_nltk(self) -> Any:
        """Convert the tree for NLTK, which must be installed.

        Returns
        -------
        nltk.Tree
            The same tree, without roles.

        Examples
        --------
        >>> Tree.parse("(VP (V 跳) (N 芭蕾))").to_nltk().leaves()
        ['跳', '芭蕾']
        """
        import nltk

        return self.fold(lambda node, children: nltk.Tree(node.label, children))

    @staticmethod
    def from_nltk(tree: Any) -> Tree:
        """Convert a tree of NLTK's.

        Parameters
        ----------
        tree : nltk.Tree
            Its leaves are words, or a chunker's (word, tag) pairs.

        Returns
        -------
        Tree
            The same tree, less any outer bracket that has no label.

        Examples
        --------
        >>> import nltk
        >>> print(Tree.from_nltk(nltk.Tree("NP", [("茶", "N")])))
        (NP (N 茶))
        """
        shape = []
        pending: list[Any] = [tree[0] if len(tree) == 1 and not tree.label() else tree]
        while pending:
            node = pending.pop()
            if hasattr(node, "label"):
                shape.append((str(node.label()), len(node), None))
                pending += reversed(node)
            elif isinstance(node, tuple):  # a chunker's (word, tag)
                shape += [(node[1], 1, None), node[0]]
            else:
                shape.append(node)
        return _from_shape(shape)

    def indented(self) -> str:
        """Write Penn brackets over several lines.

        Returns
        -------
        str
            The brackets. A phrase of tags alone stays on one line.

        Examples
        --------
        >>> print(Tree.parse("(S (NP (N 她)) (VP (V 跳) (N 芭蕾)))").indented())
        (S
          (NP (N 她))
          (VP (V 跳) (N 芭蕾)))
        """
        return format_brackets(self, indent=True)

    def __str__(self) -> str:
        return format_brackets(self, indent=False)

    def __repr__(self) -> str:
        return f"Tree.parse({str(self)!r})"

    def _shape(self, roles: bool = False) -> Shape:
        """The nodes and words in the order of the brackets."""
        shape = []
        pending: list[Tree | str] = [self]
        while pending:
            node = pending.pop()
            if isinstance(node, Tree):
                shape.append((node.label, len(node.children), node.role if roles else None))
                pending += reversed(node.children)
            else:
                shape.append(node)
        return tuple(shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._shape() == other._shape()

    def __hash__(self) -> int:
        return hash(self._shape())

    def __reduce__(self) -> tuple[Callable[[Shape], Tree], tuple[Shape]]:
        return _from_shape, (self._shape(roles=True),)


def _from_shape(shape: Shape) -> Tree:
    built: list[Any] = []
    for entry in reversed(shape):
        if isinstance(entry, tuple):
            label, size, role = entry
            built.append(Tree(label, [built.pop() for _ in range(size)], role))
        else:
            built.append(entry)
    return built[0]
