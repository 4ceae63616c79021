"""A command's results as text, in the format that --to names."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, tee
from pathlib import Path

from ..data.display.drawing import Drawable
from ..data.display.tables import Columns, Table
from ..data.formats.places import Place
from ..data.formats.registry import get_function, iter_table
from ..data.progress import progress
from ..data.types.sentence import Sentence
from ..data.types.tree import Tree
from .forms import PICTURES
from .inputs import SAMPLE_CHUNK, SentenceChunk
from .streams import to_terminal, write_output, write_table
from .workers import map_chunks

Parse = Sentence | Tree


def write_parses(
    output: Path | None,
    form: str,
    analyze: Callable[[SentenceChunk], Sequence[Parse]],
    chunks: Iterable[SentenceChunk],
    jobs: int,
) -> None:
    """Analyze and write each chunk. Text is made by the workers too."""

    def as_texts(chunk: SentenceChunk) -> list[str]:
        parses = analyze(chunk)
        if isinstance(parses[0], Tree):
            return list(map(get_function(form, "tree"), parses, chunk.places, strict=True))
        return list(map(get_function(form, "sentence"), parses, count(chunk.first), chunk.places))

    def with_places(chunk: SentenceChunk) -> list[tuple[Parse, Place]]:
        return list(zip(analyze(chunk), chunk.places, strict=True))

    if form in PICTURES:
        placed = chain.from_iterable(run_chunks(with_places, chunks, jobs, "Parsing", output))
        pieces = iter_pictures(form, placed)
    else:
        pieces = map("".join, run_chunks(as_texts, chunks, jobs, "Parsing", output))
    write_output(output, pieces, form)


def run_chunks[T](
    function: Callable[[SentenceChunk], list[T]],
    chunks: Iterable[SentenceChunk],
    jobs: int,
    description: str,
    output: Path | None,
) -> Iterator[list[T]]:
    """A result for each sentence of each chunk, with progress unless a terminal shows them."""
    results = map_chunks(lambda chunk: chunk.run(function), chunks, jobs, SAMPLE_CHUNK)
    return progress(results, description, show=not to_terminal(output), weigh=len)


def iter_pictures(form: str, placed: Iterable[tuple[Drawable, Place]]) -> Iterator[str]:
    """Each picture under its document's id, if it has one."""
    items, places = tee(placed)
    captions = (place.label for _, place in places)
    return get_function(form, "pictures")((item for item, _ in items), captions=captions)


def write_columns(output: Path | None, chunks: Iterable[Columns], form: str) -> None:
    """One table, with two decimals. It is streamed if the format allows that."""
    write_table(output, (Table.from_columns(columns, ".2f") for columns in chunks), form)


def format_scores(scores: Mapping[str, float], form: str = "scores") -> str:
    """Scores from 0 to 1, in percent."""
    percents = {name: round(100.0 * score, 2) for name, score in scores.items()}
    if form == "jsonl":
        return json.dumps(percents) + "\n"
    if form == "scores":
        return "".join(f"{name}\t{score:.2f}\n" for name, score in percents.items())
    return "".join(iter_table(form, [Table(["metric", "score"], list(percents.items()), ".2f")]))
