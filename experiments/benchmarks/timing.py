"""Time and peak memory, of a function or of a command. All but `cpu_seconds` need Linux."""

import gc
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

# Goes before a process's code, to leave a record of its peak memory.
_REPORTING = """
import atexit, pathlib
status = pathlib.Path("/proc/self/status")
atexit.register(lambda: pathlib.Path("status").write_text(status.read_text()))
"""
JUFA = "from jufa.cli import main; main()"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def describe(self, digits: int) -> str:
        return f"{self.seconds:.{digits}f} s, {self.megabytes:.0f} MB"


def _megabytes(status: str, field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Keep this thread, and the threads and processes that it starts, on some cores."""
    available = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(available)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, available)


def cpu_seconds(work: Callable[[], object], rounds: int = 1) -> float:
    """The least processor time that the work takes."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def race(*functions: Callable[[], object], rounds: int = 3) -> list[Cost]:
    """Each function's best time, taking turns, and the most memory that it added."""
    by_round = [list(map(_measure, functions)) for _ in range(rounds)]
    return [
        Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*by_round, strict=True)
    ]


def _measure(function: Callable[[], object]) -> Cost:
    status = Path("/proc/self/status")
    gc.freeze()  # so that no function pays for collecting the benchmark's own data
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = _megabytes(status.read_text(), "VmRSS")
    start = time.perf_counter()
    function()
    seconds = time.perf_counter() - start
    return Cost(seconds, max(0, _megabytes(status.read_text(), "VmHWM") - before))


def run_python(
    folder: Path, code: str, arguments: Sequence[object] = (), rounds: int = 1, **environment: str
) -> Cost:
    """The best time, and the peak memory, of a new Python process working in `folder`."""
    command = [sys.executable, "-c", _REPORTING + code, *map(str, arguments)]

    def run() -> None:
        done = subprocess.run(
            command, cwd=folder, env=os.environ | environment, capture_output=True
        )
        if done.returncode:
            raise RuntimeError(f"{arguments or code} failed: {done.stderr.decode()[-2000:]}")

    seconds = race(run, rounds=rounds)[0].seconds
    return Cost(seconds, _megabytes((folder / "status").read_text(), "VmHWM"))
