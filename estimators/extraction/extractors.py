"""The models that each of `extract`'s tables needs, and how it makes its rows."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from sklearn.base import BaseEstimator

from ...data.errors import InputError, unknown_name
from ...data.files import StrPath
from ...data.schemes.conversion import convert, scheme_of_labels
from ...data.types.sentence import Sentence
from ..base import task_of
from ..doubt import predict_with_confidence
from ..n1n2.classifier import N1N2Classifier
from ..probabilities import ProbabilisticEstimator
from ..roles.labeler import RoleLabeler
from ..steps import thawed_steps
from ..storage.persistence import bundled_models, load, shared_analyzer
from ..validation import Interval
from . import What, rows

ModelSource = BaseEstimator | StrPath | None


@dataclass(frozen=True)
class Extractor:
    """`cells` analyzes some sentences, and gives a column for each field of `row_type`."""

    row_type: type
    cells: Callable[[list[str]], rows.Cells]


def open_extractor(
    what: str, analyzer: ModelSource, model: ModelSource, min_confidence: float
) -> Extractor:
    """Open and check the models for one of `What`."""
    if what not in get_args(What):
        raise unknown_name("table", what, get_args(What))
    if model is not None and what not in ("roles", "n1n2"):
        raise InputError(f"Only roles and n1n2 take a model. For {what}, give it as the analyzer.")
    Interval(0, 1).check("min_confidence", min_confidence)
    if what == "sentences":
        return _by_sentence(rows.SentenceRow, rows.sentence_rows, list)
    if what == "roles":
        labeler = _open_model(model or "srl", RoleLabeler)
        own = _open_analyzer(analyzer or labeler.analyzer_)
        return _by_sentence(rows.RoleRow, rows.role_rows, lambda X: labeler.analyze(own.predict(X)))
    parser = _open_analyzer(analyzer or "analyzer")
    if what == "words":
        return Extractor(rows.WordRow, lambda texts: rows.word_cells(parser.predict(texts)))
    parse = _ud_parser(parser, what)
    if what == "phrases":
        return _by_sentence(rows.PhraseRow, rows.phrase_rows, parse)
    if what == "triples":
        return _by_sentence(rows.TripleRow, partial(rows.triple_rows, min_confidence), parse)
    classifier = _open_model(model or "n1n2", N1N2Classifier)
    return Extractor(rows.NounPairRow, lambda texts: rows.pair_cells(parse(texts), classifier))


def _by_sentence[T](
    row_type: type,
    make_rows: Callable[[T], Iterable[tuple[object, ...]]],
    analyze: Callable[[list[str]], list[T]],
) -> Extractor:
    return Extractor(row_type, lambda texts: rows.gather(map(make_rows, analyze(texts))))


def _open(source: BaseEstimator | StrPath) -> Any:
    """A bundled model is opened once in a process."""
    if isinstance(source, str) and source in bundled_models():
        return shared_analyzer(bundled_models()[source].stem)
    return load(source) if isinstance(source, str | os.PathLike) else source


def _open_model(source: BaseEstimator | StrPath, kind: type) -> Any:
    *others, model = thawed_steps(_open(source))
    if others or not isinstance(model, kind):
        raise InputError(f"model must be a fitted {kind.__name__}; got {model!r:.60}.")
    return model


def _open_analyzer(source: BaseEstimator | StrPath) -> Any:
    analyzer = _open(source)
    if not task_of(thawed_steps(analyzer)[0]).reads_text:
        raise InputError(f"analyzer must read raw text, as a Segmenter does; got {analyzer!r:.60}.")
    return analyzer


def _ud_parser(analyzer: Any, what: str) -> Callable[[list[str]], list[Sentence]]:
    """From texts to trees in the `ud` scheme, whose relations the rules know."""
    parser = thawed_steps(analyzer)[-1]
    relations = getattr(parser, "relations_", ())
    scheme = scheme_of_labels(relations) or "ud"
    if "obj" not in relations:
        raise InputError(f"For {what}, the analyzer must give trees in the ud or gsd scheme.")
    is_weighed = what == "triples" and isinstance(parser, ProbabilisticEstimator)
    predict = partial(predict_with_confidence, analyzer) if is_weighed else analyzer.predict
    return lambda texts: convert(predict(texts), scheme, "ud")
