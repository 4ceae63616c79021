"""A constituency tree: words in a row, with their phrases above them."""

from typing import NamedTuple

from ..types.tree import Tree
from .canvas import INK, LABEL_SIZE, LINE, WORD_SIZE, WRONG, Canvas, text_width

_LEVEL = 40


class _Placed(NamedTuple):
    label: str
    span: tuple[int, int]  # characters
    x: float
    height: int  # 0 for a word
    below: list[tuple[float, int]]


def _lay_out(tree: Tree) -> list[_Placed]:
    """Every word and phrase, each after its children."""
    nodes: list[_Placed] = []
    pending: list[tuple[Tree | str, list[_Placed], float]] = [
        (tree, [], text_width(tree.label, LABEL_SIZE))
    ]
    left = 0.0
    characters = 0
    while pending:
        node, children, room = pending[-1]
        if isinstance(node, Tree) and len(children) < len(node.children):
            child = node.children[len(children)]
            own = text_width(child.label, LABEL_SIZE) if isinstance(child, Tree) else 0
            pending.append((child, [], max(own, room / len(node.children))))
            continue
        if isinstance(node, Tree):
            span = children[0].span[0], children[-1].span[1]
            below = [(child.x, child.height) for child in children]
            height = 1 + max(child.height for child in children)
            nodes.append(_Placed(node.label, span, (below[0][0] + below[-1][0]) / 2, height, below))
        else:
            width = max(text_width(node, WORD_SIZE), room)
            nodes.append(
                _Placed(node, (characters, characters + len(node)), left + width / 2, 0, [])
            )
            left += width + 14
            characters += len(node)
        pending.pop()
        if pending:
            pending[-1][1].append(nodes[-1])
    return nodes


def draw_tree(tree: Tree, other: Tree | None) -> Canvas:
    canvas = Canvas()
    nodes = _lay_out(tree)
    shared = {(node.label, node.span) for node in (nodes if other is None else _lay_out(other))}
    floor = _LEVEL * nodes[-1].height + LABEL_SIZE
    for node in nodes:
        y = floor - _LEVEL * node.height
        colour = LINE if node.height else INK
        if (node.label, node.span) not in shared:
            colour = WRONG
        size, drop = (LABEL_SIZE, 0) if node.height else (WORD_SIZE, 4)
        canvas.text(node.x, y + drop, node.label, size, colour)
        for x, height in node.below:
            ends = [(x, y + _LEVEL - 14), (x, floor - _LEVEL * height - 14)]
            canvas.line([(node.x, y + 5), *ends], colour)
    return canvas
