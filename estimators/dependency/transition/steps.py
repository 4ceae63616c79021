"""A derivation as a list of steps that people can read."""

from typing import NamedTuple

import numpy as np

from ....data.types.sentence import Sentence
from ....features.templates.kernel import Encoded, Hashes, Parts
from ....features.types import Ints, WeightTable
from ...learning.beam import Beam, BeamSettings
from .search import TransitionSearch, lay_out, read_tree, run
from .systems import ACTIONS, BELOW, DEP, N0, N1, S0


class TransitionStep(NamedTuple):
    """One action, and the state before it. The stack's top is last, and the buffer's front first.

    Attributes
    ----------
    stack, buffer : tuple of str
    action : {"shift", "reduce", "left-arc", "right-arc"}
    arc : (int, int) or None
        The head and the dependent that the action joins, counted as in `Sentence.heads`.
    """

    stack: tuple[str, ...]
    buffer: tuple[str, ...]
    action: str
    arc: tuple[int, int] | None

    def __str__(self) -> str:
        arc = " {}→{}".format(*self.arc) if self.arc else ""
        return f"[{' '.join(self.stack)}] [{' '.join(self.buffer)}] {self.action}{arc}"


class BestPath(NamedTuple):
    """The best derivation of one sentence, as the nodes of a beam that its actions lead to."""

    words: Hashes  # the sentence with its margins, which the states point into
    beam: Beam
    nodes: list[int]

    @classmethod
    def find(
        cls,
        search: TransitionSearch,
        weights: WeightTable,
        batch: Encoded,
        gold: Ints | None = None,
    ) -> BestPath:
        heads = np.empty(0, np.int32) if gold is None else gold
        group = lay_out(batch, np.zeros(1, np.int64), heads, search.reach)
        beam = run(search, weights, group, BeamSettings(search.width, 0.0, False))
        nodes = []
        node = int(beam.best[0])
        while node:
            nodes.append(node)
            node = int(beam.parents[node])
        return cls(group.words, beam, nodes[::-1])

    def parts(self) -> Parts:
        """The state before each action."""
        return self.beam.states[self.beam.parents[self.nodes]].T.copy()


def list_steps(
    search: TransitionSearch,
    weights: WeightTable,
    sentence: Sentence,
    batch: Encoded,
    gold: Ints | None = None,
) -> list[TransitionStep]:
    """The best derivation of a batch's one sentence."""
    words = sentence.require("words")
    heads = np.empty(len(sentence), np.int32)
    _, beam, nodes = BestPath.find(search, weights, batch, gold)
    read_tree(beam, 0, heads)
    states = beam.states
    first = int(beam.states[0, N0])

    def stack(node: int) -> tuple[str, ...]:
        stacked = []
        while states[node, S0] >= 0:
            stacked.append(words[states[node, S0] - first])
            node = states[node, BELOW]
        return tuple(reversed(stacked))

    steps = []
    for node in nodes:
        before = beam.parents[node]
        dep = int(states[node, DEP]) - first
        front, following = states[before, [N0, N1]] - first
        buffer = words[front : front + 1] + words[following:]
        arc = (int(heads[dep]), dep + 1) if dep >= 0 else None
        steps.append(TransitionStep(stack(before), buffer, ACTIONS[beam.actions[node]], arc))
    return steps
