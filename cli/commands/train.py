from .. import options


def train(
    gold: options.Gold,
    output: options.ModelOutput,
    estimator: options.Estimator = "analyzer",
    params: options.Params = None,
    templates: options.TemplateFile = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train a model on annotated sentences."""
    from ...estimators.storage.persistence import save
    from ..models import build_estimator, read_samples, set_everywhere
    from ..streams import check_output

    model = build_estimator(estimator, params, templates, encoding)
    check_output(output, [*gold, templates])
    set_everywhere(model, verbose=True)
    model.fit(*read_samples(model, gold, encoding))
    set_everywhere(model, verbose=False)
    save(model, output)
