"""How often a useless feature is called significant.

python -m jufa.experiments.calibration DATA
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from ..data.progress import progress
from ..data.resources.corpora import fetch_ud_chinese_gsd
from ..data.types.sentence import Sentence
from ..estimators import MSTParser
from .scripts import run_script
from .study.reports.formats import format_frame
from .study.study import Study
from .study.verdicts import TESTS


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


def main(
    data: Annotated[Path, typer.Argument(help="The folder that has, or gets, ud_chinese_gsd.")],
    trials: int = 100,
    sentences: Annotated[int, typer.Option(help="In each trial.")] = 60,
    seeds: int | None = None,
) -> None:
    """Count false alarms on parts of GSD train."""
    corpus = fetch_ud_chinese_gsd(data_home=data).data
    numbers = progress(range(trials), "Trials")
    verdicts = pd.DataFrame(trial(corpus, n, sentences, seeds) for n in numbers)
    counts = {name: (verdicts == name).sum() for name in ("better", "worse", "not significant")}
    print(format_frame(pd.DataFrame(counts).reset_index(names="test"), "markdown"))


if __name__ == "__main__":
    run_script(main)
