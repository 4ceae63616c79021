from typing import Annotated

import typer

from .. import forms, options


def n1n2(
    text: Annotated[
        str | None,
        typer.Argument(help="A noun, or running text. Without it, -i or standard input is read."),
    ] = None,
    second: Annotated[str | None, typer.Argument(help="The noun that follows the first.")] = None,
    source: options.Input = None,
    output: options.Output = None,
    format: Annotated[
        forms.PairInput | None,
        typer.Option(
            "--from",
            help="pairs: a table, the default for .csv, .tsv and .jsonl. The others are "
            "searched for pairs, and are as in jufa parse.",
        ),
    ] = None,
    to: Annotated[
        forms.TableOutput | None, typer.Option(help="By default as -o ends, or else tsv.")
    ] = None,
    model: options.Model = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Label two nouns, a table of pairs, or a text's pairs: 定中, 并列, 复指 or 主谓."""
    from ...estimators import N1N2Classifier
    from .. import phrases
    from ..models import open_model
    from ..render import iter_columns
    from ..streams import check_output, write_output

    check_output(output, [source, model])
    reads = forms.input_form(format, source, forms.PairInput, "")
    form = forms.output_form(to, output, forms.TableOutput, "tsv")
    classifier = open_model(model or "n1n2", N1N2Classifier, "label pairs of nouns", jobs)
    if second is not None or reads == "pairs":
        batches = [phrases.read_pairs(text, second, source, encoding)]
    else:
        batches = phrases.search(text, source, reads, encoding, jobs)
    labelled = (phrases.label(classifier, batch) for batch in batches)
    write_output(output, iter_columns(form, labelled), form)
