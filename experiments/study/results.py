"""`Results`: what a study found, as tidy frames."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ...data.errors import InputError, check_option, unknown_name
from ...data.files import StrPath
from ...data.types.samples import as_sentences
from ...estimators.metrics.metric import Counts
from . import analysis
from .running.folds import Fold, key_values, take, text_of
from .running.steps import Outcome
from .scoring import Tally, tally
from .verdicts import TESTS, fold_table, resampled_table

if TYPE_CHECKING:
    from .study import Study


class System(NamedTuple):
    folds: list[Fold]
    outcomes: list[list[Outcome]]  # by seed, then by fold

    def predicted(self, seed: int) -> list[Any]:
        return [prediction for outcome in self.outcomes[seed] for prediction in outcome.test]


class Results:
    """Scores, verdicts and held-out predictions of named systems on the same folds.

    Where `system`, `metric` or `seed` may be left out, the first is meant.

    Attributes
    ----------
    systems, metrics : list of str
    against : dict
        For each system but the baseline, the one that it is compared with.
    scores : DataFrame
        A row for each system, seed, fold and metric.
    selected : list of str
        The units that forward selection chose, in order.
    record : dict
        Seeds, versions, parameters and checksums.
    """

    def __init__(
        self,
        study: "Study",
        systems: Mapping[str, System],
        against: dict[str, str],
        metrics: Mapping[str, Any],
        record: dict[str, Any],
    ) -> None:
        self.study, self.against, self.record = study, against, record
        self.systems, self.metrics = list(systems), list(metrics)
        self.selected: list[str] = []
        self._systems, self._tables = systems, {}
        tests = [fold.test for fold in study.folds]
        order = np.argsort(np.concatenate(tests), kind="stable")
        self._order, self._rows = order, np.concatenate(tests)[order]
        self._folds = np.repeat(np.arange(len(tests)), list(map(len, tests)))[order]
        runs = [self._predicted(name, seed) for name in systems for seed in study.seeds]
        self._tallies: dict[str, Tally] = {}
        for name, metric in metrics.items():
            counts, value = tally(name, metric, study.gold, self._rows, runs)
            shape = len(systems), len(study.seeds), *counts.shape[1:]
            self._tallies[name] = Tally(counts.reshape(shape), value)
        self.scores = self._fold_scores()

    def score(self, system: str | None = None, metric: str | None = None) -> float:
        """The score of all held-out predictions together, averaged over the seeds."""
        counts, value = self._tallies[self._metric(metric)]
        return float(value(counts[self._index(system)].sum(axis=-2)).mean())

    def table(
        self,
        metric: str | None = None,
        *,
        test: str = "randomization",
        alpha: float = 0.05,
        resamples: int | None = None,
    ) -> pd.DataFrame:
        """A row for each system and metric: its score and interval, its difference and verdict.

        Parameters
        ----------
        metric : str, optional
            By default all. Holm's correction is over the whole table.
        test : {"randomization", "bootstrap", "overlap"}
            With "overlap", a score is the mean of the folds, with Student's interval.
        alpha : float, default=0.05
        resamples : int, optional
            By default 2,000, or more if the correction needs finer p-values.
        """
        check_option("test", test, TESTS)
        if not 0 < alpha < 1:
            raise InputError(f"alpha must lie between 0 and 1; got {alpha!r}.")
        metrics = self.metrics if metric is None else [self._metric(metric)]
        key = (*metrics, test, alpha, resamples)
        if key not in self._tables:
            if test == "overlap":
                table = fold_table(self.scores, metrics, self.against, alpha)
            else:
                units = self.study.groups[self._rows]
                tallies = {name: _sum_by(self._tallies[name], units) for name in metrics}
                options = test, alpha, resamples, self.study.random_state
                table = resampled_table(tallies, self.systems, self.against, *options)
            costs = self.scores.groupby("system").agg(
                train_size=("train_size", "mean"),
                fill=("fill", "max"),
                fit_seconds=("fit_seconds", "mean"),
                predict_seconds=("predict_seconds", "mean"),
            )
            self._tables[key] = table.join(costs, on="system")
        return self._tables[key].copy()

    def verdict(self, system: str | None = None, metric: str | None = None, **options: Any) -> str:
        """ "better", "worse" or "not significant", as in `table`. By default of the last system."""
        name = self.systems[-1 if system is None else self._index(system)]
        if name not in self.against:
            raise InputError(f"{name!r} is the baseline, and is compared with nothing.")
        table = self.table(**options).set_index(["system", "metric"])
        return str(table.loc[(name, self._metric(metric)), "verdict"])

    def predictions(self, system: str | None = None, seed: int | None = None) -> pd.DataFrame:
        """Held-out predictions in the order of the samples: sample, fold, gold, predicted."""
        sides = {"gold": take(self.study.gold, self._rows)}
        sides["predicted"] = self._predicted(system, seed)
        objects = {name: np.fromiter(side, object, len(side)) for name, side in sides.items()}
        return pd.DataFrame({"sample": self._rows, "fold": self._folds, **objects}).infer_objects()

    def counts(self, system: str | None = None, metric: str | None = None) -> Counts:
        """The metric's counts by seed, row of `predictions`, and column."""
        return self._tallies[self._metric(metric)].counts[self._index(system)].copy()

    def scores_by(self, key: Any, metric: str | None = None) -> pd.DataFrame:
        """Each system's score for each value of a key: one a sample, or a function of a sample."""
        values = take(key_values(key, self.study.X, "key"), self._rows)
        numbers, keys = pd.factorize(pd.Series(values), sort=True, use_na_sentinel=False)
        counts, value = _sum_by(self._tallies[self._metric(metric)], numbers)
        columns = {"key": keys, "samples": np.bincount(numbers)}
        scores = zip(self.systems, value(counts).mean(axis=1), strict=True)
        frames = [pd.DataFrame({"system": name, **columns, "score": own}) for name, own in scores]
        return pd.concat(frames, ignore_index=True)

    def errors(self, by: str, systems: Iterable[str] | None = None) -> pd.DataFrame:
        """Each system's `error_table`, under the first seed. Known words are those of each fold."""
        frames = []
        for name in [systems] if isinstance(systems, str) else systems or self.systems:
            folds, outcomes = self._systems[self.systems[self._index(name)]]
            counts = Counter()
            for fold, outcome in zip(folds, outcomes[0], strict=True):
                seen = take(self.study.gold, fold.train) if by == "unknown_words" else ()
                known = {word for sample in as_sentences(seen) for word in sample.words or ()}
                gold = take(self.study.gold, fold.test)
                counts += analysis.count_errors(gold, outcome.test, by, known)
            frames.append(analysis.summarize_errors(counts, by))
            frames[-1].insert(0, "system", name)
        return pd.concat(frames, ignore_index=True)

    def confusions(self, system: str | None = None, by: str | None = None) -> pd.DataFrame:
        """The gold and predicted relations, tags or labels that differ, the commonest first."""
        gold = take(self.study.gold, self._rows)
        return analysis.confusions(gold, self._predicted(system, None), by)

    def disagreements(self, first: str, second: str, metric: str | None = None) -> pd.DataFrame:
        """The samples on which two systems predict differently, the widest gap in score first."""
        frame = self.predictions(first).rename(columns={"predicted": "first"})
        frame["second"] = self.predictions(second)["predicted"]
        samples = take(key_values(text_of, self.study.X, "text"), self._rows)
        frame.insert(2, "text", [text or "" for text in samples])
        counts, value = self._tallies[self._metric(metric)]
        frame["first_score"] = value(counts[self._index(first), 0])
        frame["second_score"] = value(counts[self._index(second), 0])
        pairs = zip(frame["first"], frame["second"], strict=True)
        frame = frame.loc[[bool(np.any(one != other)) for one, other in pairs]]
        gaps = np.abs(frame["first_score"] - frame["second_score"]).to_numpy()
        return frame.iloc[np.argsort(-gaps, kind="stable")].reset_index(drop=True)

    def plot(self, metric: str | None = None, **options: Any) -> str:
        """An SVG picture of the changes with their intervals, or of a learning curve."""
        from .reports.plots import plot_table

        table = self.table(**options)
        return plot_table(table.loc[table["metric"] == self._metric(metric)])

    def render(self, format: str = "text", **options: Any) -> str:
        """The table as text, csv, json, markdown, latex or html. Options are those of `table`."""
        from .reports.formats import render

        return render(self, format, **options)

    def save(self, path: StrPath, **options: Any) -> None:
        """Write a .txt, .csv, .json, .md, .tex or .html file, whole or not at all."""
        from .reports.formats import save

        save(self, path, **options)

    def __repr__(self) -> str:
        return self.render()

    def _index(self, system: str | None) -> int:
        if system is not None and system not in self.systems:
            raise unknown_name("system", system, self.systems)
        return 0 if system is None else self.systems.index(system)

    def _metric(self, metric: str | None) -> str:
        if metric is not None and metric not in self.metrics:
            raise unknown_name("metric", metric, self.metrics)
        return metric or self.metrics[0]

    def _predicted(self, system: str | None, seed: int | None) -> list[Any]:
        if seed is not None:
            check_option("seed", seed, self.study.seeds)
        run = 0 if seed is None else self.study.seeds.index(seed)
        return take(self._systems[self.systems[self._index(system)]].predicted(run), self._order)

    def _fold_scores(self) -> pd.DataFrame:
        rows = []
        for metric, whole in self._tallies.items():
            scores = whole.value(_sum_by(whole, self._folds).counts)
            for (number, run, fold), score in np.ndenumerate(scores):
                name = self.systems[number]
                if not np.isfinite(score):
                    raise InputError(f"The metric {metric} is {score} on fold {fold} of {name!r}.")
                folds, outcomes = self._systems[name]
                place = name, self.study.seeds[run], fold, metric
                rows.append((*place, score, *map(len, folds[fold]), *outcomes[run][fold][3:]))
        columns = ["system", "seed", "fold", "metric", "score", "train_size", "test_size"]
        return pd.DataFrame(rows, columns=[*columns, *Outcome._fields[3:]]).astype({"fill": float})


def _sum_by(whole: Tally, keys: np.ndarray) -> Tally:
    order = np.argsort(keys, kind="stable")
    starts = np.unique(keys[order], return_index=True)[1]
    return whole._replace(counts=np.add.reduceat(whole.counts[..., order, :], starts, axis=-2))
