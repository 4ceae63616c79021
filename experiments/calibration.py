"""How often a useless feature is called significant.

python -m jufa.experiments.calibration DATA
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..data.corpora import fetch_ud_chinese_gsd
from ..data.progress import progress
from ..data.sentence import Sentence
from ..estimators import MSTParser
from .reports.formats import format_frame
from .study import Study
from .verdicts import TESTS


def trial(
    corpus: Sequence[Sentence], number: int, sentences: int, seeds: int | None
) -> dict[str, str]:
    """Each test's verdict on a template that reads a random digit given to every word."""
    random = np.random.default_rng(number)
    drawn = (corpus[row] for row in random.choice(len(corpus), sentences, replace=False))
    gold = [s.replace(misc=[f"Noise={n}" for n in random.integers(10, size=len(s))]) for s in drawn]
    noisy = MSTParser.default_templates.add("noise", "head.misc.Noise + dep.misc.Noise")
    parser = MSTParser(templates=noisy, hash_bits=20)
    results = Study(gold, seeds=seeds).ablate(parser, "add-one", units=["noise"])
    return {test: results.verdict(test=test) for test in TESTS}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Count false alarms on parts of GSD train.")
    parser.add_argument("data", type=Path, help="the folder that has, or gets, ud_chinese_gsd")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--sentences", type=int, default=60, help="in each trial")
    parser.add_argument("--seeds", type=int)
    given = parser.parse_args(arguments)
    corpus = fetch_ud_chinese_gsd(data_home=given.data).data
    numbers = progress(range(given.trials), "Trials")
    verdicts = pd.DataFrame(trial(corpus, n, given.sentences, given.seeds) for n in numbers)
    counts = {name: (verdicts == name).sum() for name in ("better", "worse", "not significant")}
    print(format_frame(pd.DataFrame(counts).reset_index(names="test"), "markdown"))


if __name__ == "__main__":
    main()
