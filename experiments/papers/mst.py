"""The graph parser's choices, each cross-validated: learner, order, decoder and templates.

python -m jufa.experiments.papers.mst DATA
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...data.resources.corpora import fetch_ud_chinese_gsd
from ...estimators import MSTParser
from ..scripts import run_script
from ..study.results import Results
from ..study.study import Study


def experiments(study: Study) -> Iterator[tuple[str, Results]]:
    learners = {name: MSTParser(learner=name) for name in ("perceptron", "mira", "arow")}
    yield "Learner", study.compare(learners)
    yield "Order", study.compare({f"order {order}": MSTParser(order=order) for order in (1, 2, 3)})
    decoders = {name: MSTParser(order=1, decoder=name) for name in ("eisner", "chu-liu-edmonds")}
    yield "Decoder, at order 1", study.compare(decoders)
    yield "Template groups", study.ablate(MSTParser())


def main(
    data: Annotated[Path, typer.Argument(help="The folder that has, or gets, ud_chinese_gsd.")],
    subset: Literal["train", "dev"] = "train",
    sentences: Annotated[int | None, typer.Option(help="Use only the first so many.")] = None,
    seeds: Annotated[int | None, typer.Option(help="Repeat every fit with so many seeds.")] = None,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j")] = None,
    cache: Annotated[Path | None, typer.Option(help="A folder for finished folds.")] = None,
) -> None:
    """Cross-validate the graph parser's choices on GSD."""
    gold = fetch_ud_chinese_gsd(subset, data_home=data).data[:sentences]
    study = Study(gold, seeds=seeds, n_jobs=jobs, cache=cache, verbose=True)
    for title, results in experiments(study):
        print(f"**{title}**\n\n{results.render('markdown')}", flush=True)


if __name__ == "__main__":
    run_script(main)
