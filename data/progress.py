"""Progress on standard error, shown only once work has run for a while."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized


def progress[T](
    items: Iterable[T],
    description: str,
    *,
    total: int | None = None,
    show: bool | int = True,
    weigh: Callable[[T], int] = lambda _: 1,
) -> Iterator[T]:
    """Pass the items through, counting `weigh(item)` for each."""
    if not show:
        yield from items
        return
    from tqdm import tqdm

    total = total or (len(items) if isinstance(items, Sized) else None)
    interval = 0.2 if sys.stderr.isatty() else 15
    options = {"leave": False, "delay": max(interval, 2), "mininterval": interval, "unit": ""}
    with tqdm(desc=description, total=total, **options) as bar:
        for item in items:
            yield item
            bar.update(weigh(item))
