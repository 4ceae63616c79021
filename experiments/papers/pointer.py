"""The learned chunker of Jin et al. (2019): does attention help, and is a baseline beaten?

python -m jufa.experiments.papers.pointer [DATA]
"""

from pathlib import Path
from typing import Annotated, Literal, Self

import typer

from ...data.types.chunk import MODIFIER, Chunk, ChunkedPair
from ...data.types.pairs import as_pairs
from ...data.types.sentence import Span
from ...estimators import ChunkPointer
from ...estimators.base import Estimator, Samples
from ..datasets.ccb import read_ccb
from ..datasets.entailment import load_entailment
from ..scripts import Sections, StudyOptions, run_script, study_script

METRICS = ("boundaries", "premise_start", "premise_end", "hypothesis_start", "hypothesis_end")


class DifferingCharacters(Estimator):
    """Marks each sentence from its first to its last character that the other one lacks."""

    _metric = "boundaries"

    def fit(self, X: Samples, y: Samples | None = None) -> Self:
        return self

    def predict(self, X: Samples) -> list[list[Chunk]]:
        return [[Chunk(None, MODIFIER, _differing(p, h), _differing(h, p))] for p, h in as_pairs(X)]


def _differing(text: str, other: str) -> Span:
    """With no such character, the whole sentence less its final mark."""
    letters = [place for place, character in enumerate(text) if character.isalnum()] or [0]
    places = [place for place in letters if text[place] not in other] or letters
    return places[0], places[-1] + 1


def _split(pairs: list[ChunkedPair]) -> tuple[list[tuple[str, str]], list[list[Chunk]]]:
    return as_pairs(pairs), [list(pair.chunks) for pair in pairs]


@study_script
def main(
    options: StudyOptions,
    data: Annotated[Path | None, typer.Argument(help="The folder that has ccb.")] = None,
    subset: Annotated[Literal["dev", "test"], typer.Option(help="What of CCB to score.")] = "dev",
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
    encoder: Annotated[
        list[str] | None, typer.Option(help="Instead of the BiLSTM. Repeat it for an ensemble.")
    ] = None,
    precision: Literal["float32", "bfloat16"] = "float32",
    lstm: Annotated[bool, typer.Option(help="Also train the model without attention.")] = True,
    checkpoint: Annotated[Path | None, typer.Option(help="A folder for each epoch.")] = None,
) -> Sections:
    """Train and score on CCB, or cross-validate on the entailment chunks that ship with jufa."""
    if data is None:
        pairs = [pair for pair in load_entailment() if pair.chunks]
        print(f"{len(pairs):,} model-labelled entailments.\n")
        study = options.study(*_split(list(pairs)), metrics=METRICS)
    else:
        dev, dev_y = _split(read_ccb(data, subset))
        print(f"{len(dev):,} pairs of CCB {subset}.\n")
        study = options.study(
            *_split(read_ccb(data, "train")), dev=dev, dev_y=dev_y, metrics=METRICS
        )
    shared = {
        "encoder": encoder or "bilstm",
        "epochs": epochs,
        "precision": precision,
        "checkpoint": checkpoint,
    }
    systems = {
        "LSTM": ChunkPointer(attention=False, **shared),
        "match-LSTM": ChunkPointer(attention=True, **shared),
        "differing characters": DifferingCharacters(),
    }
    if not lstm:
        del systems["LSTM"]
    yield "Accuracy of the boundaries", study.compare(systems)


if __name__ == "__main__":
    run_script(main)
