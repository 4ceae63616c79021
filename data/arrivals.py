"""Take what has arrived from a pipe or a terminal, without waiting for what has not."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple


class _End(NamedTuple):
    error: BaseException | None = None


class Arrivals[T]:
    """An iterator over items that a thread fetches, at most `ahead` before they are wanted."""

    def __init__(self, items: Iterable[T], ahead: int) -> None:
        self._queue: Queue[T | _End] = Queue(ahead)
        self._end: _End | None = None
        Thread(target=self._fetch, args=(items,), daemon=True).start()

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        for item in self.until_pause(None):
            return item
        if self._end and self._end.error:
            raise self._end.error
        raise StopIteration

    def until_pause(self, seconds: float | None) -> Iterator[T]:
        """The next items, until none has come for so long. An error waits for `next`."""
        with suppress(Empty):
            while not self._end:
                item = self._queue.get(timeout=seconds)
                if isinstance(item, _End):
                    self._end = item
                else:
                    yield item

    def _fetch(self, items: Iterable[T]) -> None:
        try:
            for item in items:
                self._queue.put(item)
        except BaseException as error:
            self._queue.put(_End(error))
        else:
            self._queue.put(_End())


def bursts[T](items: Iterable[T]) -> Iterator[Iterator[T]]:
    """The items, in runs that end wherever the next one is not yet there."""
    arrivals = Arrivals(items, ahead=256)
    for first in arrivals:
        yield chain([first], arrivals.until_pause(0.002))


def peek[T](
    items: Iterator[T], count: int, live: bool, counts: Callable[[T], object] = bool
) -> tuple[list[T], Iterator[T]]:
    """The first `count` items, and then all the items.

    Of `live` items, it waits only for one that `counts`, and for those that came with it.
    """
    if not live:
        head = list(islice(items, count))
        return head, chain(head, items)
    arrivals = Arrivals(islice(items, count), count)
    head = []
    for item in arrivals:
        head.append(item)
        if counts(item):
            break
    head += arrivals.until_pause(0.1)
    return head, chain(head, arrivals, items)
