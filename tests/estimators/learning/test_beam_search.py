"""The beam on a toy system whose state is the list of its actions, against plain lists."""

import numpy as np
import pytest

from jufa.estimators.learning.beam import BeamSettings, extend, learn_globally, start_beam
from jufa.estimators.learning.online import Learner
from jufa.features import Templates
from jufa.features.templates.compiler import compile_templates
from jufa.features.templates.kernel import feature_slots
from jufa.features.templates.language import PartKind, Scope

ACTIONS, BITS = 3, 16
KIND = PartKind("state", ("word",), ("path",))
SCOPE = Scope((KIND,), frozenset())
PLAN = compile_templates(Templates({"path": ["path"]}), SCOPE, BITS).plan(KIND)
WORDS = np.zeros((3, 1), np.uint32)


def slot(path):
    """Where the weight of a path's last action lies."""
    return int(feature_slots(PLAN, WORDS, state(path[:-1]).reshape(2, 1))[0, 0]) + path[-1]


def state(path):
    return np.array([0, int("1" + "".join(map(str, path)), ACTIONS)], np.int32)


def search(weights, golds, settings):
    """The finished beam, and each node's path."""
    first = np.array([state(())] * len(golds))
    beam, paths = start_beam(first, sum(map(len, golds)), ACTIONS, settings), {-1: ()}
    while True:
        for node in range(*beam.live):
            parent, gold = beam.parents[node], golds[beam.lanes[node]]
            path = paths[node] = (*paths[parent], int(beam.actions[node])) if parent >= 0 else ()
            beam.states[node] = state(path)
            done = len(path) == len(gold)
            beam.costs[node] = np.inf if done else np.arange(ACTIONS) != gold[len(path)]
        if not extend(beam, PLAN, weights, WORDS):
            return beam, paths


def total(weights, path):
    return sum(float(weights[slot(path[: step + 1])]) for step in range(len(path)))


def plain_beams(weights, steps, width):
    paths = [()]
    for _ in range(steps):
        longer = [(*path, action) for path in paths for action in range(ACTIONS)]
        paths = sorted(longer, key=lambda path: -total(weights, path))[:width]
        yield paths


def problem(seed):
    random = np.random.default_rng(seed)
    weights = random.normal(size=2**BITS + ACTIONS).astype(np.float32)
    return weights, [tuple(random.integers(ACTIONS, size=n).tolist()) for n in (5, 2, 4)]


@pytest.mark.parametrize("width", [1, 2, 4, ACTIONS**5])
def test_each_lane_finds_what_a_plain_beam_finds(width):
    for seed in range(5):
        weights, golds = problem(seed)
        beam, paths = search(weights, golds, BeamSettings(width))
        for gold, best in zip(golds, beam.best, strict=True):
            assert paths[best] == list(plain_beams(weights, len(gold), width))[-1][0]
            assert beam.totals[best] == pytest.approx(total(weights, paths[best]))


def test_a_width_of_zero_follows_the_oracle():
    weights, golds = problem(0)
    beam, paths = search(weights, golds, BeamSettings(0))
    assert [paths[best] for best in beam.best] == golds


@pytest.mark.parametrize("early", [False, True])
def test_the_update_is_at_the_first_fall_or_the_largest_violation(early):
    lengths = set()
    for seed in range(30):
        weights, [gold, *_] = problem(seed)
        beams = list(plain_beams(weights, len(gold), 2))
        pairs = [(gold[: len(paths[0])], paths[0]) for paths in beams]
        if early:
            fallen = (
                pair for pair, paths in zip(pairs, beams, strict=True) if pair[0] not in paths
            )
            right, wrong = next(fallen, pairs[-1])
        else:
            leads = [total(weights, best) - total(weights, prefix) for prefix, best in pairs]
            right, wrong = pairs[np.argmax(leads)]
        expected = np.zeros_like(weights)
        for step in range(len(right) if beams[-1][0] != gold else 0):
            expected[slot(right[: step + 1])] += 1
            expected[slot(wrong[: step + 1])] -= 1
        learner = Learner.start(len(weights), "perceptron")
        beam, _ = search(weights, [gold], BeamSettings(2, 0.0, early))
        learn_globally(learner, beam, PLAN, WORDS)
        assert np.array_equal(learner.weights, expected)
        lengths.add(len(right))
    assert len(lengths) > 2
