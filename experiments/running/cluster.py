"""Jobs on a Dask cluster. Only this module imports Dask."""

from collections.abc import Generator, Sequence
from contextlib import nullcontext
from typing import Any
from uuid import uuid4

from ...data.errors import InputError
from .fingerprint import code_checksum
from .steps import Corpus, Job, Outcome, run_job

try:
    from distributed import Client, WorkerPlugin, as_completed, get_worker
except ImportError:
    raise ImportError("A scheduler needs Dask: pip install 'jufa[dask]'.") from None


class Sources(WorkerPlugin):
    """The scheduler sends a plugin once to each worker, even to one that joins later.

    Scattered data would be lost with the last worker that holds it.
    """

    def __init__(self, sources: dict[str, Corpus | Outcome]) -> None:
        self.sources = sources
        self.code = code_checksum()


def run_on_cluster(
    scheduler: Any, jobs: Sequence[Job], sources: dict[str, Corpus | Outcome]
) -> Generator[tuple[str, Outcome], None, None]:
    """`scheduler` is an address or a `Client`. Outcomes come as they finish."""
    given = isinstance(scheduler, Client)
    with nullcontext(scheduler) if given else Client(scheduler, set_as_default=False) as client:
        name = f"jufa-{uuid4().hex}"
        client.register_plugin(Sources(sources), name=name)
        # Wrapped, so that Dask does not look for task keys inside a job.
        futures = [client.submit(_Task(job, name), key=f"{name}-{job.key}") for job in jobs]
        try:
            for future in as_completed(futures, loop=client.loop):
                yield future.result()  # type: ignore[union-attr]
        finally:
            client.cancel(futures)
            client.unregister_worker_plugin(name)


class _Task:
    def __init__(self, job: Job, plugin: str) -> None:
        self.job, self.plugin = job, plugin

    def __call__(self) -> tuple[str, Outcome]:
        worker = get_worker()
        plugin: Any = worker.plugins[self.plugin]
        if plugin.code != code_checksum():
            raise InputError(f"The worker {worker.address} has another jufa. Install the same one.")
        return run_job(self.job, plugin.sources[self.job.source])
