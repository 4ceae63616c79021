import os
import random
from pathlib import Path

import pytest
from sklearn.pipeline import make_pipeline

import jufa
from jufa.cli import run
from jufa.data import Tree, read_conllu, read_frames, read_trees
from jufa.estimators import MSTParser, Segmenter, Tagger

SAMPLES = Path(__file__).with_name("samples")

os.environ["OMP_NUM_THREADS"] = "1"  # on tiny models, PyTorch's threads only wait for each other


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def train():
    return read_conllu(SAMPLES / "train.conllu")


@pytest.fixture(scope="session")
def dev():
    return read_conllu(SAMPLES / "dev.conllu")


@pytest.fixture(scope="session")
def frames(samples):
    return read_frames(samples / "frames.conllu")


@pytest.fixture(scope="session")
def analyzer():
    return jufa.load()


@pytest.fixture(scope="session")
def small_analyzer(train):
    steps = (kind(hash_bits=16) for kind in (Segmenter, Tagger, MSTParser))
    return make_pipeline(*steps).fit(train)


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def command(capsys):
    """Run a command in this process, and return its status, output and errors."""

    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            run(list(map(str, arguments)))
        return stopped.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def mutations():
    """Seeded damaged copies of some bytes."""

    def mutate(content, count=200):
        generator = random.Random(0)
        for _ in range(count):
            damaged = bytearray(content)
            for _ in range(generator.randint(1, 3)):
                at, noise = (
                    generator.randrange(len(damaged)),
                    generator.choice(b'\t\n 0-9_#.(+"\xff'),
                )
                damaged[at : at + generator.randint(0, 4)] = [noise] * generator.randint(0, 2)
            yield bytes(damaged)

    return mutate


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
