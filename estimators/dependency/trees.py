"""The words around each arc of a finished tree."""

import numpy as np

from ...features.jit import kernel
from ...features.templates.kernel import Parts
from ...features.types import Ints

# `outer` is the next sibling away from the head. The last four are the dependent's own
# outermost and innermost dependents on each side.
ARC_ROLES = (
    *("head", "dep", "sibling", "grand", "outer"),
    *("leftmost", "rightmost", "left", "right"),
)
HEAD, DEP, SIBLING, GRAND, OUTER, LEFTMOST, RIGHTMOST, LEFT, RIGHT = range(len(ARC_ROLES))


@kernel
def tree_parts(heads: Ints) -> Parts:
    """One part a word, with a row for each of `ARC_ROLES`."""
    count = len(heads)
    parts = np.full((len(ARC_ROLES), count), -1, np.int32)
    for side in range(2):
        for step in range(count):
            word = step if side else count - 1 - step  # outwards from each head
            head = heads[word]
            parts[HEAD, word] = head
            parts[DEP, word] = word + 1
            if head and (word + 1 > head) == side:
                sibling = parts[LEFTMOST + side, head - 1]
                parts[SIBLING, word] = sibling
                parts[GRAND, word] = heads[head - 1]
                parts[LEFTMOST + side, head - 1] = word + 1
                if sibling > 0:
                    parts[OUTER, sibling - 1] = word + 1
                else:
                    parts[LEFT + side, head - 1] = word + 1
    return parts


@kernel
def edge_parts(tree: Parts) -> Parts:
    """Rows of head, beyond and edge: for each word and side, where its subtree stops."""
    count = tree.shape[1]
    parts = np.empty((3, 2 * count), np.int32)
    for side in range(2):
        for step in range(count):
            word = count - 1 - step if side else step  # dependents before their heads
            child = tree[LEFTMOST + side, word]
            part = side * count + word
            edge = word + 1 if child < 0 else parts[2, side * count + child - 1]
            parts[0, part] = word + 1
            parts[1, part] = edge + 2 * side - 1
            parts[2, part] = edge
    return parts
