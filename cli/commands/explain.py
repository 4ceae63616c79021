from typing import Annotated

import typer

from .. import forms, options

_ANY = "any"


def explain(
    text: options.Text = None,
    second: Annotated[
        str | None, typer.Argument(help="For the relation of two nouns: the second.")
    ] = None,
    word: Annotated[
        str | None, typer.Option("--word", "-w", help="The word in question, or its number from 1.")
    ] = None,
    head: Annotated[
        str | None, typer.Option(help="Why not this head? A word, a number, root, or any.")
    ] = None,
    relation: Annotated[str | None, typer.Option(help="Why not this relation? Or any.")] = None,
    tag: Annotated[str | None, typer.Option(help="Why not this UPOS or XPOS? Or any.")] = None,
    role: Annotated[
        str | None, typer.Option(help="Why has the word's span not this role? Or any.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(help="For --role: the predicate, or its number from 1.")
    ] = None,
    n1n2: Annotated[
        str | None, typer.Option("--n1n2", help="Why have two nouns not this relation? Or any.")
    ] = None,
    boundary: Annotated[
        int | None, typer.Option(min=1, help="Why does a word end, or not, after N characters?")
    ] = None,
    strongest: Annotated[
        bool, typer.Option("--strongest", help="List each template's strongest features instead.")
    ] = False,
    top: Annotated[int, typer.Option(min=1, help="How many features to show.")] = 10,
    sources: options.Sources = None,
    output: options.Output = None,
    format: options.From = None,
    column: options.Column = None,
    id: options.Id = None,
    to: Annotated[
        forms.TableOutput | None,
        typer.Option(help="Write the whole table of features. By default as -o ends."),
    ] = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Say why the model chose a head, relation, tag, role, boundary or N1+N2 label."""
    from ... import estimators
    from ...data.display.outline import format_outline
    from ...data.display.terminal import printable
    from ...data.errors import InputError
    from ...data.types.frame import Frame
    from ...experiments.study.reports.formats import format_frame
    from .. import phrases
    from ..inputs import Inputs
    from ..models import open_analyzer, open_model
    from ..streams import check_output, find_word, write_output

    check_output(output, [*(sources or ()), model])
    inputs = Inputs(text, sources, format, column, id, encoding)
    form = forms.output_form(to, output, forms.TableOutput, "text")

    def write(why: estimators.Explanation, heading: str = "") -> None:
        shown = heading + "".join(f"{printable(line)}\n" for line in why.summary(top).splitlines())
        is_table = to or form != "text"
        write_output(output, [format_frame(why.features, form) if is_table else shown], form)

    if second is not None:
        n1n2, relation = (relation or _ANY, None) if n1n2 is None else (n1n2, relation)
    if sum(question is not None for question in (head, relation, tag, role, boundary, n1n2)) > 1:
        raise InputError(
            "Ask one thing at a time: --head, --relation, --tag, --role, --boundary or --n1n2."
        )
    if target is not None and role is None:
        raise InputError("--target goes with --role.")
    if n1n2 is not None:
        if strongest:
            raise InputError("--strongest lists templates' features, and a forest has none.")
        classifier = open_model(model or "n1n2", estimators.N1N2Classifier, "label pairs of nouns")
        pair = phrases.one_pair(inputs, second, word)
        why = estimators.explain_n1n2(classifier, pair, None if n1n2 == _ANY else n1n2)
        write(why)
        return
    if role is None:
        labeler = None
        analyzer = open_analyzer(model, inputs.given)
    else:
        labeler = open_model(model or "srl", estimators.RoleLabeler, "label roles")
        analyzer = open_analyzer(labeler.analyzer_, inputs.given)
    sentences = [sentence for _, sentence in inputs.sentences()]
    if strongest:
        table = estimators.strongest_features(labeler or analyzer, sentences, top)
        write_output(output, [format_frame(table, form)], form)
        return
    if len(sentences) != 1:
        hint = " To take a line as one, add --from lines." if sentences else ""
        raise InputError(f"explain takes one sentence; got {len(sentences)}.{hint}")
    sample = sentences[0]
    parsed = analyzer.predict(sentences)[0]
    if boundary is not None:
        why = estimators.explain_boundary(analyzer, sample, boundary)
    elif word is None:
        raise InputError(f"Name a word with --word. They are: {' '.join(parsed.words)}")
    elif labeler is not None:
        rival = None if role == _ANY else role
        predicate = None if target is None else find_word(parsed, target)
        number = find_word(parsed, word)
        why = estimators.explain_role(labeler, sample, number, rival, target=predicate)
    elif tag:
        rival = None if tag == _ANY else tag
        why = estimators.explain_tag(analyzer, sample, find_word(parsed, word), rival)
    elif relation:
        rival = None if relation == _ANY else relation
        why = estimators.explain_relation(analyzer, sample, find_word(parsed, word), rival)
    else:
        if not head or head == _ANY:
            rival = None
        elif head in ("root", "0"):
            rival = 0
        else:
            rival = find_word(parsed, head) + 1
        why = estimators.explain_head(analyzer, sample, find_word(parsed, word), rival)
    best, other = (
        printable(str(analysis)) if isinstance(analysis, Frame) else format_outline(analysis)
        for analysis in (why.best, why.other)
    )
    write(why, f"{best}\n\nrather than\n\n{other}\n\n")
