"""The arc-eager and arc-standard systems: their states, actions and oracles.

In both, an arc joins `s0`, the top of the stack, and `n0`, the front of the buffer (Nivre 2008),
so one set of templates serves both. The root comes last in the buffer, at position `END`. A
sentence of n words takes 2n actions.

A state is one row of integers. It describes the top of its stack, and points to the earlier
state that had the rest, so an action takes constant time.
"""

import numpy as np

from ....features.jit import inner
from ....features.templates.kernel import Hashes, row_of
from ....features.templates.language import PartKind
from ....features.types import Ints, Scores

SYSTEMS = ("arc-eager", "arc-standard")
ACTIONS = ("left-arc", "right-arc", "shift", "reduce")  # as the static oracle prefers them
LEFT_ARC, RIGHT_ARC, SHIFT, REDUCE = range(len(ACTIONS))

# Three words are described with their subtrees: field `S0 + LEFT` is s0's leftmost dependent.
_TREES = ("s0", "n0", "s1")
_TREE_MEASURES = ("_lefts", "_rights", "_left_tags", "_right_tags")
STATE_KIND = PartKind(
    "state",
    roles=(
        *("n1", "s2", "s0h", "s0h2", "s0top"),
        *(tree + role for role in ("", "first", "l", "r", "l2", "r2") for tree in _TREES),
    ),
    measures=(*(tree + name for name in _TREE_MEASURES for tree in _TREES), "previous", "headless"),
    salt="state",
)
N1, S2, S0H, S0H2, S0TOP, S0, N0, S1 = range(8)
WORD, FIRST, LEFT, RIGHT, LEFT2, RIGHT2, LEFTS, RIGHTS, LEFT_TAGS, RIGHT_TAGS = range(0, 30, 3)
_SIDE = RIGHT - LEFT
_TREE_SIZE = RIGHT_TAGS + len(_TREES)
PREVIOUS, HEADLESS, BELOW, END, HEAD, DEP, FIELDS = range(S0 + _TREE_SIZE, S0 + _TREE_SIZE + 7)


@inner
def start_state(state: Ints, first: int, end: int) -> None:
    """An empty stack, before the words at first:end."""
    for field in range(FIELDS):
        state[field] = 0 if S0 + LEFTS <= field <= HEADLESS else -1
    state[N1] = first
    state[END] = end
    _advance(state)


@inner
def _advance(state: Ints) -> None:
    for field in range(LEFT, _TREE_SIZE, len(_TREES)):
        state[N0 + field] = -1 if field < LEFTS else 0
    state[N0] = state[N1]
    state[N0 + FIRST] = state[N1]
    state[N1] += 1


@inner
def _copy_tree(source: Ints, tree: int, target: Ints, place: int) -> None:
    for field in range(0, _TREE_SIZE, len(_TREES)):
        target[place + field] = source[tree + field]


@inner
def _adopt(state: Ints, tree: int, side: int, dep: int, words: Hashes) -> None:
    """Record a new outermost dependent. A set of tags is a Bloom filter with two bits a tag."""
    fields = tree + side * _SIDE
    tag = np.int64(words[row_of(dep), 0])
    state[fields + LEFT2] = state[fields + LEFT]
    state[fields + LEFT] = dep
    state[fields + LEFTS] += 1
    state[fields + LEFT_TAGS] |= (1 << tag % 31) | (1 << (tag >> 8) % 31)


@inner
def apply_action(
    eager: bool, states: Ints, parent: int, action: int, words: Hashes, state: Ints
) -> None:
    """Write the state that follows `states[parent]`, with the arc it made in HEAD and DEP."""
    old = states[parent]
    pushes = action == SHIFT or (action == RIGHT_ARC and eager)
    source = old if pushes else states[old[BELOW]]
    for field in range(FIELDS):
        state[field] = source[field]
    state[N1] = old[N1]
    state[PREVIOUS] = action + 1
    state[HEAD] = -1
    state[DEP] = -1
    if pushes:
        _copy_tree(old, S0, state, S1)
        _copy_tree(old, N0, state, S0)
        _advance(state)
        state[S2] = old[S1]
        state[BELOW] = parent
        if action == SHIFT:
            state[S0H] = -1
            state[S0H2] = -1
            state[S0TOP] = old[N0]
            state[HEADLESS] = min(old[HEADLESS] + 1, 4)
        else:
            state[S0H] = old[S0]
            state[S0H2] = old[S0H]
    else:
        _copy_tree(old, S0 if action == RIGHT_ARC else N0, state, N0)
        if action == LEFT_ARC:
            _adopt(state, N0, 0, old[S0], words)
            state[N0 + FIRST] = old[S0 + FIRST]
        elif action == RIGHT_ARC:
            _adopt(state, N0, 1, old[N0], words)
        else:
            _adopt(state, S0, 1, old[S0], words)  # its head is on top again only now
    if action == LEFT_ARC:
        state[HEAD] = old[N0]
        state[DEP] = old[S0]
    elif action == RIGHT_ARC:
        state[HEAD] = old[S0]
        state[DEP] = old[N0]


@inner
def mark_legal(eager: bool, state: Ints, costs: Scores) -> None:
    """Give legal actions a cost of 0, and the others infinity."""
    stacked = state[S0] >= 0
    attached = state[S0H] >= 0
    words_left = state[N0] < state[END]
    would_strand = not eager and stacked and state[N1] == state[END]
    costs[LEFT_ARC] = 0 if stacked and not attached else np.inf
    costs[RIGHT_ARC] = 0 if stacked and words_left else np.inf
    costs[SHIFT] = 0 if words_left and not would_strand else np.inf
    costs[REDUCE] = 0 if attached else np.inf


@inner
def _later_dependents(gold: Ints, state: Ints, head: int) -> int:
    found = 0
    for word in range(state[N1], state[END]):
        found += gold[np.uint32(word)] == head
    return found


@inner
def add_costs(eager: bool, states: Ints, node: int, gold: Ints, costs: Scores) -> None:
    """Add the number of gold arcs that each action puts out of reach.

    For arc-eager and a projective tree this is exact: the dynamic oracle of Goldberg and Nivre
    (2012). For arc-standard it counts the arcs of the word that is removed.
    """
    state = states[node]
    s0 = state[S0]
    n0 = state[N0]
    if s0 < 0:
        return
    waiting = 0
    n0_head_stacked = 0
    s0_stack_arcs = 0
    while states[node, S0] >= 0:
        word = states[node, S0]
        waiting += gold[word] == n0 and states[node, S0H] < 0
        n0_head_stacked += gold[n0] == word
        s0_stack_arcs += gold[s0] == word or gold[word] == s0
        node = states[node, BELOW]
    s0_dependents = _later_dependents(gold, state, s0) + (gold[n0] == s0)
    costs[LEFT_ARC] += s0_dependents + (gold[s0] >= state[N1])
    costs[RIGHT_ARC] += waiting + (gold[n0] != s0 and (n0_head_stacked > 0 or gold[n0] > n0))
    if eager:
        costs[SHIFT] += waiting + n0_head_stacked
        costs[REDUCE] += s0_dependents
    else:
        costs[LEFT_ARC] += s0_stack_arcs
        costs[RIGHT_ARC] += _later_dependents(gold, state, n0)


@inner
def mark_mistakes(static: bool, costs: Scores) -> None:
    """Let every wrong action cost 1. To a static oracle, only the first free action is right."""
    taken = False
    for action in range(len(costs)):
        if costs[action] < np.inf:
            if taken or costs[action] > 0:
                costs[action] = 1
            elif static:
                taken = True
