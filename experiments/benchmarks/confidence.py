"""How well the probabilities of heads and tags are calibrated, and how fast they come.

python -m jufa.experiments.benchmarks.confidence DATA [--subset dev]

DATA holds ud_chinese_gsd/, ud_chinese_hk/ and ud_chinese_cfl/.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from ...data import Sentence, convert, fetch_ud_chinese_gsd
from ...data.types.confidence import confidences
from ...estimators import MSTParser, Tagger, predict_with_confidence
from ...estimators.metrics.dependency import IS_RIGHT, align
from ...estimators.storage.persistence import load
from ...features.types import Floats
from ..datasets.treebanks import split_cfl, split_hk
from ..scripts import run_script

BINS = 10


def calibration_error(confidence: Floats, right: Floats) -> float:
    """The mean gap between confidence and accuracy, in bins of equal width."""
    bins = np.minimum(confidence * BINS, BINS - 1).astype(np.int64)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def measures(gold: Sequence[Sentence], found: Sequence[Sentence], layer: str) -> dict[str, float]:
    """Over the predicted words. One with the wrong span is wrong."""
    is_right = IS_RIGHT["tags" if layer == "upos" else layer]
    sure = []
    right = []
    for pair in map(align, gold, found, strict=True):
        hits = {match for word, match in pair.matches.items() if is_right(pair, word)}
        sure += confidences(pair.predicted, layer) or []
        right += [word in hits for word in range(len(pair.predicted))]
    return {
        "right": float(np.mean(right)),
        "confidence": float(np.mean(sure)),
        "error": calibration_error(np.array(sure), np.array(right, np.float64)),
        "AUC": np.asarray(roc_auc_score(right, sure)).item(),
    }


def trials(data: Path, subset: str) -> Iterator[tuple[str, Any, list[Sentence]]]:
    """Each row's name, model and gold. All but one start from gold words."""
    train, gsd = (fetch_ud_chinese_gsd(part, data_home=data).data for part in ("train", subset))
    converted = convert(gsd, "gsd", "ud")
    analyzer = load()
    yield "analyzer, GSD converted", analyzer[1:], converted
    yield "analyzer, GSD converted, raw text", analyzer, converted
    if subset == "test":
        yield "analyzer, HK held out", analyzer[1:], split_hk(data).held_out
        yield "analyzer, CFL held out", analyzer[1:], split_cfl(data).held_out
    yield "gsd, GSD", load("gsd")[1:], gsd
    for size in (100, 1000):
        yield f"new, {size} trees", make_pipeline(Tagger(), MSTParser()).fit(train[:size]), gsd


def seconds(function: Callable[[Any], object], samples: Sequence[object]) -> float:
    """The least processor time of five calls."""
    times = []
    for _ in range(5):
        start = time.process_time()
        function(samples)
        times.append(time.process_time() - start)
    return min(times)


def main(data: Path, subset: Literal["test", "dev"] = "test") -> None:
    rows = []
    for name, model, gold in trials(data, subset):
        found = predict_with_confidence(model, gold)
        rows += [{"layer": x, "trial": name, **measures(gold, found, x)} for x in ("heads", "upos")]
    print(pd.DataFrame(rows).sort_values("layer", kind="stable").round(3).to_string(index=False))
    analyzer = load()
    samples = analyzer.predict(fetch_ud_chinese_gsd(subset, data_home=data).data)
    for name, model in (("analyzer", analyzer), ("parser", analyzer[2]), ("tagger", analyzer[1])):
        share = seconds(model.predict, samples) / seconds(model.predict_proba, samples)
        print(f"The {name}'s predict_proba has {share:.2f} of the speed of its predict.")


if __name__ == "__main__":
    run_script(main)
