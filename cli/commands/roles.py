from collections.abc import Iterator
from typing import Annotated, Any, Literal

import typer

from .. import options

To = Literal["table", "jsonl", "conllu", "svg", "html"]


def roles(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = None,
    to: Annotated[
        To | None,
        typer.Option(help="jsonl has a line for each sentence; conllu a block for each predicate."),
    ] = None,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Find each predicate, and who did what to whom."""
    from ...data.display.drawing import iter_pictures
    from ...data.display.frames import format_roles
    from ...data.progress import progress
    from ...estimators import RoleLabeler
    from ..forms import PICTURES, input_form, output_form
    from ..models import open_analyzer, open_model
    from ..streams import check_output, iter_chunks, to_terminal, write_output

    check_output(output, [source, model, dictionary])
    reads, form = input_form(format, source), output_form(to, output, To, "table")
    labeler = open_model(model or "srl", RoleLabeler, "label roles", jobs)
    analyzer = open_analyzer("gsd", reads, dictionary, encoding, jobs)
    chunks = iter_chunks(text, source, reads, encoding)

    def analyze() -> Iterator[tuple[Any, Any, int]]:
        for chunk in progress(chunks, "Labelling", show=not to_terminal(output), weigh=len):
            lines, sentences = zip(*chunk, strict=True)
            parsed = sentences if reads == "conllu" else analyzer.predict(sentences)
            yield from zip(parsed, labeler.analyze(parsed), lines, strict=True)

    if form in PICTURES:
        pieces = iter_pictures(form, (frame for _, frames, _ in analyze() for frame in frames))
    else:
        pieces = (format_roles(form, *found) for found in analyze())
    write_output(output, pieces)
