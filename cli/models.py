"""Build and open models as the commands' options describe them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline, make_pipeline

from .. import estimators
from ..data import read_dictionary
from ..data.errors import InputError, unknown_name
from ..estimators.base import SentenceEstimator
from ..estimators.persistence import load
from ..features import Templates
from .streams import locate, read_gold

_SUFFIXES = ("parser", "classifier", "labeler", "chunker")


def steps_of(model: Any) -> list[Any]:
    return [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]


def build_estimator(
    names: str,
    params: Iterable[str] | None = None,
    templates: Path | None = None,
    encoding: str = "utf-8",
) -> Any:
    """The unfitted estimator for --estimator, --param and --templates."""
    names = names.lower().replace("analyzer", "segmenter,tagger,mst")
    steps = [_estimator_class(name.strip())() for name in names.split(",")]
    model = make_pipeline(*steps) if len(steps) > 1 else steps[0]
    for setting in params or ():
        set_param(model, setting)
    if templates is not None:
        if not hasattr(steps[-1], "check_templates"):
            raise InputError(f"{type(steps[-1]).__name__} takes no templates.")
        added = Templates.read(templates, encoding=encoding)
        steps[-1].set_params(templates=steps[-1].check_templates() | added).check_templates()
    return model


def _estimator_class(name: str) -> Any:
    public = {public.lower(): public for public in dir(estimators) if public[0].isupper()}
    short = {full.removesuffix(end): public[full] for full in public for end in _SUFFIXES}
    kind = getattr(estimators, (public | short).get(name, ""), None)
    if not (isinstance(kind, type) and issubclass(kind, BaseEstimator)):
        raise unknown_name(
            "estimator", name, ["analyzer", *sorted(set(short) - {"metric", "scorer"})]
        )
    return kind


def set_param(model: Any, setting: str) -> None:
    """A name with no step before it goes to the last step that has it."""
    name, equals, text = setting.partition("=")
    if not equals:
        raise InputError(f"--param takes NAME=VALUE; got {setting!r}.")
    try:
        value = json.loads({"None": "null", "True": "true", "False": "false"}.get(text, text))
    except ValueError:
        value = text
    for owner in [*reversed(steps_of(model)), model]:
        if name in owner.get_params():
            owner.set_params(**{name: value})
            return
    raise unknown_name("parameter", name, model.get_params())


def read_samples(model: Any, sources: list[str], encoding: str) -> tuple[Any, Any]:
    """X and y, from files in the format that the model's last step learns from."""
    if not hasattr(last := steps_of(model)[-1], "_read_gold"):
        return read_gold(sources, encoding), None
    parts = [last._read_gold(locate(source), encoding) for source in sources]
    labels = None if parts[0][1] is None else [label for _, y in parts for label in y]
    return [sample for X, _ in parts for sample in X], labels


def set_everywhere(model: Any, **params: Any) -> None:
    """Set each parameter on every step that has it."""
    for step in steps_of(model):
        step.set_params(**{name: params[name] for name in params.keys() & step.get_params()})


def from_given(model: Any, given: str) -> Pipeline:
    """The model less the steps that would redo `given` text, words or tags."""
    skipped = {"text": (), "words": ("Segmenter",), "tags": ("Segmenter", "Tagger")}[given]
    if not (steps := [step for step in steps_of(model) if type(step).__name__ not in skipped]):
        raise InputError(f"This model has nothing to add to given {given}.")
    return make_pipeline(*steps)


def open_analyzer(
    name: str | None, given: str = "text", dictionary: Path | None = None, encoding: str = "utf-8"
) -> Any:
    """A model over sentences, as -m, --from and --dictionary describe it."""
    steps = steps_of(loaded := load(name or "analyzer"))
    if not isinstance(steps[0], SentenceEstimator):
        raise InputError(f"{name} is a {type(steps[0]).__name__}, which does not parse sentences.")
    model = from_given(loaded, given)
    if dictionary is not None:
        if not any("dictionary" in step.get_params() for step in steps_of(model)):
            raise InputError("No step of this model takes a dictionary.")
        set_everywhere(model, dictionary=read_dictionary(dictionary, encoding=encoding))
    return model


def reads_text(model: Any) -> bool:
    first = steps_of(model)[0]
    return type(first).__name__ == "Segmenter" or first.get_params().get("use_tags") is False
