"""Run estimators on folds, fitting each distinct step once."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from sklearn.base import BaseEstimator, clone
from sklearn.frozen import FrozenEstimator
from sklearn.utils.parallel import Parallel, delayed

from ....data.progress import progress
from ....estimators.steps import steps_of
from .fingerprint import Fingerprint, environment, fingerprint, fingerprint_estimator
from .folds import Fold
from .steps import Corpus, Job, Outcome, run_job
from .store import Store


class Trial(NamedTuple):
    """An estimator with its seed set, and the folds to try it on."""

    label: str
    estimator: BaseEstimator
    folds: Sequence[Fold]


Chain = list[tuple[Fingerprint, Job]]  # the steps of one trial on one fold


@dataclass
class Runner:
    corpus: Corpus
    store: Store
    n_jobs: int | None
    scheduler: Any
    verbose: bool

    def __post_init__(self) -> None:
        self.checksum = fingerprint(tuple(self.corpus))
        self._root = environment().then(self.checksum)
        self._cluster: Any = None

    @contextmanager
    def session(self) -> Iterator[None]:
        """Runs within one share what cannot be cached, and what the cluster has been sent."""
        with ExitStack() as cleanup:
            cleanup.callback(self.store.forget_uncacheable)
            if self.scheduler is not None:
                from .cluster import Cluster

                self._cluster = Cluster(self.scheduler, cleanup)
                cleanup.callback(setattr, self, "_cluster", None)
            yield

    def run(
        self, trials: Sequence[Trial], check: Callable[[Trial, Fold, list[Any]], object]
    ) -> list[list[Outcome]]:
        """Each trial's outcome on each fold. `check` sees the first predictions to be made."""
        plans = list(map(self._plan, trials))
        chains = [chain for plan in plans for chain in plan]
        owners = {
            chain[-1][0].digest: t for t, plan in zip(trials, plans, strict=True) for chain in plan
        }
        known = {key.digest: key for chain in chains for key, _ in chain}
        while jobs := {job.key: job for job in map(self._next_job, chains) if job}:
            sources: dict[str, Any] = {
                source: self.store.get(known[source]) if source in known else self.corpus
                for source in {job.source for job in jobs.values()}
            }
            checked = False
            with closing(self._execute(list(jobs.values()), sources)) as done:
                for key, outcome in progress(done, "Folds", total=len(jobs), show=self.verbose):
                    self.store.put(known[key], outcome)
                    if jobs[key].last and not checked:
                        check(owners[key], jobs[key].fold, outcome.test)
                        checked = True
        return [[o for chain in plan if (o := self.store.get(chain[-1][0]))] for plan in plans]

    def _plan(self, trial: Trial) -> list[Chain]:
        """A step's key covers the code, the data, the fold, and every step up to it."""
        is_frozen = isinstance(trial.estimator, FrozenEstimator)  # its steps need no training fold
        steps: Any = [trial.estimator] if is_frozen else clone(steps_of(trial.estimator))
        fingerprints = list(map(fingerprint_estimator, steps))
        chains = []
        for number, fold in enumerate(trial.folds):
            key = self._root.then(fingerprint(tuple(fold)))
            source = "corpus"
            chain: Chain = []
            for depth, step in enumerate(steps):
                last = depth == len(steps) - 1
                key = key.then(fingerprints[depth]).then(
                    Fingerprint("predict" if last else "transform")
                )
                label = f"Fold {number} of {trial.label}"
                chain.append((key, Job(key.digest, source, step, fold, last, label)))
                source = key.digest
            chains.append(chain)
        return chains

    def _next_job(self, chain: Chain) -> Job | None:
        """The step after the last finished one."""
        waiting = None
        for key, job in reversed(chain):
            if self.store.get(key):
                break
            waiting = job
        return waiting

    def _execute(
        self, jobs: list[Job], sources: dict[str, Corpus | Outcome]
    ) -> Generator[tuple[str, Outcome]]:
        if self._cluster is not None:
            yield from self._cluster.run(jobs, sources)
        else:
            options: Any = {"return_as": "generator_unordered", "batch_size": 1}
            parallel: Any = Parallel(self.n_jobs, **options)
            yield from parallel(delayed(run_job)(job, sources[job.source]) for job in jobs)
