"""Penn brackets: `(VP (V 跳) (N 芭蕾))`. Nothing here recurses, so a tree may have any depth."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ..errors import InputError
from .sinica import is_sinica, parse_sinica

FALLBACK = "FALLBACK"  # the root of a sentence that has no derivation, and may have no word

_TOKEN = re.compile(
    r"""\(\s*([^\s()]*)   # an opening bracket with its label, which may be empty
      | (\))              # a closing bracket
      | ([^\s()]+)        # a word
    """,
    re.VERBOSE,
)
_ASIDES = ("#", "<", "*", ";")  # comments, and the markup of the Chinese Treebank
_MARKUP = re.compile(r"(?:<[^<>]*>)++")
_TREE_IN_MARKUP = re.compile(r"\s*<.*>\s*\((?![^\s()]*\))")  # as in <S ID=1> ( (IP
_ESCAPES = {"(": "-LRB-", ")": "-RRB-"}
_UNSAFE = re.compile(r"[()\s\x00-\x1f\x7f-\x9f]")  # brackets, white space and control characters
_ESCAPED = re.compile(r"-[LR]RB-|-U([0-3][0-9A-F]{3})-")  # a bracket, or a code point: -U0020-


class Bracketed(Protocol):
    """What `format_brackets` reads of a node."""

    @property
    def label(self) -> str: ...
    @property
    def children(self) -> Sequence[Bracketed | str]: ...
    @property
    def is_tag(self) -> bool: ...


class _OpenBracket[Node](NamedTuple):
    label: str
    children: list[Node | str]
    line: int


def format_brackets(root: Bracketed, indent: bool) -> str:
    """With `indent`, each child of a phrase that holds another phrase starts a line."""
    pieces: list[str] = []
    # A node, a word or None for a closing bracket, with the white space before it.
    pending: list[tuple[Bracketed | str | None, str]] = [(root, "")]
    while pending:
        node, space = pending.pop()
        if node is None:
            pieces.append(")")
        elif isinstance(node, str):
            pieces.append(space + _escape(node))
        else:
            pieces.append(f"{space}({_escape(node.label)}")
            tall = indent and any(not (isinstance(c, str) or c.is_tag) for c in node.children)
            inner = f"\n{space[1:]}  " if tall else " "
            pending.append((None, ""))
            pending += [(child, inner) for child in reversed(node.children)]
    return "".join(pieces)


def parse_trees[Node](
    lines: Iterable[tuple[int, str]],
    build: Callable[..., Node],
    error: Callable[[int, object], InputError],
) -> Iterator[Node]:
    """Yield the trees of numbered lines, in which a Sinica tree may stand for a Penn one.

    `build(label, children, role=None)` makes a node, and `error(line, cause)` an error.
    """
    opened: list[_OpenBracket[Node]] = []
    for number, line in lines:
        try:
            if not opened and is_sinica(line):
                yield parse_sinica(line, build)
            elif opened or not line.lstrip().startswith(_ASIDES) or _TREE_IN_MARKUP.match(line):
                yield from _parse_line(line, number, opened, build)
        except InputError as cause:
            raise error(number, cause) from None
    if opened:
        raise error(opened[0].line, "the tree that starts here lacks a closing bracket.")


def _parse_line[Node](
    line: str, number: int, opened: list[_OpenBracket[Node]], build: Callable[..., Node]
) -> Iterator[Node]:
    markup_end = 0
    for token in _TOKEN.finditer(line):
        label, closing, word = token.groups("")
        if not opened:
            if markup := _MARKUP.match(line, token.start()):
                markup_end = markup.end()
            if token.end() <= markup_end:
                continue
        if not (closing or word):
            if opened and not label:
                raise InputError(
                    f"a bracket with no label opens inside the tree of line {opened[0].line}. "
                    "Does that tree lack a closing bracket? Write the word ( as -LRB-."
                )
            opened.append(_OpenBracket(label, [], number))
        elif not opened:
            raise InputError(
                f"{word or closing!r:.40} stands outside any tree. Expected Penn brackets, such "
                "as (NP (NN 茶)), or Sinica notation, such as NP(Head:Naa:茶)."
            )
        elif word:
            opened[-1].children.append(_ESCAPED.sub(_unescaped, word))
        else:
            node = _close(opened.pop(), build)
            if opened:
                opened[-1].children.append(node)
            else:
                yield node


def _close[Node](bracket: _OpenBracket[Node], build: Callable[..., Node]) -> Node:
    label, children, _ = bracket
    if not children and label != FALLBACK:
        raise InputError(f"({label:.40}) holds no word. Write the word ) as -RRB-.")
    if not label and len(children) == 1 and not isinstance(children[0], str):
        return children[0]
    return build(label or "ROOT", children)


def _escape(text: str) -> str:
    return _UNSAFE.sub(lambda match: _ESCAPES.get(match[0]) or f"-U{ord(match[0]):04X}-", text)


def _unescaped(match: re.Match[str]) -> str:
    if match[1]:
        return chr(int(match[1], 16))
    return "(" if match[0] == "-LRB-" else ")"
