import random
from pathlib import Path

import pytest

from jufa.data import Tree, read_trees


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "samples"


@pytest.fixture(scope="session")
def trees(samples):
    return read_trees(samples / "trees.mrg")


@pytest.fixture(scope="session")
def random_trees():
    """Any shape, with unary chains and cycles, and labels that are also tags."""
    chance = random.Random(0)

    def grow(depth):
        role = chance.choice([None, None, "Head"])
        if depth < 4 and (depth == 0 or chance.random() < 0.3):
            return Tree(chance.choice(["N", "V", "NP"]), [chance.choice("甲乙丙，")], role)
        children = [grow(depth - 1) for _ in range(chance.choice([1, 1, 2, 2, 3, 4]))]
        return Tree(chance.choice(["NP", "VP", "S"]), children, role)

    return [grow(4) for _ in range(100)]


@pytest.fixture
def typos():
    """Seeded copies of a text with its marks disturbed."""

    def mutate(text, count=400):
        chance = random.Random(0)
        for _ in range(count):
            characters = list(text)
            for _ in range(chance.randint(1, 3)):
                at = chance.randrange(len(characters))
                characters[at : at + chance.randint(0, 3)] = chance.choice(
                    ["", *"()|:#[]'\\ \n.0>"]
                )
            yield "".join(characters)

    return mutate
