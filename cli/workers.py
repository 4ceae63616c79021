"""How -j spreads a command's chunks over cores."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any

from ..data.arrivals import Arrivals
from ..data.errors import InputError

_task: Callable[[Any], Any]  # in a forked worker, what it does with each chunk


def map_chunks[T, U](
    function: Callable[[T], U], chunks: Iterable[T], jobs: int, sample: T
) -> Iterator[U]:
    """Like `map`, on several cores. A result never waits for the next chunk, which may never come.

    The function runs first on `sample`, so that the workers share the word lists and the compiled
    kernels that it loads.
    """
    if jobs == 1:
        yield from map(function, chunks)
        return
    with suppress(InputError):  # a model may read other tags than the sample's
        function(sample)
    pool, task = _start(function, jobs)
    try:
        for future in Arrivals((pool.submit(task, chunk) for chunk in chunks), 2 * jobs):
            yield future.result()
    except BrokenExecutor:
        raise OSError("a worker was killed, perhaps for lack of memory. Try a lower -j.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start[T, U](function: Callable[[T], U], jobs: int) -> tuple[Executor, Callable[[T], U]]:
    """Forked processes, which share the model but not the GIL, or else threads.

    Only Linux forks safely, and PyTorch's own threads and devices do not outlast a fork.
    """
    if sys.platform != "linux" or "torch" in sys.modules:
        return ThreadPoolExecutor(jobs), function
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _adopt, (function,))
    pool.submit(int).result()  # all fork now, before a thread reads the input
    return pool, _run


def _adopt(function: Callable[[Any], Any]) -> None:
    """Set up a worker. It leaves Ctrl-C to the command, and ends if that is killed."""
    global _task
    _task = function
    gc.freeze()  # a collection would copy the pages that it shares
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(chunk: Any) -> Any:
    return _task(chunk)
