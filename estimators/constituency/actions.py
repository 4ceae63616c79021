"""The shift-reduce parser's actions, and the sequence of them that builds a given tree."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from ...data.grammars.transforms import PARTIAL, binarise, chain_labels, collapse_unary, head_child
from ...data.types.sentence import Sentence
from ...data.types.tree import Tree
from .derivations import assemble

SHIFT, HEAD_LEFT, HEAD_RIGHT = range(3)
HEAD_TAG = "="  # as a label: the tag of the phrase's head word


class Action(NamedTuple):
    """Shift a word or reduce two phrases, and put a chain of labels, maybe empty, above."""

    move: int
    labels: tuple[str, ...]


PLAIN_ACTIONS = [Action(move, ()) for move in (SHIFT, HEAD_LEFT, HEAD_RIGHT)]


def oracle(tree: Tree) -> list[tuple[Action, int, int]]:
    """The 2n − 1 actions that build a tree, each with the span that it covers."""
    steps: list[tuple[Action, int, int]] = []
    positions = count()

    def visit(node: Tree, children: list[Any]) -> tuple[int, int, str]:
        """Return the node's span and its head's tag."""
        if node.is_tag:
            start = next(positions)
            steps.append((Action(SHIFT, ()), start, start + 1))
            return start, start + 1, node.label
        head = head_child(node)
        start = children[0][0]
        end = children[-1][1]
        tag = children[head][2]
        chain = [] if node.label.startswith(PARTIAL) else chain_labels(node.label)
        labels = tuple(HEAD_TAG if label == tag else label for label in chain)
        if len(children) == 1:  # a unary node only adds labels to its child's action
            move = steps.pop()[0].move
        elif head == 0:
            move = HEAD_LEFT
        else:
            move = HEAD_RIGHT
        steps.append((Action(move, labels), start, end))
        return start, end, tag

    binarise(collapse_unary(tree)).fold(visit)
    return steps


def follow(actions: Sequence[Action], sentence: Sentence) -> list[Tree]:
    """What the actions build: one tree, unless the last has no label."""
    words = sentence.require("words")
    tags = sentence.require("upos")
    steps = []
    heads = []
    queue = iter(tags)
    for move, labels in actions:
        if move == SHIFT:
            heads.append(next(queue))
        else:
            del heads[-1 if move == HEAD_LEFT else -2]
        named = [heads[-1] if label == HEAD_TAG else label for label in labels]
        steps.append((named, 0 if move == SHIFT else 2))
    return assemble(steps, (Tree(tag, [word]) for word, tag in zip(words, tags, strict=True)))
