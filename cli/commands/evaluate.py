import json
from typing import Annotated, Literal

import typer

from .. import options


def evaluate(
    gold: Annotated[str, typer.Argument(help="An annotated file, or a corpus name.")],
    predicted: Annotated[
        str | None,
        typer.Argument(help="CoNLL-U to score. Without it, the model is run on the gold."),
    ] = None,
    model: options.Model = None,
    given: Annotated[
        Literal["text", "words", "tags"], typer.Option(help="What a parser takes from the gold.")
    ] = "text",
    metrics: Annotated[
        list[str] | None, typer.Option("--metric", metavar="NAME", help="Such as las_nopunct.")
    ] = None,
    output: options.Output = None,
    to: Annotated[
        Literal["scores", "jsonl", "svg", "html"] | None,
        typer.Option(help="svg and html draw each wrong sample against its gold."),
    ] = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score a model or its output, in percent, as the official UD scorer does."""
    from ...data.errors import InputError
    from ...data.pictures.drawing import iter_pictures
    from ...data.samples import as_sentences
    from ...estimators.dependency.metrics import applicable_metrics
    from ...estimators.metrics import get_metric
    from ...estimators.persistence import load
    from ..models import from_given, read_samples, reads_text, set_everywhere, steps_of
    from ..render import PICTURES, choose_form
    from ..streams import check_output, open_output, read_gold

    if predicted and model:
        raise InputError("Give either a file of predictions or -m, not both.")
    check_output(output, [gold, predicted, model])
    chosen = {name: get_metric(name) for name in metrics or ()}
    if predicted:
        wanted, found = read_gold([gold], encoding), read_gold([predicted], encoding)
    else:
        fitted = from_given(load(model or "analyzer"), given)
        set_everywhere(fitted, n_jobs=jobs)
        X, y = read_samples(fitted, [gold], encoding)
        if hasattr(last := steps_of(fitted)[-1], "_read_gold") and not chosen:
            chosen = {(name := getattr(last, "_metric", "accuracy")): get_metric(name)}
        wanted = X if y is None else y
        if given == "text" and reads_text(fitted):
            X = [sentence.surface for sentence in as_sentences(X)]
        found = fitted.predict(X)
    chosen = chosen or applicable_metrics(wanted, found)
    scores = {name: round(100 * metric(wanted, found), 2) for name, metric in chosen.items()}
    if (form := choose_form(to, output, "scores")) in PICTURES:
        wrong = sorted({row for metric in chosen.values() for row in metric.wrong(wanted, found)})
        pieces = iter_pictures(form, [found[row] for row in wrong], [wanted[row] for row in wrong])
    elif form == "jsonl":
        pieces = [json.dumps(scores) + "\n"]
    else:
        pieces = (f"{name}\t{score:.2f}\n" for name, score in scores.items())
    with open_output(output) as file:
        file.writelines(pieces)
