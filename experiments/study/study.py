"""`Study`: data, folds, metrics and seeds, on which any estimators can be compared."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone

from ...data.errors import InputError, check_integer, check_option, unknown_name
from ...data.files import StrPath
from ...estimators.base import HasTemplates, steps_of, task_of
from ...estimators.metrics.labels import is_label
from .ablation import MODES, Ablation
from .record import describe, versions
from .results import Design, Results, SystemRuns
from .running import folds as splitting
from .running.fingerprint import fingerprint
from .running.folds import Fold, Key, as_samples, join, rows_of, size
from .running.runner import Runner, Trial
from .running.steps import Corpus
from .running.store import Store
from .scoring import MetricChoice, default_metrics, resolve_metrics, tally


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
    groups : sequence or callable, optional
        A key for each sample, or a function of one. A group stays in one fold, and is resampled
        whole. By default, samples with the same text are a group.
    stratify : sequence or callable, optional
        A key to spread evenly over the folds. By default `y`, if it is labels.
    dev, dev_y : optional
        Instead of folds, train on all of `X` and test on these.
    seeds : int or list of int, optional
        Repeat every fit with each as every `random_state`. A number n stands for 0 to n - 1.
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
        self.groups = (
            splitting.group_by_text(X)
            if groups is None
            else splitting.number_keys(groups, X, "groups")
        )
        self.folds = splitting.make_folds(cv, self.groups, strata, self.random_state)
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
        return self.compare({name or type(steps_of(estimator)[-1]).__name__: estimator})

    def compare(self, systems: Mapping[str, BaseEstimator], baseline: str | None = None) -> Results:
        """Try several estimators on the same folds, and test each against one of them.

        Parameters
        ----------
        systems : dict
            From names to estimators.
        baseline : str, optional
            The name of the one to test against. By default the first.

        Returns
        -------
        Results
        """
        if not isinstance(systems, Mapping) or not systems:
            raise InputError(f"compare takes a dict from names to estimators; got {systems!r:.60}.")
        systems = {str(name): estimator for name, estimator in systems.items()}
        baseline = next(iter(systems)) if baseline is None else str(baseline)
        if baseline not in systems:
            raise unknown_name("baseline", baseline, systems)
        with self._runner.session():
            return self._run(systems, {name: baseline for name in systems if name != baseline})

    def ablate(
        self,
        estimator: BaseEstimator,
        mode: str = "leave-one-out",
        *,
        parameter: str | None = None,
        by: str = "group",
        units: Iterable[str] | None = None,
        keep: Iterable[str] = (),
    ) -> Results:
        """Find what each group of templates, or each item of another parameter, is worth.

        Parameters
        ----------
        estimator : estimator or Pipeline
        mode : {"leave-one-out", "add-one", "cumulative", "forward"}, default="leave-one-out"
            Forward selection adds the best unit, by the first metric, until none gains.
        parameter : str, optional
            Templates, a list or a dict. In a Pipeline, a bare name means the last step with it.
            By default "templates", or a chunker's "rules".
        by : {"group", "template"}, default="group"
            Whether a unit is a group of templates or a single one.
        units : list of str, optional
            The groups, templates or items to vary, in order. By default all.
        keep : list of str
            Those never to vary. What is not varied is in every system.

        Returns
        -------
        Results
            Its systems have names such as "without distance".
        """
        check_option("mode", mode, MODES)
        _check_estimator("The estimator", estimator)
        ablation = Ablation(estimator, parameter or task_of(estimator).ablates, by, units, keep)
        with self._runner.session():
            return self._select(ablation) if mode == "forward" else self._run(*ablation.plan(mode))

    def learning_curve(
        self, estimator: BaseEstimator, sizes: Sequence[float] = (0.125, 0.25, 0.5, 1.0)
    ) -> Results:
        """Train on growing shares of each training fold.

        Parameters
        ----------
        estimator : estimator or Pipeline
        sizes : list of float, default=(0.125, 0.25, 0.5, 1.0)
            The shares. Each is tested against the one before it.

        Returns
        -------
        Results
            Its systems have names such as "25%".
        """
        if not len(sizes) or not all(0 < share <= 1 for share in sizes):
            raise InputError(f"sizes are shares above 0 and up to 1; got {sizes!r:.60}.")
        ranks = np.random.default_rng(self.random_state).permutation(len(self.gold))

        def part(fold: Fold, share: float) -> Fold:
            chosen = np.argsort(ranks[fold.train])[: max(round(share * len(fold.train)), 1)]
            return Fold(fold.train[np.sort(chosen)], fold.test)

        folds = {f"{100 * s:g}%": [part(fold, s) for fold in self.folds] for s in sorted(sizes)}
        against = {larger: smaller for smaller, larger in pairwise(folds)}
        with self._runner.session():
            return self._run(dict.fromkeys(folds, estimator), against, folds)

    def _select(self, ablation: Ablation) -> Results:
        """Every candidate stays in the result, so that Holm's correction counts all the tries."""
        best = "base"
        systems = {best: ablation.having([])}
        against: dict[str, str] = {}
        chosen: list[str] = []
        while rest := [unit for unit in ablation.units if unit not in chosen]:
            tried = {"with " + ", ".join([*chosen, unit]): unit for unit in rest}
            systems |= {name: ablation.having([*chosen, unit]) for name, unit in tried.items()}
            against |= dict.fromkeys(tried, best)
            step = self._run({name: systems[name] for name in (best, *tried)}, {})
            best = max(step.systems, key=step.score)
            if best not in tried:
                break
            chosen.append(tried[best])
        results = self._run(systems, against)
        results.selected = results.record["selected"] = chosen
        return results

    def _run(
        self,
        systems: Mapping[str, BaseEstimator],
        against: dict[str, str],
        folds: Mapping[str, list[Fold]] | None = None,
    ) -> Results:
        for name, estimator in systems.items():
            _check_estimator(f"The system {name!r}", estimator)
        metrics = self.metrics or default_metrics(next(iter(systems.values())))
        folds = folds or dict.fromkeys(systems, self.folds)
        trials = [
            Trial(repr(name), self._seeded(estimator, seed), folds[name])
            for name, estimator in systems.items()
            for seed in self.seeds
        ]

        def check(fold: Fold, predicted: list[Any]) -> None:
            for name, metric in metrics.items():
                tally(name, metric, self.gold, fold.test, [predicted])

        outcomes = iter(self._runner.run(trials, check))
        done = {
            name: SystemRuns(folds[name], [next(outcomes) for _ in self.seeds]) for name in systems
        }
        record = {
            "random_state": self.random_state,
            "seeds": None if self.seeds == [None] else self.seeds,
            "samples": len(self.gold),
            "folds": len(self.folds),
            "data_sha256": self._runner.checksum.digest,
            "folds_sha256": fingerprint([[part.tolist() for part in f] for f in self.folds]).digest,
            "versions": versions(),
            "systems": describe(dict(systems)),
        }
        design = Design(self.X, self.gold, self.groups, self.folds, self.seeds, self.random_state)
        return Results(design, done, against, metrics, record)

    def _seeded(self, estimator: BaseEstimator, seed: int | None) -> BaseEstimator:
        """A seeded clone. A part that clones share, such as a fitted analyzer, is left alone."""
        copy: Any = clone(estimator)
        params = copy.get_params()
        shared = {name for name, part in estimator.get_params().items() if params.get(name) is part}
        names = [
            name
            for name in params
            if name.rpartition("__")[2] == "random_state" and name.rpartition("__")[0] not in shared
        ]
        if seed is None:
            names = [name for name in names if params[name] is None]
            seed = self.random_state
        return copy.set_params(**dict.fromkeys(names, seed))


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


def _check_estimator(name: str, estimator: BaseEstimator) -> None:
    """Refuse what can be known to be wrong before any training."""
    needed = ("get_params", "fit", "predict")
    if isinstance(estimator, type) or not all(hasattr(estimator, method) for method in needed):
        raise InputError(f"{name} needs get_params, fit and predict; got {estimator!r:.60}.")
    for part in (estimator, *estimator.get_params().values()):
        if isinstance(part, HasTemplates) and not isinstance(part, type):
            try:
                part.check_templates()
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
