"""Pairs a second for `EntailmentChunker`, from text and from trees.

python -m jufa.experiments.benchmarks.entailment DATA
"""

import time
from pathlib import Path

from ...estimators import EntailmentChunker
from ...estimators.storage.persistence import load
from ..datasets.entailment import PUBLIC, load_entailment, read_public
from ..papers.entailment import OURS, Sample
from ..scripts import run_script


def main(data: Path) -> None:
    """Time EntailmentChunker on one core. DATA has cnli/ and hans/."""
    sets = {name: read_public(data, name, "test") for name in PUBLIC}
    chunker = EntailmentChunker(analyzer=load("gsd"))
    chunker.predict([("小猫睡了。", "猫睡了。")])
    for name, pairs in (sets | {OURS: load_entailment()}).items():
        raw = [(pair.premise, pair.hypothesis) for pair in pairs]
        rates = []
        for X in (raw, Sample(pairs, chunker.analyzer).X):
            start = time.process_time()
            chunker.predict(X)
            rates.append(len(X) / (time.process_time() - start))
        print(f"{name}: {rates[0]:,.0f} pairs a second from text, {rates[1]:,.0f} from trees")


if __name__ == "__main__":
    run_script(main)
