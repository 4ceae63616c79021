"""Work on sentences in batches, in threads. The kernels release the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from joblib import effective_n_jobs

from ..data.types.sentence import Sentence

BATCH_SIZE = 20_000  # characters or words that go through the kernels together


def length_of(sentence: Sentence) -> int:
    """Its words or, before it is segmented, its characters."""
    return len(sentence.words or sentence.text or "")


def batches[T](
    items: Iterable[T], size: int = BATCH_SIZE, length: Callable[[T], int] = length_of
) -> Iterator[list[T]]:
    """Lists of items, by default sentences. A list ends once its lengths add up to `size`."""
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += length(item) + 1  # so that empty items fill a batch too
        if filled >= size:
            yield batch
            batch = []
            filled = 0
    if batch:
        yield batch


def map_in_order[T, U](
    function: Callable[[T], U], items: Iterable[T], n_jobs: int | None
) -> Iterator[U]:
    """Like `map`, in threads, and never more than a few items ahead of its reader."""
    if n_jobs in (None, 1):
        yield from map(function, items)
        return
    threads = effective_n_jobs(n_jobs)
    pending: deque[Future[U]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def map_batches[T](
    function: Callable[[list[Sentence]], list[T]], sentences: Iterable[Sentence], n_jobs: int | None
) -> list[T]:
    """Apply a function to batches of sentences, keeping their order."""
    return [item for done in map_in_order(function, batches(sentences), n_jobs) for item in done]
