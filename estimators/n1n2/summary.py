"""Accuracy, with the two figures that say whether it means anything."""

from collections import Counter
from collections.abc import Collection

from ..metrics.scoring import evaluate


def summarize(gold: Collection[object], predicted: Collection[object]) -> str:
    """One line with accuracy, the majority baseline and macro-F1.

    >>> summarize(["定中", "定中", "定中", "并列"], ["定中"] * 4)
    'accuracy 75.00, majority baseline 75.00, macro-F1 42.86 (4 pairs)'
    """
    accuracy, macro_f1 = evaluate(gold, predicted, "accuracy", "macro_f1").values()
    baseline = max(Counter(gold).values()) / len(gold)
    return (
        f"accuracy {100 * accuracy:.2f}, majority baseline {100 * baseline:.2f}, "
        f"macro-F1 {100 * macro_f1:.2f} ({len(gold):,} pairs)"
    )
