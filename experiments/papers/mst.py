"""The graph parser's choices, each cross-validated: learner, order, decoder and templates.

python -m jufa.experiments.papers.mst DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ...data.corpora import fetch_ud_chinese_gsd
from ...estimators import MSTParser
from ..results import Results
from ..study import Study


def experiments(study: Study) -> Iterator[tuple[str, Results]]:
    learners = {name: MSTParser(learner=name) for name in ("perceptron", "mira", "arow")}
    yield "Learner", study.compare(learners)
    yield "Order", study.compare({f"order {order}": MSTParser(order=order) for order in (1, 2, 3)})
    decoders = {name: MSTParser(order=1, decoder=name) for name in ("eisner", "chu-liu-edmonds")}
    yield "Decoder, at order 1", study.compare(decoders)
    yield "Template groups", study.ablate(MSTParser())


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description="Cross-validate the graph parser's choices on GSD."
    )
    parser.add_argument("data", type=Path, help="the folder that has, or gets, ud_chinese_gsd")
    parser.add_argument("--subset", choices=("train", "dev"), default="train")
    parser.add_argument("--sentences", type=int, help="use only the first so many")
    parser.add_argument("--seeds", type=int, help="repeat every fit with so many seeds")
    parser.add_argument("--jobs", "-j", type=int)
    parser.add_argument("--cache", type=Path, help="a folder for finished folds")
    given = parser.parse_args(arguments)
    gold = fetch_ud_chinese_gsd(given.subset, data_home=given.data).data[: given.sentences]
    study = Study(gold, seeds=given.seeds, n_jobs=given.jobs, cache=given.cache, verbose=True)
    for title, results in experiments(study):
        print(f"**{title}**\n\n{results.render('markdown')}", flush=True)


if __name__ == "__main__":
    main()
