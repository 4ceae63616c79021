"""Parses that say how sure they are, and the ones that are most worth correcting."""

from typing import Any

from ..data.errors import InputError
from ..data.types.confidence import confidences, with_confidence
from ..data.types.samples import as_sentences
from ..data.types.sentence import Sentence
from .base import Samples, Stage, task_of
from .probabilities import ProbabilisticEstimator
from .steps import thawed_steps

_OVERHEAD = 5  # the work of taking up a sentence, in words; it keeps fragments from coming first


def predict_with_confidence(model: Any, X: Samples) -> list[Sentence]:
    """Predict, and write the probability of each word's tags and head in its MISC.

    Parameters
    ----------
    model : Tagger, MSTParser, or a Pipeline or `FineTuner` that ends in one
        A fitted model.
    X : list, array or Series
        Samples, as for the model's `predict`.

    Returns
    -------
    list of Sentence
        What `predict` gives, with `TagConfidence` and `HeadConfidence`. Pictures draw an arc
        the fainter, the less sure it is.

    Examples
    --------
    >>> import jufa
    >>> [tree] = predict_with_confidence(jufa.load()[2:], [[("好", "ADJ")]])
    >>> tree.misc
    ('HeadConfidence=1.000',)
    """
    steps = confident_steps(model)
    sentences = as_sentences(X)
    for step in steps:
        found = step.predict(sentences)
        if isinstance(step, ProbabilisticEstimator):
            layer = "upos" if task_of(step).stage is Stage.TAGGER else "heads"
            sure = map(step._probability_of, found, step._predict_proba(sentences), strict=True)
            found = [
                with_confidence(s, layer, p.tolist()) for s, p in zip(found, sure, strict=True)
            ]
        sentences = found
    return sentences


def rank_by_doubt(model: Any, X: Samples) -> list[Sentence]:
    """Parse sentences, and put first those that are most worth correcting.

    Parameters
    ----------
    model : Tagger, MSTParser, or a Pipeline or `FineTuner` that ends in one
        A fitted model.
    X : list, array or Series
        Samples, as for the model's `predict`.

    Returns
    -------
    list of Sentence
        As `predict_with_confidence` gives them, by the falling share of heads that are expected
        to be wrong. Ties keep their order.

    Examples
    --------
    >>> import jufa
    >>> ranked = rank_by_doubt(jufa.load(), ["我来了。", "咬死猎人的狗跑了的消息传开了。"])
    >>> ranked[0].text
    '咬死猎人的狗跑了的消息传开了。'
    """
    return sorted(predict_with_confidence(model, X), key=doubt, reverse=True)


def doubt(sentence: Sentence) -> float:
    """The heads, or without a tree the tags, that are expected to be wrong, for the work spent."""
    sure = confidences(sentence, "heads") or confidences(sentence, "upos") or ()
    wrong = sum(1 - confidence for confidence in sure if confidence is not None)
    return wrong / (len(sentence) + _OVERHEAD)


def confident_steps(model: Any) -> list[Any]:
    """The model's steps, the last of which must give probabilities."""
    steps = thawed_steps(model)
    if not isinstance(steps[-1], ProbabilisticEstimator):
        raise InputError(
            f"{type(steps[-1]).__name__} gives no probabilities for words. "
            "Use a model that ends in an MSTParser or a Tagger."
        )
    return steps
