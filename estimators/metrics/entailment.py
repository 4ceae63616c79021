"""Scores of entailment labels, and of chunk boundaries."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...data.errors import InputError
from ...data.types.chunk import ENTAILMENT, Chunk
from .metric import Counts, Metric, f1, precision, recall


def is_entailment(labels: Sequence[Any]) -> np.ndarray:
    """Which labels are "entailment", in any letter case. Every other string is "unknown"."""
    for row, label in enumerate(labels):
        if not isinstance(label, str):
            raise InputError(
                f'Label {row} must be a string such as "entailment"; got {label!r:.40}. '
                "Pass the gold labels as y."
            )
    return np.array([label.strip().lower() == ENTAILMENT for label in labels])


def _count_yes(gold: Sequence[Any], predicted: Sequence[Any]) -> Counts:
    wanted, found = is_entailment(gold), is_entailment(predicted)
    return np.column_stack([wanted & found, wanted, found]).astype(float)


def _count_right(gold: Sequence[Any], predicted: Sequence[Any]) -> Counts:
    right = is_entailment(gold) == is_entailment(predicted)
    return np.column_stack([right, np.ones((len(right), 2))])


def _count_chunks(gold: Sequence[Sequence[Chunk]], predicted: Sequence[Sequence[Chunk]]) -> Counts:
    rows = []
    for pair in zip(gold, predicted, strict=True):
        if not all(isinstance(chunk, Chunk) for chunks in pair for chunk in chunks):
            raise InputError("Boundaries are scored on lists of chunks, as `chunks` gives them.")
        wanted, found = ({(c.premise, c.hypothesis) for c in chunks} for chunks in pair)
        rows.append((len(wanted & found), len(wanted), len(found)))
    return np.array(rows, float)


METRICS = {
    "entailment_accuracy": Metric(_count_right, recall),
    "entailment_precision": Metric(_count_yes, precision),
    "entailment_recall": Metric(_count_yes, recall),
    "entailment_f1": Metric(_count_yes, f1),
    "chunk_precision": Metric(_count_chunks, precision),
    "chunk_recall": Metric(_count_chunks, recall),
    "chunk_f1": Metric(_count_chunks, f1),
}
