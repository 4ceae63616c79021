"""`HeldOut`: the predictions of a study's systems, with their scores and their errors."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...data.display.drawing import Drawable, Picture, draw_captioned
from ...data.errors import InputError, check_integer, check_option, unknown_name
from ...data.types.frame import Frame
from ...data.types.samples import as_sentences
from ...estimators.metrics.labels import is_label, read_labels
from ...estimators.metrics.metric import Counts
from . import analysis
from .breakdowns import CONFUSABLE, Item, breakdowns_for
from .design import Design, SystemRuns
from .pairs import LabelledPairs
from .running.folds import Fold, Key, key_values, take, texts_of
from .scoring import MetricFunction, Tally, sum_by, tally

_ANALYSED_SYSTEMS = 5  # in the HTML report


class HeldOut:
    """The part of `Results` that needs no test of significance."""

    def __init__(
        self,
        design: Design,
        systems: Mapping[str, SystemRuns],
        metrics: Mapping[str, MetricFunction],
    ) -> None:
        self.systems = list(systems)
        self.metrics = list(metrics)
        self._design = design
        self._systems = systems
        tests = [fold.test for fold in design.folds]
        self._order = np.argsort(np.concatenate(tests), kind="stable")
        self._rows = np.concatenate(tests)[self._order]
        self._folds = np.repeat(np.arange(len(tests)), list(map(len, tests)))[self._order]
        runs = [self._predicted(name, seed) for name in systems for seed in design.seeds]
        self._tallies: dict[str, Tally] = {}
        for name, metric in metrics.items():
            if len(systems) > 1:  # among the others, one in a foreign scheme would pass unseen
                for system, run in zip(systems, runs[:: len(design.seeds)], strict=True):
                    tally(f"{name} of {system!r}", metric, design.gold, self._rows, [run])
            counts, value = tally(name, metric, design.gold, self._rows, runs)
            shape = len(systems), len(design.seeds), *counts.shape[1:]
            self._tallies[name] = Tally(counts.reshape(shape), value)

    def score(self, system: str | None = None, metric: str | None = None) -> float:
        """Score all held-out predictions together.

        Parameters
        ----------
        system, metric : str, optional
            By default the first.

        Returns
        -------
        float
            The mean over the seeds.
        """
        counts, value = self._tallies[self._metric_name(metric)]
        return float(value(counts[self._index(system)].sum(axis=-2)).mean())

    def predictions(self, system: str | None = None, seed: int | None = None) -> pd.DataFrame:
        """List a system's held-out predictions.

        Parameters
        ----------
        system : str, optional
            By default the first.
        seed : int, optional
            By default the first.

        Returns
        -------
        DataFrame
            The columns sample, fold, gold and predicted, in the order of the samples.
        """
        sides = {
            "gold": take(self._design.gold, self._rows),
            "predicted": self._predicted(system, seed),
        }
        objects = {name: np.fromiter(side, object, len(side)) for name, side in sides.items()}
        return pd.DataFrame({"sample": self._rows, "fold": self._folds, **objects}).infer_objects()

    def counts(self, system: str | None = None, metric: str | None = None) -> Counts:
        """Get a metric's counts, for a test of your own.

        Parameters
        ----------
        system, metric : str, optional
            By default the first.

        Returns
        -------
        ndarray of shape (seeds, rows of `predictions`, the metric's columns)
        """
        return self._tallies[self._metric_name(metric)].counts[self._index(system)].copy()

    def scores_by(self, key: Key, metric: str | None = None) -> pd.DataFrame:
        """Score each system on the samples that share a key, such as a genre.

        Parameters
        ----------
        key : sequence or callable
            A value for each sample, or a function of a sample.
        metric : str, optional
            By default the first.

        Returns
        -------
        DataFrame
            The columns system, key, samples and score.
        """
        values = take(key_values(key, self._design.X, "key"), self._rows)
        numbers, keys = pd.factorize(pd.Series(values), sort=True, use_na_sentinel=False)
        counts, value = sum_by(self._tallies[self._metric_name(metric)], numbers)
        columns = {"key": keys, "samples": np.bincount(numbers)}
        scores = zip(self.systems, value(counts).mean(axis=1), strict=True)
        frames = [pd.DataFrame({"system": name, **columns, "score": own}) for name, own in scores]
        return pd.concat(frames, ignore_index=True)

    def errors(self, by: str, systems: Iterable[str] | None = None) -> pd.DataFrame:
        """Break each system's errors down by class, under the first seed.

        Parameters
        ----------
        by : str
            As for `error_table`. The known words are those of each training fold. Pairs of nouns
            also have "unknown_words". Pairs of sentences have "sentence_length", in the premise's
            characters, and with a chunker "rule".
        systems : str or list of str, optional
            By default all.

        Returns
        -------
        DataFrame
            The columns of `error_table`, after one for the system.
        """
        names = [systems] if isinstance(systems, str) else systems or self.systems
        frames = []
        for name in names:
            frame = analysis.summarize_errors(self._error_items(name, by), by)
            frame.insert(0, "system", name)
            frames.append(frame)
        return pd.concat(frames, ignore_index=True)

    def confusions(self, system: str | None = None, by: str | None = None) -> pd.DataFrame:
        """Count how often a system took each relation, tag, role, frame or label for another.

        Parameters
        ----------
        system : str, optional
            By default the first.
        by : {"relation", "upos", "role", "frame", "label"}, optional
            By default the first of these that the samples have.

        Returns
        -------
        DataFrame
            The columns gold, predicted and count, the commonest first.
        """
        gold = take(self._design.gold, self._rows)
        return analysis.confusions(gold, self._predicted(system, None), by)

    def disagreements(self, first: str, second: str, metric: str | None = None) -> pd.DataFrame:
        """List the samples on which two systems predict differently.

        Parameters
        ----------
        first, second : str
            The systems.
        metric : str, optional
            By default the first.

        Returns
        -------
        DataFrame
            Each sample's text and gold, and both predictions and scores. The widest gap is first.
        """
        frame = self.predictions(first).rename(columns={"predicted": "first"})
        frame["second"] = self.predictions(second)["predicted"]
        samples = take(texts_of(self._design.X), self._rows)
        frame.insert(2, "text", [text or "" for text in samples])
        counts, value = self._tallies[self._metric_name(metric)]
        frame["first_score"] = value(counts[self._index(first), 0])
        frame["second_score"] = value(counts[self._index(second), 0])
        pairs = zip(frame["first"], frame["second"], strict=True)
        frame = frame.loc[[bool(np.any(one != other)) for one, other in pairs]]
        gaps = np.abs(frame["first_score"] - frame["second_score"]).to_numpy()
        return frame.iloc[np.argsort(-gaps, kind="stable")].reset_index(drop=True)

    def draw(self, first: str, second: str, metric: str | None = None, limit: int = 10) -> Picture:
        """Draw the samples on which two systems differ most, each under its gold.

        Parameters
        ----------
        first, second : str
            The systems.
        metric : str, optional
            It orders the samples, as in `disagreements`.
        limit : int, default=10
            The most samples to draw.

        Returns
        -------
        str
            SVG text, in which mistakes are red and dashed. A notebook shows it as a picture.
        """
        check_integer("limit", limit, 1)
        rows = self.disagreements(first, second, metric).head(limit)
        figures = []
        for row, *answers in rows[["sample", "gold", "first", "second"]].to_numpy():
            names = f"sample {row}, gold", first, second
            estimators = None, self._runs(first).estimator, self._runs(second).estimator
            if self._pairs is None:
                items = [a if isinstance(a, Drawable) else _as_sentence(a) for a in answers]
            else:
                labels = read_labels(answers[:1], answers[1:2])[0] + answers[1:]
                names = [f"{name}: {label}" for name, label in zip(names, labels, strict=True)]
                items = list(map(self._pairs.drawable, [row] * 3, labels, estimators, strict=True))
            figures += [(name, item, items[0]) for name, item in zip(names, items, strict=True)]
        return draw_captioned(figures)

    @cached_property
    def _pairs(self) -> LabelledPairs | None:
        return LabelledPairs.of(self._design.X, self._design.gold)

    def _runs(self, system: str | None) -> SystemRuns:
        return self._systems[self.systems[self._index(system)]]

    def _index(self, system: str | None) -> int:
        if system is not None and system not in self.systems:
            raise unknown_name("system", system, self.systems)
        return 0 if system is None else self.systems.index(system)

    def _metric_name(self, metric: str | None) -> str:
        if metric is not None and metric not in self.metrics:
            raise unknown_name("metric", metric, self.metrics)
        return metric or self.metrics[0]

    def _predicted(self, system: str | None, seed: int | None) -> list[Any]:
        if seed is not None:
            check_option("seed", seed, self._design.seeds)
        run = 0 if seed is None else self._design.seeds.index(seed)
        return take(self._runs(system).predicted(run), self._order)

    def _pair_breakdowns(self, systems: Iterable[str]) -> list[str]:
        estimators = (self._runs(name).estimator for name in systems)
        return [] if self._pairs is None else self._pairs.breakdowns(estimators)

    def _error_items(self, system: str, by: str) -> Iterator[Item]:
        runs = self._runs(system)
        if self._pairs is not None and by in self._pair_breakdowns([system]):
            yield from self._pairs.items(by, runs.folds, runs.predicted(0), runs.estimator)
        elif by == "unknown_words":
            for fold, outcome in zip(runs.folds, runs.outcomes[0], strict=True):
                gold = take(self._design.gold, fold.test)
                yield from analysis.error_items(gold, outcome.test, by, self._training_words(fold))
        else:
            gold = take(self._design.gold, self._rows)
            yield from analysis.error_items(gold, self._predicted(system, None), by, None)

    def _training_words(self, fold: Fold) -> set[str]:
        """The words of the sentences, or the targets of the frames."""
        gold = take(self._design.gold, fold.train)
        if all(isinstance(sample, Frame) for sample in gold):
            return {frame.word for frame in gold}
        return {word for s in as_sentences(gold) if s.words for word in s.words}

    def _error_analysis(self) -> analysis.ErrorAnalysis:
        """Of the first system, and of those furthest from it."""
        first, *others = self.systems
        others.sort(key=lambda name: -abs(self.score(name) - self.score(first)))
        shown = [first, *others][:_ANALYSED_SYSTEMS]
        predicted = [sample for name in shown for sample in self._predicted(name, None)]
        breakdowns = breakdowns_for(take(self._design.gold, self._rows), predicted)
        breakdowns += self._pair_breakdowns(shown)
        if all(runs.fixed for runs in self._systems.values()):
            breakdowns = [by for by in breakdowns if by != "unknown_words"]
        can_draw = self._pairs is not None or isinstance(predicted[0], Drawable)
        return analysis.ErrorAnalysis(
            systems=shown,
            errors={by: self.errors(by, shown) for by in breakdowns},
            confusions=self.confusions() if set(breakdowns) & set(CONFUSABLE) else None,
            disagreements=self.disagreements(first, others[0]) if others else None,
            drawing=self.draw(first, others[0]) if others and can_draw else None,
        )


def _as_sentence(sample: object) -> Drawable:
    if is_label(sample):
        raise InputError("Labels are drawn only for pairs of texts. See `disagreements`.")
    return as_sentences([sample])[0]
