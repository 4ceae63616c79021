from typing import Annotated, Literal

import typer

from .. import options


def parse(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = "text",
    to: Annotated[
        Literal["tree", "conllu", "words"] | None,
        typer.Option(help="By default a tree in a terminal, and CoNLL-U elsewhere."),
    ] = None,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Segment, tag and parse text."""
    from ...data.progress import progress
    from ..models import open_analyzer, set_everywhere
    from ..render import render
    from ..streams import iter_chunks, open_output, to_terminal

    given = "words" if format in ("words", "conllu") else "text"
    analyzer = open_analyzer(model, given, dictionary, encoding)
    set_everywhere(analyzer, n_jobs=jobs)
    form, done = to or ("tree" if to_terminal(output) else "conllu"), 0
    chunks = iter_chunks(text, source, format, encoding)
    with open_output(output) as file:
        for chunk in progress(chunks, "Parsing", show=not to_terminal(output), weigh=len):
            lines, sentences = zip(*chunk, strict=True)
            file.write(render(form, analyzer.predict(sentences), lines, done + 1))
            file.flush()
            done += len(chunk)
