"""How a module of `experiments` runs as `python -m`."""

from collections.abc import Callable

import typer

from ..data.errors import one_line_errors


def run_script(main: Callable[..., None]) -> None:
    with one_line_errors():
        typer.run(main)
