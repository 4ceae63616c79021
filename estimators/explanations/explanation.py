"""`Explanation`: the features that set two analyses apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...data.errors import InputError, unknown_name
from ...features.types import Bools


class Fired(NamedTuple):
    """One occurrence of a feature."""

    group: str
    template: str
    feature: str
    weight: float


@dataclass(frozen=True, eq=False)
class Explanation[Analysis]:
    """Why a model prefers one analysis to another.

    Attributes
    ----------
    question : str
    best, other : Sentence, Frame or label
        The model's analysis, and its best one that makes the other choice.
    margin : float
        How much higher `best` scores.
    features : DataFrame
        A row for each feature that the two have in different numbers: its `group`, `template`
        and name (`feature`), its `weight`, how many more times `best` has it (`count`), and their
        product (`contribution`). The contributions sum to `margin`; the largest come first.
    note : str
        Anything else that bears on the choice.

    Examples
    --------
    >>> import jufa
    >>> why = jufa.estimators.explain_tag(jufa.load(), "我喜欢猫。", word=2)
    >>> why.features.columns.tolist()
    ['group', 'template', 'feature', 'weight', 'count', 'contribution']
    """

    question: str
    best: Analysis
    other: Analysis
    margin: float
    features: pd.DataFrame
    note: str = ""

    def by_group(self) -> pd.DataFrame:
        """Sum the contributions over each template group.

        Returns
        -------
        DataFrame
            The columns are group and contribution. The largest contribution comes first.
        """
        sums = pd.DataFrame(self.features.groupby("group", as_index=False)["contribution"].sum())
        return sums.sort_values("contribution", ascending=False, ignore_index=True)

    def summary(self, top: int = 10) -> str:
        """Write the question, the margin and the largest contributions as text.

        Parameters
        ----------
        top : int, default=10
            How many features to name. The others are summed on one line.

        Returns
        -------
        str
        """
        shown = self.features["contribution"][:top]
        rest = self.features["contribution"][top:]
        rows = zip(shown, self.features["feature"], strict=False)
        lines = [self.question, f"{self.margin:+8.3f}  in all, from:"]
        lines += [f"{contribution:+8.3f}  {feature}" for contribution, feature in rows]
        if len(rest):
            lines.append(f"{rest.sum():+8.3f}  {len(rest)} other features")
        return "\n".join([*lines, self.note]).rstrip()

    def __repr__(self) -> str:
        return self.summary()


def contrast(best: Iterable[Fired], other: Iterable[Fired]) -> pd.DataFrame:
    """The table for `Explanation.features`."""
    counts: dict[Fired, int] = {}
    for sign, features in ((1, best), (-1, other)):
        for fired in features:
            counts[fired] = counts.get(fired, 0) + sign
    rows = [(*f, count, count * f.weight) for f, count in counts.items() if count and f.weight]
    rows.sort(key=lambda row: -abs(row[-1]))
    return pd.DataFrame(rows, columns=pd.Index([*Fired._fields, "count", "contribution"]))


def find_rivals(
    labels: Sequence[Sequence[str]], kind: str, wanted: str | None, chosen: int
) -> Bools:
    """Which labels, each a tuple of names, answer to `wanted`; or all but the chosen one."""
    if wanted is None:
        return np.arange(len(labels)) != chosen
    if wanted in labels[chosen]:
        raise InputError(f"The model chose {wanted} itself. Name another {kind}.")
    rivals = np.array([wanted in label for label in labels])
    if not rivals.any():
        raise unknown_name(kind, wanted, sorted({name for label in labels for name in label}))
    return rivals
