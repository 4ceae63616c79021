"""Scores, intervals, differences and verdicts, as the rows of a table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import significance
from .scoring import Tally

TESTS = ("randomization", "bootstrap", "overlap")
COLUMNS = (
    *("system", "metric", "score", "low", "high", "seed_sd"),
    *("against", "delta", "delta_low", "delta_high", "p", "p_holm", "verdict"),
)


def resampled_table(
    tallies: Mapping[str, Tally],
    systems: list[str],
    against: Mapping[str, str],
    test: str,
    alpha: float,
    resamples: int | None,
    random_state: int,
) -> pd.DataFrame:
    """A difference must pass the test on the samples and the test on the seeds, after Holm."""
    if resamples is None:
        resamples = max(2_000, round(5 * len(against) * len(tallies) / alpha))
    if test == "bootstrap":
        paired = significance.paired_bootstrap
    else:
        paired = significance.approximate_randomization
    ours = list(map(systems.index, against))
    theirs = list(map(systems.index, against.values()))
    rows: list[dict[str, Any]] = []
    for metric, (counts, value) in tallies.items():
        scores = value(counts.sum(axis=-2))
        drawn = significance.bootstrap_scores(counts, value, resamples, random_state)
        block = []
        for name, by_seed, resampled in zip(systems, scores, drawn, strict=True):
            low, high = significance.interval(by_seed, resampled, alpha)
            spread = by_seed.std(ddof=1) if len(by_seed) > 1 else np.nan
            row = {"system": name, "metric": metric, "score": by_seed.mean()}
            block.append(row | {"low": low, "high": high, "seed_sd": spread})
        options = {"resamples": resamples, "random_state": random_state}
        p_values = paired(counts[ours], counts[theirs], value, **options) if against else []
        for one, other, p in zip(ours, theirs, p_values, strict=True):
            gaps = scores[one] - scores[other], drawn[one] - drawn[other]
            low, high = significance.interval(*gaps, alpha)
            block[one] |= {"against": systems[other], "p": max(p, significance.seed_p_value(*gaps))}
            block[one] |= {"delta": gaps[0].mean(), "delta_low": low, "delta_high": high}
        rows += block
    tested = [row for row in rows if "p" in row]
    for row, p in zip(tested, significance.holm([row["p"] for row in tested]), strict=True):
        row |= {"p_holm": p, "verdict": _verdict(row["delta"], p <= alpha)}
    return pd.DataFrame(rows, columns=list(COLUMNS))


def fold_table(
    scores: pd.DataFrame, metrics: Sequence[str], against: Mapping[str, str], alpha: float
) -> pd.DataFrame:
    """Means of the folds. Two systems differ if their intervals do not meet."""
    by_fold: Any = scores.groupby(["metric", "system", "fold"])["score"].mean()
    by_seed: Any = scores.groupby(["metric", "system", "seed"], dropna=False)["score"].mean()
    rows = []
    for metric in metrics:
        for name in dict.fromkeys(scores["system"]):
            own = by_fold[metric, name]
            low, high = significance.fold_interval(own, alpha)
            row = {"system": name, "metric": metric, "score": own.mean(), "low": low, "high": high}
            row["seed_sd"] = by_seed[metric, name].std()
            if name in against:
                other = by_fold[metric, against[name]]
                delta = own.mean() - other.mean()
                apart = not significance.intervals_overlap(own, other, alpha)
                row |= {"against": against[name], "delta": delta, "verdict": _verdict(delta, apart)}
            rows.append(row)
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _verdict(delta: float, significant: bool) -> str:
    if not significant:
        return "not significant"
    return "better" if delta > 0 else "worse"
