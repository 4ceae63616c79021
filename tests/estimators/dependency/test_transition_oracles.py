"""The systems and their oracles, against enumeration and a system written from its definition."""

from functools import cache
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from jufa.data import Sentence
from jufa.estimators import TransitionParser
from jufa.estimators.dependency.transition import systems

LEFT, RIGHT, SHIFT, REDUCE = systems.ACTIONS
ROLES = (*systems.STATE_KIND.roles, *systems.STATE_KIND.measures)


def crosses(heads):
    spans = [sorted(arc) for arc in enumerate(heads, 1)]
    return any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(spans, 2))


@cache
def trees(count):
    return [
        heads
        for heads in product(range(count + 1), repeat=count)
        if heads.count(0) == 1 and nx.is_arborescence(graph(heads))
    ]


def projective_trees(count):
    return [heads for heads in trees(count) if not crosses(heads)]


def graph(heads):
    return nx.DiGraph((head, dep) for dep, head in enumerate(heads, 1))


def sentence(heads):
    return Sentence(words=[str(word + 1) for word in range(len(heads))], heads=heads)


def start(count):
    return (), (*range(1, count + 1), 0), frozenset()


def moves(system, stack, buffer, arcs):
    """Each legal action's stack, buffer and arcs. The root, 0, ends the buffer."""
    found, eager = {}, system == "arc-eager"
    if stack and any(dep == stack[-1] for _, dep in arcs):
        found[REDUCE] = stack[:-1], buffer, arcs
    elif stack:
        found[LEFT] = stack[:-1], buffer, arcs | {(buffer[0], stack[-1])}
    if buffer[0] and (eager or buffer[1] or not stack):
        found[SHIFT] = (*stack, buffer[0]), buffer[1:], arcs
    if buffer[0] and stack:
        after = ((*stack, buffer[0]), buffer[1:])
        after = after if eager else (stack[:-1], (stack[-1], *buffer[1:]))
        found[RIGHT] = *after, arcs | {(stack[-1], buffer[0])}
    return found


def reachable(system, count):
    """Every state of every derivation: the definition's, and the rows with ours last."""
    words = np.arange(count + 3, dtype=np.uint32).reshape(-1, 1)
    first = np.empty((1, systems.FIELDS), np.int32)
    systems.start_state(first[0], 1, count + 1)
    pending = [(start(count), first)]
    while pending:
        state, rows = pending.pop()
        yield state, rows
        for action, after in moves(system, *state).items():
            more, number = np.vstack([rows, rows[:1]]), systems.ACTIONS.index(action)
            eager = system == "arc-eager"
            systems.apply_action(eager, more, len(rows) - 1, number, words, more[-1])
            pending.append((after, more))


def legal_costs(system, row):
    costs = np.empty(len(systems.ACTIONS), np.float32)
    systems.mark_legal(system == "arc-eager", row, costs)
    return costs


def named(costs):
    return {name: cost for name, cost in zip(systems.ACTIONS, costs, strict=True) if cost < np.inf}


@pytest.mark.parametrize("system", systems.SYSTEMS)
def test_the_oracle_rebuilds_every_projective_tree(system):
    parser = TransitionParser(system=system)
    assert [len(projective_trees(count)) for count in range(1, 6)] == [1, 2, 7, 30, 143]
    for heads in (heads for count in range(1, 6) for heads in projective_trees(count)):
        state = start(len(heads))
        for step in parser.oracle_steps(sentence(heads)):
            assert step.stack == tuple(map(str, state[0]))
            assert step.buffer == tuple(map(str, state[1][:-1]))
            made, state = state[2], moves(system, *state)[step.action]
            assert state[2] - made == {step.arc} - {None}
        assert state == ((), (0,), set(graph(heads).edges))


@pytest.mark.parametrize("system", systems.SYSTEMS)
def test_crossing_arcs_are_lifted_to_an_ancestor(system):
    for heads in filter(crosses, trees(5)):
        steps = TransitionParser(system=system).oracle_steps(sentence(heads))
        arcs = sorted((step.arc for step in steps if step.arc), key=lambda arc: arc[1])
        lifted, gold = tuple(head for head, _ in arcs), graph(heads)
        assert lifted in trees(5) and not crosses(lifted)
        assert all(head in nx.ancestors(gold, dep) for head, dep in arcs)
        assert lifted.index(0) == heads.index(0)


def test_only_the_crossing_arc_is_lifted():
    steps = TransitionParser().oracle_steps(sentence((2, 0, 2, 1, 2)))
    assert {step.arc for step in steps if step.arc} == {(2, 1), (0, 2), (2, 3), (2, 4), (2, 5)}


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_dynamic_costs_equal_enumeration(count):
    states = dict(reachable("arc-eager", count))
    for heads in projective_trees(count)[:: 1 if count < 5 else 7]:
        right = set(graph(heads).edges)
        gold = np.array([-1, *(head or count + 1 for head in heads), -1], np.int32)

        @cache
        def most_right(state, right=frozenset(right)):
            after = moves("arc-eager", *state).values()
            return max(map(most_right, after), default=len(state[2] & right))

        for state, rows in states.items():
            costs = legal_costs("arc-eager", rows[-1])
            systems.add_costs(True, rows, len(rows) - 1, gold, costs)
            options = moves("arc-eager", *state).items()
            assert named(costs) == {a: most_right(state) - most_right(s) for a, s in options}


def expected_roles(stack, buffer, arcs, count):
    head_of = {dep: head for head, dep in arcs}
    s0, s1, s2 = (*stack[::-1], -1, -1, -1)[:3]
    roles = {"s2": s2, "s0h": head_of.get(s0, -1), "s0h2": head_of.get(head_of.get(s0), -1)}
    roles["s0top"] = next((word for word in stack[::-1] if word not in head_of), -1)
    roles["headless"] = min(sum(word not in head_of for word in stack), 4)
    trees = {"s0": s0, "s1": s1}
    if buffer[0]:
        trees["n0"], roles["n1"] = buffer[0], buffer[1] or count + 1
    for name, word in trees.items():
        finished = [dep for head, dep in arcs if head == word and dep not in stack]
        lefts = sorted(dep for dep in finished if dep < word)
        rights = sorted((dep for dep in finished if dep > word), reverse=True)
        first = word
        while below := [dep for head, dep in arcs if head == first and dep < first]:
            first = min(below)
        roles |= {name: word, f"{name}first": first}
        roles |= {f"{name}_lefts": len(lefts), f"{name}_rights": len(rights)}
        for side, deps in (("l", lefts), ("r", rights)):
            roles[name + side], roles[f"{name}{side}2"] = (*deps, -1, -1)[:2]
    return roles


@pytest.mark.parametrize("system", systems.SYSTEMS)
def test_every_state_has_the_roles_and_actions_of_the_definition(system):
    for state, rows in reachable(system, 5):
        expected = expected_roles(*state, 5)
        assert {role: rows[-1, ROLES.index(role)] for role in expected} == expected
        assert named(legal_costs(system, rows[-1])).keys() == moves(system, *state).keys()
        assert moves(system, *state) or len(rows) == 2 * 5 + 1
