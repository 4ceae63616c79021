from itertools import chain
from typing import Annotated, Literal

import typer

from .. import forms, options


def parse(
    text: options.Text = None,
    source: options.Input = None,
    output: options.Output = None,
    format: options.From = None,
    to: Annotated[
        forms.ParseOutput | None,
        typer.Option(help="By default as -o ends; or a tree in a terminal, and CoNLL-U elsewhere."),
    ] = None,
    scheme: Annotated[
        Literal["ud", "ltp"] | None,
        typer.Option(help="Convert the trees. ltp has SBV, VOB, ATT and the rest."),
    ] = None,
    keep_tags: Annotated[
        bool, typer.Option("--keep-tags", help="With --from conllu, parse from the file's tags.")
    ] = False,
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    force_dictionary: Annotated[
        bool,
        typer.Option("--force-dictionary", help="Let an entry cut through any word of the model."),
    ] = False,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Segment, tag and parse text."""
    from ...data.errors import InputError
    from ...data.formats.registry import get_function
    from ...data.progress import progress
    from ...data.types.sentence import Sentence
    from ...data.types.tree import Tree
    from ...estimators.batching import map_in_order
    from ..models import open_analyzer, set_everywhere
    from ..render import render
    from ..schemes import converter
    from ..streams import (
        Numbered,
        check_output,
        iter_chunks,
        number_chunks,
        to_terminal,
        write_output,
    )

    check_output(output, [source, model, dictionary])
    reads = forms.input_form(format, source, forms.SentenceInput, "text")
    form = forms.output_form(
        to, output, forms.ParseOutput, "tree" if to_terminal(output) else "conllu"
    )
    if keep_tags and reads != "conllu":
        raise InputError("--keep-tags needs a file with tags: -i FILE --from conllu.")
    given = "tags" if keep_tags else forms.given_by(reads)
    analyzer = open_analyzer(model, given, dictionary, encoding)
    if force_dictionary:
        set_everywhere(analyzer, force_dictionary=True)
    to_scheme = converter(analyzer, scheme)
    chunks = iter_chunks(text, source, reads, encoding)
    chunks = progress(chunks, "Parsing", show=not to_terminal(output), weigh=len)

    def analyze(chunk: list[Numbered]) -> list[Sentence | Tree]:
        return to_scheme(analyzer.predict([sentence for _, sentence in chunk]))

    def as_text(item: tuple[int, list[Numbered]]) -> str:
        first, chunk = item
        return render(form, analyze(chunk), [line for line, _ in chunk], first)

    if form in forms.PICTURES:
        draw = get_function(form, "pictures")
        pieces = draw(chain.from_iterable(map_in_order(analyze, chunks, jobs)))
    else:
        pieces = map_in_order(as_text, number_chunks(chunks), jobs)
    write_output(output, pieces, form)
