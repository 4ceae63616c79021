from typing import Annotated, Literal

import typer

from .. import options


def evaluate(
    gold: Annotated[str, typer.Argument(help="A treebank file, or a corpus name.")],
    predicted: Annotated[
        str | None, typer.Argument(help="CoNLL-U to score. Without it, the model parses the gold.")
    ] = None,
    model: options.Model = None,
    given: Annotated[
        Literal["text", "words", "tags"], typer.Option(help="What the model takes from the gold.")
    ] = "text",
    metrics: Annotated[
        list[str] | None, typer.Option("--metric", metavar="NAME", help="Such as las_nopunct.")
    ] = None,
    output: options.Output = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score a model or its output, in percent, as the official UD scorer does."""
    from ...data.errors import InputError
    from ...estimators.dependency.metrics import applicable_metrics
    from ...estimators.metrics import get_metric
    from ..models import open_analyzer, reads_text, set_everywhere
    from ..streams import check_output, open_output, read_gold

    if predicted and model:
        raise InputError("Give either a file of predictions or -m, not both.")
    if output is not None:
        check_output(output, [gold, predicted or gold])
    chosen = {name: get_metric(name) for name in metrics or ()}
    wanted = read_gold([gold], encoding)
    if predicted:
        found = read_gold([predicted], encoding)
    else:
        analyzer = open_analyzer(model, given)
        set_everywhere(analyzer, n_jobs=jobs)
        from_text = given == "text" and reads_text(analyzer)
        found = analyzer.predict([s.surface for s in wanted] if from_text else wanted)
    scores = {n: m(wanted, found) for n, m in (chosen or applicable_metrics(wanted, found)).items()}
    with open_output(output) as file:
        file.writelines(f"{name}\t{100 * score:.2f}\n" for name, score in scores.items())
