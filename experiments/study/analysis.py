"""Error analysis of sentences and of labels."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...data.errors import InputError, unknown_name
from ...data.types.samples import as_list, as_sentences
from ...data.types.sentence import Sentence
from ...estimators.metrics.dependency import IS_RIGHT, align
from ...estimators.metrics.labels import is_label
from ...estimators.metrics.metric import f1, precision, recall

# For each way to class a word: the layer that it reads, and its classes if they have an order.
_ARCS = ("root", "1", "2", "3-6", "7+")
_LENGTHS = ("1-10", "11-20", "21-30", "31-40", "41+")
_LAYERS = ("relations", "heads", "upos", "xpos", "words")
WAYS: dict[str, tuple[str, Sequence[str]]] = {
    "relation": ("relations", ()),
    "arc_length": ("heads", _ARCS),
    "upos": ("upos", ()),
    "sentence_length": ("words", _LENGTHS),
    "unknown_words": ("words", ("known", "unknown")),
}


def shared_layers(gold: Sequence[Any], predicted: Sequence[Any]) -> list[str]:
    """The layers that every sentence on both sides has, the deepest first."""
    samples = (*gold, *predicted)
    return [
        layer for layer in IS_RIGHT if all(getattr(s, layer, None) is not None for s in samples)
    ]


def ways_for(gold: Sequence[Any], predicted: Sequence[Any]) -> list[str]:
    """What `by` may be for these samples."""
    if all(map(is_label, (*gold, *predicted))):
        return ["label"]
    sentences = all(isinstance(sample, Sentence) for sample in (*gold, *predicted))
    layers = shared_layers(gold, predicted) if sentences else []
    return [way for way, (layer, _) in WAYS.items() if layer in layers]


def error_table(
    gold: Any, predicted: Any, by: str, known: Collection[str] | None = None
) -> pd.DataFrame:
    """Precision, recall and F1 for each class of word, or for each label.

    A word is right if the deepest layer that both sides have is right: head and relation, head,
    tag, or span.

    Parameters
    ----------
    by : {"relation", "arc_length", "upos", "sentence_length", "unknown_words", "label"}
    known : set of str, optional
        The words seen in training, for "unknown_words".

    Examples
    --------
    >>> error_table(["a", "a", "b"], ["a", "b", "b"], "label")["recall"].tolist()
    [0.5, 1.0]
    """
    return summarize_errors(count_errors(gold, predicted, by, known), by)


def count_errors(gold: Any, predicted: Any, by: str, known: Any) -> Counter[tuple[Any, str]]:
    """For each class: its gold and predicted items, and how many of each are right."""
    gold, predicted = _checked(gold, predicted, by)
    if by == "unknown_words" and known is None:
        raise InputError("Errors by unknown_words need the words seen in training, as known=.")
    counts: Counter[tuple[Any, str]] = Counter()
    for side, kind, right in _items(gold, predicted, by, known):
        counts[kind, side] += 1
        counts[kind, f"{side} right"] += right
    return counts


def summarize_errors(counts: Counter[tuple[Any, str]], by: str) -> pd.DataFrame:
    seen = {kind for kind, _ in counts}
    order = WAYS[by][1] if by in WAYS else ()
    kinds = [kind for kind in order if kind in seen]
    kinds = kinds or sorted(seen, key=lambda kind: (-counts[kind, "gold"], str(kind)))
    gold, found, gold_right, found_right = (
        np.array([counts[kind, column] for kind in kinds])
        for column in ("gold", "predicted", "gold right", "predicted right")
    )
    # A right word may fall in one class by its gold tag and in another by its predicted tag.
    precise = precision(np.column_stack([found_right, gold, found]))
    complete = recall(np.column_stack([gold_right, gold, found]))
    both = f1(np.column_stack([precise * complete, precise, complete]))
    scores = {"precision": precise, "recall": complete, "f1": both}
    return pd.DataFrame({by: kinds, "gold": gold, "predicted": found, **scores})


def confusions(gold: Any, predicted: Any, by: str | None = None) -> pd.DataFrame:
    """How often each gold relation, upos or label was taken for another, the commonest first.

    >>> confusions(["a", "a", "b"], ["b", "b", "b"]).to_numpy().tolist()
    [['a', 'b', 2]]
    """
    gold, predicted = as_list(gold, "The gold"), as_list(predicted, "The prediction")
    if any(isinstance(sample, Sentence) for sample in predicted):
        gold = as_sentences(gold, "the gold")
    ways = [way for way in ways_for(gold, predicted) if way in ("relation", "upos", "label")]
    if (by := by or next(iter(ways), None)) not in ways:
        raise InputError(f"Confusions need relations, tags or labels; these have: {ways}.")
    gold, predicted = _checked(gold, predicted, by)
    pairs: Any = zip(gold, predicted, strict=True)
    if by != "label":
        pairs = (
            (_classify(pair.gold, word, by), _classify(pair.predicted, match, by))
            for pair in map(align, gold, predicted)
            for word, match in pair.matches.items()
        )
    counts = Counter((wanted, found) for wanted, found in pairs if wanted != found)
    rows = [(*pair, count) for pair, count in counts.most_common()]
    return pd.DataFrame(rows, columns=["gold", "predicted", "count"])


def _checked(gold: Any, predicted: Any, by: Any) -> tuple[list[Any], list[Any]]:
    if by not in (*WAYS, "label"):
        raise unknown_name("breakdown", by, [*WAYS, "label"])
    read = as_list if by == "label" else as_sentences
    gold, predicted = read(gold, "the gold"), read(predicted, "the prediction")
    if len(gold) != len(predicted) or not gold:
        raise InputError(f"Cannot score {len(predicted)} predictions against {len(gold)} gold.")
    if by not in (ways := ways_for(gold, predicted)):
        raise InputError(f"These samples cannot be broken down by {by}. They can by: {ways}.")
    return gold, predicted


def _items(gold: Any, predicted: Any, by: str, known: Any) -> Iterator[tuple[str, Any, bool]]:
    """Each gold and each predicted item's side, class, and whether it is right."""
    if by == "label":
        for wanted, found in zip(gold, predicted, strict=True):
            yield "gold", wanted, bool(wanted == found)
            yield "predicted", found, bool(wanted == found)
        return
    is_right = IS_RIGHT[shared_layers(gold, predicted)[0]]
    for pair in map(align, gold, predicted):
        hits = {word: match for word, match in pair.matches.items() if is_right(pair, word)}
        sides = ("gold", pair.gold, hits), ("predicted", pair.predicted, set(hits.values()))
        length = _LENGTHS[min((len(pair.gold) - 1) // 10, len(_LENGTHS) - 1)]
        for side, sentence, right in sides:
            for word in range(len(sentence)):
                kind = length if by == "sentence_length" else _classify(sentence, word, by, known)
                yield side, kind, word in right


def _classify(sentence: Any, word: int, by: Any, known: Any = None) -> str:
    if by == "unknown_words":
        return "known" if sentence.words[word] in known else "unknown"
    if by == "arc_length":
        length = abs(sentence.heads[word] - word - 1) if sentence.heads[word] else 0
        return _ARCS[min(length, 3) + (length > 6)]
    return sentence.upos[word] if by == "upos" else sentence.relations[word].partition(":")[0]
