import sys
from typing import Annotated, Literal

import typer

from .. import forms, options


def entail(
    premise: Annotated[
        str | None, typer.Argument(help="Without it, -i or standard input is read.")
    ] = None,
    hypothesis: Annotated[str | None, typer.Argument(help="What may follow from it.")] = None,
    source: options.Input = None,
    output: options.Output = None,
    format: Annotated[
        forms.EntailmentInput | None,
        typer.Option(
            "--from",
            help="pairs: TSV, CSV or JSON Lines. brat: an .ann file and its .txt. conllu: UD or "
            "LTP trees, each premise before its hypothesis. By default the suffix decides.",
        ),
    ] = None,
    to: Annotated[
        forms.EntailmentOutput | None,
        typer.Option(help="By default as -o ends, or else text for one pair and TSV for a file."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Switch off a rule or a guard.")
    ] = None,
    synonyms: Annotated[
        Literal["none", "forms", "all"], typer.Option(help="Which Cilin synonyms may be swapped.")
    ] = "forms",
    model: options.Model = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Say whether a hypothesis follows from a premise by syntax, and show the chunks.

    Gold labels or BRAT chunks in the input are scored on standard error.
    """
    from ...data.errors import InputError
    from ...data.formats.brat import brat_paths, write_brat
    from ...data.formats.registry import get_function
    from .. import entailment
    from ..render import format_scores, iter_columns
    from ..streams import check_output, to_terminal, write_output

    reads = forms.input_form(format, source, forms.EntailmentInput, "pairs")
    form = forms.output_form(
        to, output, forms.EntailmentOutput, "text" if to_terminal(output) or premise else "tsv"
    )
    if form == "brat" and output is None:
        raise InputError("BRAT is two files. Name one with -o, as in -o chunks.ann.")
    sources = brat_paths(source) if source and reads == "brat" else [source]
    for path in brat_paths(output) if output and form == "brat" else [output]:
        check_output(path, [*sources, model])
    chunker = entailment.build_chunker(without or [], synonyms, model, jobs)
    given = entailment.read_pairs(premise, hypothesis, source, reads, encoding)
    answers = chunker.explain(given.pairs)
    pairs = entailment.chunked_pairs(given, answers)
    if output and form == "brat":
        write_brat(pairs, output)
    elif form == "text":
        write_output(output, entailment.iter_shown(pairs, answers, coloured=output is None))
    elif form in forms.PICTURES:
        draw = get_function(form, "pictures")
        write_output(output, draw(pairs), form)
    else:
        columns = entailment.tabulate(given, pairs, answers, nested=form == "jsonl")
        write_output(output, iter_columns(form, [columns]), form)
    sys.stderr.write(format_scores(entailment.score(given, answers)))
