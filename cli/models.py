"""Build and open models as the commands' options describe them."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sklearn.base import ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted

from .. import estimators
from ..data import read_dictionary
from ..data.errors import InputError, check_integer, unknown_name
from ..estimators.base import SentenceEstimator, steps_of
from ..estimators.storage.persistence import load
from ..features import Templates
from .streams import locate, read_gold

_TRAINABLE = re.compile("[A-Z].*(Parser|Classifier|Labeler|Chunker)$|Segmenter$|Tagger$")
_SUFFIX = "(parser|classifier|labeler|chunker)$"
_INTEGERS = {"random_state": (0, 2**32 - 1), "n_jobs": (-1, None)}
_STAGES = {"Segmenter": 0, "Tagger": 1}  # a parser is the last, 2
_SKIPPED = {"text": 0, "words": 1, "tags": 2, "lines": 0, "conllu": 1}  # stages that input replaces


def _stage(step: Any) -> int:
    return _STAGES.get(type(step).__name__, len(_STAGES))


def build_estimator(
    names: str,
    params: Iterable[str] | None = None,
    templates: Path | None = None,
    encoding: str = "utf-8",
    attributes: dict[str, Any] | None = None,
) -> Any:
    """The unfitted estimator for --estimator, --param, --templates and --attribute."""
    names = names.lower().replace("analyzer", "segmenter,tagger,mst")
    steps = [_estimator_class(name.strip())() for name in names.split(",")]
    stages = [_stage(step) for step in steps if isinstance(step, SentenceEstimator)]
    if len(steps) > 1 and not (len(stages) == len(steps) and stages == sorted(set(stages))):
        raise InputError(f"A pipeline goes segmenter, tagger, parser, each at most once: {names}.")
    model = make_pipeline(*steps) if len(steps) > 1 else steps[0]
    for setting in params or ():
        set_param(model, setting)
    if templates is not None:
        if not hasattr(steps[-1], "check_templates"):
            raise InputError(f"{type(steps[-1]).__name__} takes no templates.")
        if not (added := Templates(Templates.read(templates, encoding=encoding), attributes)):
            raise InputError(f"{templates} holds no templates.")
        steps[-1].set_params(templates=steps[-1].check_templates() | added).check_templates()
    return model


def _estimator_class(name: str) -> Any:
    public = {public.lower(): public for public in dir(estimators) if _TRAINABLE.match(public)}
    short = {re.sub(_SUFFIX, "", full): public[full] for full in public}
    if name not in public | short:
        raise unknown_name("estimator", name, ["analyzer", *sorted(short)])
    return getattr(estimators, (public | short)[name])


def set_param(model: Any, setting: str) -> None:
    """A name with no step before it goes to the last step that has it."""
    name, equals, text = setting.partition("=")
    if not equals:
        raise InputError(f"--param takes NAME=VALUE; got {setting!r}.")
    try:
        value = json.loads({"None": "null", "True": "true", "False": "false"}.get(text, text))
    except ValueError:
        value = text
    if (bounds := _INTEGERS.get(name.rpartition("__")[2])) and value is not None:
        check_integer(name, value, *bounds)
    for owner in [model] if "__" in name else reversed(steps_of(model)):
        if name in owner.get_params():
            owner.set_params(**{name: value})
            return
    known = [key for key in model.get_params() if "__" in key or not isinstance(model, Pipeline)]
    raise unknown_name("parameter", name, known)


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


def usual_metrics(model: Any) -> list[str]:
    return ["accuracy", "macro_f1"] if is_classifier(model) else [steps_of(model)[-1]._metric]


def is_classifier(model: Any) -> bool:
    return isinstance(steps_of(model)[-1], ClassifierMixin)


def open_model(name: str, kind: type = object, task: str = "", jobs: int = 1) -> Any:
    """The trained model that -m names. It is a `kind`, which can do `task`, or holds such steps."""
    for step in steps_of(model := load(name)):
        if not (isinstance(step, kind) and hasattr(step, "_metric")):
            raise InputError(f"{name} holds {type(step).__name__}, which does not {task}.")
        try:
            check_is_fitted(step)
        except NotFittedError:
            raise InputError(f"{name} was saved before it was trained. Fit it first.") from None
    set_everywhere(model, n_jobs=jobs)
    return model


def from_given(model: Any, given: str) -> Pipeline:
    """The model less the steps that would redo what --from or --given supplies."""
    if not (steps := [step for step in steps_of(model) if _stage(step) >= _SKIPPED[given]]):
        raise InputError(f"This model has nothing to add to given {given}.")
    return make_pipeline(*steps)


def open_analyzer(
    name: str | None,
    given: str = "text",
    dictionary: Path | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
) -> Any:
    """A model over sentences, as -m, --from, --dictionary and -j describe it."""
    loaded = open_model(name or "analyzer", SentenceEstimator, "parse sentences", jobs)
    model = from_given(loaded, given)
    if not (_SKIPPED[given] or reads_text(model)):
        raise InputError(
            f"{name} has no segmenter, so it cannot read raw text. Give it words, with --from "
            "words or conllu, or train it with -e segmenter,tagger,... before it."
        )
    if dictionary is not None:
        if not any("dictionary" in step.get_params() for step in steps_of(model)):
            raise InputError("No step of this model takes a dictionary.")
        set_everywhere(model, dictionary=read_dictionary(dictionary, encoding=encoding))
    return model


def reads_text(model: Any) -> bool:
    first = steps_of(model)[0]
    return type(first).__name__ == "Segmenter" or first.get_params().get("use_tags") is False
