from itertools import chain
from typing import Annotated, Any, Literal

import typer

from .. import options


def parse(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = "text",
    to: Annotated[
        Literal["tree", "conllu", "words", "jsonl", "svg", "html"] | None,
        typer.Option(help="By default as -o ends; or a tree in a terminal, and CoNLL-U elsewhere."),
    ] = None,
    keep_tags: Annotated[
        bool, typer.Option("--keep-tags", help="With --from conllu, parse from the file's tags.")
    ] = False,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Segment, tag and parse text."""
    from ...data.pictures.drawing import iter_pictures
    from ...data.progress import progress
    from ...estimators.batching import map_in_order
    from ..models import open_analyzer
    from ..render import PICTURES, choose_form, render
    from ..streams import (
        Numbered,
        check_output,
        iter_chunks,
        number_chunks,
        open_output,
        to_terminal,
    )

    check_output(output, [source, model, dictionary])
    given = "tags" if keep_tags else "words" if format in ("words", "conllu") else "text"
    analyzer = open_analyzer(model, given, dictionary, encoding)
    form = choose_form(to, output, "tree" if to_terminal(output) else "conllu")
    chunks = iter_chunks(text, source, format, encoding)
    chunks = progress(chunks, "Parsing", show=not to_terminal(output), weigh=len)

    def analyze(chunk: list[Numbered]) -> list[Any]:
        return analyzer.predict([sentence for _, sentence in chunk])

    def as_text(item: tuple[int, list[Numbered]]) -> str:
        first, chunk = item
        return render(form, analyze(chunk), [line for line, _ in chunk], first)

    if form in PICTURES:
        pieces = iter_pictures(form, chain.from_iterable(map_in_order(analyze, chunks, jobs)))
    else:
        pieces = map_in_order(as_text, number_chunks(chunks), jobs)
    with open_output(output) as file:
        for piece in pieces:
            file.write(piece)
            file.flush()
