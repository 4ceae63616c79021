"""Pairs a second for `EntailmentChunker`, from text and from trees.

python -m jufa.experiments.benchmarks.entailment DATA
"""

import argparse
import time
from pathlib import Path

from ...estimators import EntailmentChunker
from ...estimators.persistence import load
from ..datasets.entailment import PUBLIC, load_entailment, read_public
from ..papers.entailment import OURS, Sample


def main() -> None:
    parser = argparse.ArgumentParser(description="Time EntailmentChunker on one core.")
    parser.add_argument("data", type=Path, nargs="?", help="the folder with cnli/ and hans/")
    data = parser.parse_args().data
    sets = {name: read_public(data, name, "test") for name in PUBLIC if data}
    chunker = EntailmentChunker(analyzer=load())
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
    main()
