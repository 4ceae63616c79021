from typing import Annotated, Literal

import typer

from .. import options


def roles(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = "text",
    to: Annotated[
        Literal["table", "jsonl", "conllu"],
        typer.Option(help="jsonl has a line for each sentence; conllu a block for each predicate."),
    ] = "table",
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Find each predicate, and who did what to whom."""
    from ...data.errors import InputError
    from ...data.frames.display import format_roles
    from ...data.progress import progress
    from ...estimators import RoleLabeler
    from ...estimators.persistence import load
    from ..models import open_analyzer, set_everywhere
    from ..streams import check_output, iter_chunks, open_output, to_terminal

    labeler = load(model or "srl")
    if not isinstance(labeler, RoleLabeler):
        raise InputError(f"{model} is a {type(labeler).__name__}, which does not label roles.")
    if output is not None:
        check_output(output, filter(None, [source, model]))
    analyzer = open_analyzer(None, "words" if format == "words" else "text", dictionary, encoding)
    set_everywhere(analyzer, n_jobs=jobs)
    chunks = iter_chunks(text, source, format, encoding)
    with open_output(output) as file:
        for chunk in progress(chunks, "Labelling", show=not to_terminal(output), weigh=len):
            lines, sentences = zip(*chunk, strict=True)
            parsed = sentences if format == "conllu" else analyzer.predict(sentences)
            for line, sentence, frames in zip(lines, parsed, labeler.analyze(parsed), strict=True):
                file.write(format_roles(to, sentence, frames, line))
            file.flush()
