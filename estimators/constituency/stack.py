"""The shift-reduce system for `learning.beam`: its states, and its compiled search loops.

A state describes the top three phrases of its stack, and points to the node whose stack is the
rest, so that an action copies a fixed number of fields.
"""

from typing import NamedTuple

import numpy as np

from ...features.jit import inner, kernel
from ...features.templates.kernel import Encoded, Hashes, Plan, word_count
from ...features.templates.language import PartKind
from ...features.types import Ints, Order, WeightTable
from ..learning.beam import Beam, BeamSettings, extend, learn_globally, start_beam
from ..learning.online import Learner, drop_values, mistake_cost
from .actions import HEAD_LEFT, SHIFT

_MARGIN = 0.25  # of the usual one: more would fill the beam with hypotheses for being wrong
_DEPTH = 3
_ROLES = ("", "_first", "_last", "_left", "_right")
_MEASURES = ("_label", "_left_label", "_right_label", "_size")

STATE_KIND = PartKind(
    "state",
    ("q0", "end", *(f"s{depth}{role}" for role in _ROLES for depth in range(_DEPTH))),
    tuple(f"s{depth}{measure}" for measure in _MEASURES for depth in range(_DEPTH)),
    salt="state",
)

# The fields of s0. Those of s1 and s2 follow each.
HEAD, FIRST, LAST, LEFT, RIGHT, LABEL, LEFT_LABEL, RIGHT_LABEL, SIZE, BELOW = range(2, 30, _DEPTH)
NEXT = 0
END = 1
STEP = BELOW + 1
FIELDS = BELOW + 2
_SIZES = np.array([0, 1, 2, 3, 4, 5, 5, 7, 7, 7, 10])


class ShiftReduceSystem(NamedTuple):
    plan: Plan
    actions: Ints  # rows of (move, the number of its labels as a measure, whether it may end)
    width: int


@inner
def _take(states: Ints, node: int, parent: int, move: int, label: int) -> None:
    """Fill in the state that an action leads to."""
    new = states[node]
    old = states[parent]
    if move == SHIFT:
        below = parent
        new[HEAD] = old[NEXT]
        new[FIRST] = old[NEXT]
        new[LAST] = old[NEXT]
        new[LEFT] = -1
        new[RIGHT] = -1
        new[LEFT_LABEL] = -1
        new[RIGHT_LABEL] = -1
    else:
        below = states[old[BELOW], BELOW]
        head = 1 if move == HEAD_LEFT else 0
        for field in range(HEAD, BELOW, _DEPTH):
            new[field] = old[field + head]
        new[FIRST] = old[FIRST + 1]
        new[LAST] = old[LAST]
        if move == HEAD_LEFT:
            new[RIGHT] = old[HEAD]
            new[RIGHT_LABEL] = old[LABEL]
        else:
            new[LEFT] = old[HEAD + 1]
            new[LEFT_LABEL] = old[LABEL + 1]
    new[LABEL] = label
    new[SIZE] = _SIZES[min(new[LAST] - new[FIRST] + 1, len(_SIZES) - 1)]
    new[NEXT] = new[LAST] + 1
    new[END] = old[END]
    new[BELOW] = below
    new[STEP] = old[STEP] + 1
    for field in range(HEAD, BELOW, _DEPTH):
        new[field + 1] = states[below, field]
        new[field + 2] = states[below, field + 1]


@inner
def _price(beam: Beam, node: int, actions: Ints, gold: Ints) -> None:
    """An action is free if it builds a gold node: on the gold path, only if it is the next one.

    `gold` has rows of (action, start, end), and is empty outside training.
    """
    state = beam.states[node]
    costs = beam.costs[node]
    can_shift = state[NEXT] < state[END]
    can_reduce = state[HEAD + 1] > 0
    ending = state[STEP] == 2 * state[END] - 4
    wrong_cost = 1 if len(gold) else 0
    for action in range(len(actions)):
        legal = can_shift if actions[action, 0] == SHIFT else can_reduce
        costs[action] = wrong_cost if legal and (actions[action, 2] or not ending) else np.inf
    if beam.losses[node] == 0:
        if state[STEP] < len(gold):
            costs[gold[state[STEP], 0]] = 0
        return
    for step in range(max(state[NEXT] - 2, 0), min(2 * state[NEXT], len(gold))):
        action = gold[step, 0]
        start = gold[step, 1]
        end = gold[step, 2]
        if actions[action, 0] == SHIFT:
            fits = end == state[NEXT]
        else:
            fits = start + 1 == state[FIRST + 1] and end == state[LAST]
        if fits and costs[action] < np.inf:
            costs[action] = 0


@kernel
def _search(
    system: ShiftReduceSystem, weights: WeightTable, words: Hashes, gold: Ints, margin: float
) -> Beam:
    count = word_count(words)
    actions = system.actions
    first = np.full((1, FIELDS), -1, np.int32)
    first[0, NEXT] = 1
    first[0, END] = count + 1
    first[0, STEP] = 0
    beam = start_beam(first, 2 * count, len(actions), BeamSettings(system.width, margin, False))
    while True:
        for node in range(beam.live[0], beam.live[1]):
            if node:
                move = actions[beam.actions[node], 0]
                label = actions[beam.actions[node], 1]
                _take(beam.states, node, beam.parents[node], move, label)
            _price(beam, node, actions, gold)
        if not extend(beam, system.plan, weights, words):
            return beam


@kernel
def predict_actions(system: ShiftReduceSystem, weights: WeightTable, words: Hashes) -> Ints:
    beam = _search(system, weights, words, np.empty((0, 3), np.int32), 0.0)
    node = beam.best[0]
    actions = np.empty(beam.states[node, STEP], np.int32)
    for step in range(len(actions) - 1, -1, -1):
        actions[step] = beam.actions[node]
        node = beam.parents[node]
    return actions


@kernel
def train_actions(
    order: Order, learner: Learner, system: ShiftReduceSystem, batch: Encoded, gold: Ints
) -> None:
    for sentence in order:
        words = drop_values(learner, batch.sentence(sentence))
        span = batch.span(sentence)
        steps = gold[2 * span.start - sentence : 2 * span.stop - sentence - 1]  # 2n − 1 a sentence
        beam = _search(system, learner.weights, words, steps, _MARGIN * mistake_cost(learner))
        learn_globally(learner, beam, system.plan, words)
