"""`Study`: data, folds, metrics and seeds, on which any estimators can be compared."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from ...data.errors import InputError, check_integer, check_option, unknown_name
from ...data.files import StrPath
from ...estimators.base import task_of
from ...estimators.metrics.labels import is_label
from ...estimators.steps import thawed_steps
from .ablation import MODES, Ablation
from .coverage import Coverage
from .design import Design, SystemRuns
from .leaks import check_tables, check_unlearned
from .record import record_of
from .results import Results
from .running import folds as splitting
from .running.folds import Fold, Key, as_samples, join, rows_of, size
from .running.runner import Runner, Trial
from .running.steps import Corpus
from .running.store import Store
from .schemes import CommonScheme
from .scoring import MetricChoice, default_metrics, resolve_metrics, tally
from .systems import Systems, as_systems, check_estimator, is_fixed, seeded, seeds_needed


class Study:
    """Fixes the folds once. Each method tries estimators on them, and returns `Results`.

    Parameters
    ----------
    X, y
        As for `fit`. Without `y`, the gold is in `X`.
    metrics : str, list or dict, optional
        Names, or a dict from names to `Metric`s or to functions of (gold, predicted) labels.
        Higher is better. By default the estimator's own, or accuracy and macro-F1.
    cv : int, splitter or list of (train, test), default=5
        A number of folds, or the splits to use.
    groups : sequence or callable, optional
        A key for each sample, or a function of one. A group stays in one fold, and is resampled
        whole. By default, samples with the same text, in any script, are a group.
    stratify : sequence or callable, optional
        A key to spread evenly over the folds. By default `y`, if it is labels.
    dev, dev_y : optional
        Instead of folds, train on all of `X` and test on these.
    seeds : int or list of int, optional
        Repeat every fit with each as every `random_state`. A number n stands for 0 to n - 1.
        By default there is one fit a fold. A comparison has three if there is only one fold, as
        with `dev`, or as many as a system declares, such as the five of `C45Forest`.
    random_state : int, default=0
        For the folds and the resampling, and for estimators whose own is None.
    n_jobs : int, optional
        Processes.
    scheduler : str or distributed.Client, optional
        Run on this Dask cluster instead.
    cache : path, optional
        A folder for finished folds, from which an interrupted study resumes.
    verbose : bool, default=False
        Show progress on standard error.

    Attributes
    ----------
    X, y
        The samples and their targets, followed by those of `dev`.
    gold : list
        What each prediction is scored against.
    folds : list of (train, test)
        Positions of samples. It can be the `cv` of a scikit-learn function.
    groups : ndarray
        The number of each sample's group.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> study = Study([[n] for n in range(60)], ["low"] * 30 + ["high"] * 30, metrics="accuracy")
    >>> results = study.compare({"majority": DummyClassifier(), "tree": DecisionTreeClassifier()})
    >>> results.verdict("tree")
    'better'
    """

    def __init__(
        self,
        X: Any,
        y: Any = None,
        *,
        metrics: MetricChoice | None = None,
        cv: Any = 5,
        groups: Key | None = None,
        stratify: Key | None = None,
        dev: Any = None,
        dev_y: Any = None,
        seeds: int | Iterable[int] | None = None,
        random_state: int = 0,
        n_jobs: int | None = None,
        scheduler: Any = None,
        cache: StrPath | None = None,
        verbose: bool = False,
    ) -> None:
        check_integer("random_state", random_state, 0, 2**32 - 1)
        self.metrics = {} if metrics is None else resolve_metrics(metrics)
        self.seeds = _check_seeds(seeds)
        self.random_state = int(random_state)
        X, y = _check_samples(X, y, "X", "y")
        if dev is not None or dev_y is not None:
            if (y is None) != (dev_y is None):
                raise InputError("With dev, give both y and dev_y, or neither.")
            dev, dev_y = _check_samples(dev, dev_y, "dev", "dev_y")
            cv = [(np.arange(size(X)), size(X) + np.arange(size(dev)))]
            X = join(X, dev)
            y = None if y is None else join(y, dev_y)
        self.X = X
        self.y = y
        self.gold = rows_of(X if y is None else y)
        if stratify is None and y is not None and _are_classes(self.gold, cv):
            stratify = self.gold
        strata = None if stratify is None else splitting.number_keys(stratify, X, "stratify")
        self._texts = splitting.group_by_text(X)
        self.groups = self._texts if groups is None else splitting.number_keys(groups, X, "groups")
        self.folds = splitting.make_folds(cv, self.groups, strata, self.random_state)
        self._scheme = CommonScheme(self.gold, {})
        self._runner = Runner(Corpus(X, y), Store(cache), n_jobs, scheduler, verbose)

    def cross_validate(self, estimator: BaseEstimator, name: str | None = None) -> Results:
        """Try one estimator.

        Parameters
        ----------
        estimator : estimator or Pipeline
            It is cloned for each fold.
        name : str, optional
            Its name in the results. By default, the class of its last step.

        Returns
        -------
        Results
        """
        return self.compare({name or _name_of(estimator): estimator})

    def compare(self, systems: Systems, baseline: str | None = None) -> Results:
        """Try several estimators on the same folds, and test each against one of them.

        Parameters
        ----------
        systems : dict
            From names to estimators, which are cloned and trained. A `FrozenEstimator` is only
            run. So is a model file, or a bundled model's name such as "gsd", less any steps that
            the first estimator leaves out. Such a name is refused on that model's training data.
        baseline : str, optional
            The name of the one to test against. By default the first.

        Returns
        -------
        Results
        """
        given, systems = systems, as_systems(systems)
        check_unlearned(given, self.X, self.folds)
        baseline = next(iter(systems)) if baseline is None else str(baseline)
        if baseline not in systems:
            raise unknown_name("baseline", baseline, systems)
        against = {name: baseline for name in systems if name != baseline}
        study = self._for(systems, tested=bool(against))
        study._coverage().check(systems, against)
        with study._runner.session():
            return study._run(systems, against)

    def ablate(
        self,
        estimator: BaseEstimator,
        mode: str = "leave-one-out",
        *,
        parameter: str | None = None,
        by: str = "group",
        units: Iterable[str] | None = None,
        keep: Iterable[str] = (),
        baselines: Systems | None = None,
    ) -> Results:
        """Find what each group of templates, or each item of another parameter, is worth.

        Parameters
        ----------
        estimator : estimator or Pipeline
            It is cloned for each fit.
        mode : {"leave-one-out", "add-one", "cumulative", "forward"}, default="leave-one-out"
            Forward selection adds the best unit, by the first metric, until none gains.
        parameter : str, optional
            Templates, a list or a dict. In a Pipeline, a bare name means the last step with it.
            By default "templates", a chunker's "rules", or an `N1N2Classifier`'s "features".
        by : {"group", "template"}, default="group"
            Whether a unit is a group of templates or a single one.
        units : list of str, optional
            The groups, templates or items to vary, in order. By default all that can fire.
        keep : list of str
            Those never to vary. What is not varied is in every system.
        baselines : dict, optional
            More systems, as for `compare`. Each is tested against the ablation's first.

        Returns
        -------
        Results
            Its systems have names such as "without distance".
        """
        check_option("mode", mode, MODES)
        check_estimator("The estimator", estimator)
        if is_fixed(estimator):
            raise InputError("A frozen model cannot be ablated. Give it in baselines instead.")
        ablation = Ablation(estimator, parameter or task_of(estimator).ablates, by, units, keep)
        others = as_systems(baselines, beside=estimator) if baselines else {}
        check_unlearned(baselines or {}, self.X, self.folds)
        study = self._for({"": estimator} | others)
        coverage = study._coverage()
        coverage.check({_name_of(estimator): estimator} | others, {})
        ablation.measure(coverage)
        with study._runner.session():
            systems, against = (
                ablation.select(study._best) if mode == "forward" else ablation.plan(mode)
            )
            if taken := systems.keys() & others.keys():
                raise InputError(f"The ablation has a system named {min(taken)!r}. Rename yours.")
            against |= dict.fromkeys(others, next(iter(systems)))
            results = study._run(systems | others, against)
        ablation.describe(results)
        if mode == "forward":
            results.selected = results.record["selected"] = ablation.selected
        return results

    def learning_curve(
        self, estimator: BaseEstimator, sizes: Sequence[float] = (0.125, 0.25, 0.5, 1.0)
    ) -> Results:
        """Train on growing shares of each training fold.

        Parameters
        ----------
        estimator : estimator or Pipeline
            It is cloned for each fit.
        sizes : list of float, default=(0.125, 0.25, 0.5, 1.0)
            The shares. Each is tested against the one before it.

        Returns
        -------
        Results
            Its systems have names such as "25%".
        """
        if not len(sizes) or not all(0 < share <= 1 for share in sizes):
            raise InputError(f"sizes are shares above 0 and up to 1; got {sizes!r:.60}.")
        check_estimator("The estimator", estimator)
        self._coverage().check({_name_of(estimator): estimator}, {})
        ranks = np.random.default_rng(self.random_state).permutation(len(self.gold))

        def part(fold: Fold, share: float) -> Fold:
            chosen = np.argsort(ranks[fold.train])[: max(round(share * len(fold.train)), 1)]
            return Fold(fold.train[np.sort(chosen)], fold.test)

        folds = {f"{100 * s:g}%": [part(fold, s) for fold in self.folds] for s in sorted(sizes)}
        against = {larger: smaller for smaller, larger in pairwise(folds)}
        systems = dict.fromkeys(folds, estimator)
        study = self._for(systems)
        with study._runner.session():
            return study._run(systems, against, folds)

    def _best(self, systems: Mapping[str, BaseEstimator]) -> str:
        results = self._run(systems, {})
        return max(results.systems, key=results.score)

    def _coverage(self) -> Coverage:
        return Coverage(self._runner.corpus, self.folds)

    def _for(self, systems: Mapping[str, BaseEstimator], *, tested: bool = True) -> Study:
        """This study, with the seeds that the systems need, and in the scheme of any fixed ones."""
        check_tables(systems, self.gold, self.folds)
        study = copy.copy(self)
        least = max(seeds_needed(system, len(self.folds)) for system in systems.values())
        if tested and self.seeds == [None] and least > 1:
            study.seeds = list(range(least))
        study._scheme = CommonScheme(self.gold, systems)
        study.X, study.y = study._scheme.samples(self.X, self.y)
        if study.X is not self.X or study.y is not self.y:
            study.gold = rows_of(study.X if study.y is None else study.y)
            study._runner = replace(self._runner, corpus=Corpus(study.X, study.y))
        return study

    def _run(
        self,
        systems: Mapping[str, BaseEstimator],
        against: dict[str, str],
        folds: Mapping[str, list[Fold]] | None = None,
    ) -> Results:
        metrics = self.metrics or default_metrics(next(iter(systems.values())))
        folds = folds or dict.fromkeys(systems, self.folds)
        trials = [
            Trial(repr(name), seeded(estimator, seed, self.random_state), folds[name])
            for name, estimator in systems.items()
            for seed in self.seeds
        ]

        def check(trial: Trial, fold: Fold, predicted: list[Any]) -> None:
            predicted = self._scheme.predictions(trial.estimator, predicted)
            for name, metric in metrics.items():
                tally(name, metric, self.gold, fold.test, [predicted])

        outcomes = iter(self._runner.run(trials, check))
        done = {}
        for name, estimator in systems.items():
            fixed = is_fixed(estimator)
            by_seed = [self._scheme.outcomes(estimator, next(outcomes)) for _ in self.seeds]
            overlap = 0 if fixed else splitting.count_overlap(self._texts, folds[name])
            done[name] = SystemRuns(folds[name], by_seed, estimator, fixed, overlap)
        design = Design(self.X, self.gold, self.groups, self.folds, self.seeds, self.random_state)
        record = record_of(design, self._runner.checksum.digest, dict(systems))
        results = Results(design, done, against, metrics, record)
        if fixed := [name for name in done if done[name].fixed]:
            results.notes.append(
                f"Not trained on the folds: {', '.join(fixed)}. A fixed model scores too high on "
                "any samples that it once learned from."
            )
        results.notes += self._scheme.notes
        return results


def _name_of(estimator: BaseEstimator) -> str:
    return type(thawed_steps(estimator)[-1]).__name__


def _check_samples(X: Any, y: Any, x_name: str, y_name: str) -> tuple[Any, Any]:
    """Copies, so that the checksum stays true if the caller's own change."""
    X = as_samples(X, x_name).copy()
    y = None if y is None else as_samples(y, y_name).copy()
    if not size(X):
        raise InputError(f"{x_name} holds no samples.")
    if y is not None and size(y) != size(X):
        raise InputError(f"{x_name} has {size(X)} samples but {y_name} has {size(y)}.")
    return X, y


def _are_classes(gold: list[Any], cv: Any) -> bool:
    """Whether these are labels, of which some recur often enough to be in every fold."""
    least = int(cv) if isinstance(cv, Integral) else 1
    return all(map(is_label, gold)) and max(Counter(gold).values()) >= least


def _check_seeds(seeds: int | Iterable[int] | None) -> list[int | None]:
    if seeds is None:
        return [None]
    if not isinstance(seeds, Iterable):
        check_integer("seeds", seeds, 1, 1000)
        return list(range(seeds))
    seeds = list(seeds)
    if not (all(isinstance(s, Integral) for s in seeds) and 0 < len(seeds) == len(set(seeds))):
        raise InputError(f"seeds must be a number, or distinct integers; got {seeds!r:.60}.")
    return list(map(int, seeds))
