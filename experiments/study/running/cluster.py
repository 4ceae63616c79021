"""Jobs on a Dask cluster. Only this module imports Dask."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any
from uuid import uuid4

from ....data.errors import InputError
from .fingerprint import code_checksum
from .steps import Corpus, Job, Outcome, run_job

try:
    from distributed import Client, WorkerPlugin, as_completed, get_worker
    from distributed.comm.addressing import get_address_host
except ImportError:
    raise ImportError("A scheduler needs Dask: pip install 'jufa[dask]'.") from None


class SamplesPlugin(WorkerPlugin):
    """Samples as a plugin, which the scheduler sends once to each worker, even a later one.

    Scattered data would be lost with the last worker that holds it.
    """

    def __init__(self, samples: Corpus | Outcome) -> None:
        self.samples = samples
        self.code = code_checksum()


class Cluster:
    """`scheduler` is an address or a `Client`. `cleanup` takes the samples off the workers."""

    def __init__(self, scheduler: str | Client, cleanup: ExitStack) -> None:
        if not isinstance(scheduler, Client):
            try:
                get_address_host(scheduler)  # a client that fails to start can hold up the exit
                scheduler = cleanup.enter_context(Client(scheduler, set_as_default=False))
            except ValueError as error:
                raise InputError(f"Cannot use the scheduler {scheduler!r}: {error}") from None
        self._client = scheduler
        self._cleanup = cleanup
        self._plugins: dict[str, str] = {}

    def run(
        self, jobs: Sequence[Job], sources: dict[str, Corpus | Outcome]
    ) -> Generator[tuple[str, Outcome]]:
        """Outcomes, as they finish."""
        for key in sources.keys() - self._plugins:
            name = self._plugins[key] = f"jufa-{uuid4().hex}"
            self._client.register_plugin(SamplesPlugin(sources[key]), name=name)
            self._cleanup.callback(self._client.unregister_worker_plugin, name)
        # Bound here, since Dask would search a tuple argument for keys of its own.
        tasks = (partial(_run_on_worker, job, self._plugins[job.source]) for job in jobs)
        futures = [self._client.submit(task, key=f"jufa-{uuid4().hex}") for task in tasks]
        try:
            finished: Any = as_completed(futures, loop=self._client.loop)
            yield from (future.result() for future in finished)
        finally:
            self._client.cancel(futures)


def _run_on_worker(job: Job, plugin: str) -> tuple[str, Outcome]:
    worker = get_worker()
    source: Any = worker.plugins[plugin]
    if source.code != code_checksum():
        raise InputError(f"The worker {worker.address} has another jufa. Install the same one.")
    return run_job(job, source.samples)
