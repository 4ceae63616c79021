"""`self_train`: a fast pipeline from a teacher, raw text and a gold treebank."""

from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import has_fit_parameter

from ...data import InputError, Sentence, as_sentences
from ...data.files import StrPath
from ...data.sentence import unchecked
from ...estimators import MSTParser, Segmenter, Tagger
from ...features import induce_clusters
from ...features.sets.clusters import CLUSTER_SIZES, CLUSTER_TEMPLATES
from .labelling import RawText, iter_labelled, iter_raw


def default_student(verbose: bool = False) -> Pipeline:
    """A pipeline with tables and epochs that suit millions of words."""
    shared: dict[str, Any] = {"hash_bits": 23, "verbose": verbose}
    return make_pipeline(
        Segmenter(epochs=4, **shared),
        Tagger(epochs=3, cv=3, **shared),
        MSTParser(epochs=4, **shared),
    )


def self_train(
    teacher: Any,
    raw: RawText,
    gold: Any,
    *,
    student: Any = None,
    gold_weight: float = 3,
    clusters: bool = True,
    cache: StrPath | None = None,
    encoding: str = "utf-8",
    verbose: bool = False,
) -> Pipeline:
    """Train a fast pipeline on a treebank, and on a teacher's trees for raw text.

    Parameters
    ----------
    teacher : fitted estimator
        Anything that turns text into trees, usually a `NeuralParser`.
    raw : path, or list of `Path`s and texts
        It is cut into sentences. Repeats, and those over 200 characters, are left out.
    gold : list of Sentence
    student : Pipeline, optional
        It is cloned. By default a segmenter, a tagger and an `MSTParser`.
    gold_weight : float, default=3
        How many times an epoch visits a gold tree, against once for a teacher's.
    clusters : bool, default=True
        Induce word clusters from the labelled text, and give the tagger and parser a template
        group over them.
    cache : path, optional
        A folder for the teacher's trees. A later call reads back what is there.
    encoding : str, default="utf-8"
    verbose : bool, default=False
        Show progress on standard error.
    """
    student = default_student(verbose) if student is None else clone(student)
    student = student if isinstance(student, Pipeline) else make_pipeline(student)
    trees = as_sentences(gold, "gold")
    for _, step in student.steps:  # mistakes surface before the long labelling
        if not has_fit_parameter(step, "sample_weight"):
            raise InputError(f"The student's {type(step).__name__} takes no sample_weight.")
        if hasattr(step, "check_templates"):
            step.check_templates()
            step._gold(trees, None)
    if not gold_weight >= 0:
        raise InputError(f"gold_weight must not be negative; got {gold_weight!r}.")
    taught = list(map(_lean, iter_labelled(teacher, iter_raw(raw, encoding), cache, verbose)))
    if not taught:
        raise InputError("The raw text holds no sentences.")
    return fit_student(student, trees, taught, gold_weight, clusters)


def fit_student(
    student: Pipeline,
    gold: list[Sentence],
    taught: list[Sentence],
    gold_weight: float,
    clusters: bool,
) -> Pipeline:
    if clusters:
        found = induce_clusters(gold + taught, list(CLUSTER_SIZES.values()))
        for _, step in student.steps:
            if (groups := CLUSTER_TEMPLATES.get(type(step).__name__)) is not None:
                templates = step.check_templates() | groups
                for name, mapping in zip(CLUSTER_SIZES, found, strict=True):
                    templates = templates.with_attribute(name, mapping)
                step.set_params(templates=templates)
    weights = [gold_weight] * len(gold) + [1] * len(taught)
    options = {f"{name}__sample_weight": weights for name, _ in student.steps}
    return student.fit(gold + taught, **options)


def _lean(sentence: Sentence) -> Sentence:
    return unchecked(sentence, comments=None, misc=None)
