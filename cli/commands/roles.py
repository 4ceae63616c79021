from collections.abc import Iterator
from itertools import starmap
from typing import Annotated

import typer

from .. import forms, options


def roles(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = None,
    to: Annotated[
        forms.RolesOutput | None,
        typer.Option(help="jsonl has a line for each sentence; conllu a block for each predicate."),
    ] = None,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Find each predicate, and who did what to whom."""
    from ...data.formats.registry import get_function
    from ...data.progress import progress
    from ...data.types.frame import Frame
    from ...data.types.sentence import Sentence
    from ...estimators import RoleLabeler
    from ..models import open_analyzer, open_model
    from ..streams import check_output, iter_chunks, to_terminal, write_output

    check_output(output, [source, model, dictionary])
    reads = forms.input_form(format, source, forms.SentenceInput, "text")
    form = forms.output_form(to, output, forms.RolesOutput, "table")
    labeler = open_model(model or "srl", RoleLabeler, "label roles", jobs)
    analyzer = open_analyzer(labeler.analyzer_, forms.given_by(reads), dictionary, encoding, jobs)
    chunks = iter_chunks(text, source, reads, encoding)

    def analyze() -> Iterator[tuple[Sentence, list[Frame], int]]:
        for chunk in progress(chunks, "Labelling", show=not to_terminal(output), weigh=len):
            lines, sentences = zip(*chunk, strict=True)
            parsed = sentences if reads == "conllu" else analyzer.predict(sentences)
            yield from zip(parsed, labeler.analyze(parsed), lines, strict=True)

    if form in forms.PICTURES:
        draw = get_function(form, "pictures")
        pieces = draw((frame for _, frames, _ in analyze() for frame in frames))
    else:
        pieces = starmap(get_function(form, "frames"), analyze())
    write_output(output, pieces, form)
