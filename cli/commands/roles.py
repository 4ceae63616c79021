from collections.abc import Iterator
from typing import Annotated, Any, Literal

import typer

from .. import options


def roles(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = "text",
    to: Annotated[
        Literal["table", "jsonl", "conllu", "svg", "html"] | None,
        typer.Option(help="jsonl has a line for each sentence; conllu a block for each predicate."),
    ] = None,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Find each predicate, and who did what to whom."""
    from ...data.errors import InputError
    from ...data.frames.display import format_roles
    from ...data.pictures.drawing import iter_pictures
    from ...data.progress import progress
    from ...estimators import RoleLabeler
    from ...estimators.persistence import load
    from ..models import open_analyzer, set_everywhere
    from ..render import PICTURES, choose_form
    from ..streams import check_output, iter_chunks, open_output, to_terminal

    labeler = load(model or "srl")
    if not isinstance(labeler, RoleLabeler):
        raise InputError(f"{model} is a {type(labeler).__name__}, which does not label roles.")
    check_output(output, [source, model, dictionary])
    analyzer = open_analyzer(None, "words" if format == "words" else "text", dictionary, encoding)
    set_everywhere(analyzer, n_jobs=jobs)
    chunks = iter_chunks(text, source, format, encoding)

    def analyze() -> Iterator[tuple[Any, Any, int]]:
        for chunk in progress(chunks, "Labelling", show=not to_terminal(output), weigh=len):
            lines, sentences = zip(*chunk, strict=True)
            parsed = sentences if format == "conllu" else analyzer.predict(sentences)
            yield from zip(parsed, labeler.analyze(parsed), lines, strict=True)

    if (form := choose_form(to, output, "table")) in PICTURES:
        pieces = iter_pictures(form, (frame for _, frames, _ in analyze() for frame in frames))
    else:
        pieces = (format_roles(form, *found) for found in analyze())
    with open_output(output) as file:
        file.writelines(pieces)
