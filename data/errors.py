"""The error for bad input, and checks that raise it."""

import difflib
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral


class InputError(ValueError):
    """Bad input. The message names the place and the cause.

    Examples
    --------
    >>> from jufa.data import Sentence
    >>> try:
    ...     Sentence(words=["我", "来"], heads=[0])
    ... except InputError as error:
    ...     print(error)
    2 words but 1 heads.
    """


class SampleError(InputError):
    """Bad input in one sample.

    Attributes
    ----------
    sample : int
        Its position. A caller that passed on only some of its samples may renumber it.
    cause, subject : str
        The words after the position, and those before it.

    Examples
    --------
    >>> str(SampleError(3, "has no tags.")), str(SampleError(3, ": it is empty.", "Row"))
    ('Sample 3 has no tags.', 'Row 3: it is empty.')
    """

    def __init__(self, sample: int, cause: str, subject: str = "Sample") -> None:
        super().__init__(sample, cause, subject)
        self.sample = sample
        self.cause = cause
        self.subject = subject

    def __str__(self) -> str:
        space = "" if self.cause.startswith(":") else " "
        return f"{self.subject} {self.sample}{space}{self.cause}"


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End a command or a script with one line and status 1 if its input or a file is at fault."""
    try:
        yield
    except (InputError, OSError, ImportError, MemoryError) as error:
        message = str(error) or "out of memory."
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        print(f"jufa: {message}", file=sys.stderr)
        sys.exit(1)


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a misspelt name, with the nearest valid one."""
    known = list(known)
    nearest = difflib.get_close_matches(str(name), known, n=1, cutoff=0.4)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    choices = f" Choose from: {', '.join(known)}." if 0 < len(known) <= 40 else ""
    return InputError(f"Unknown {kind} {name!r}.{hint}{choices}")


def check_option(name: str, value: object, allowed: Collection[object]) -> None:
    if value not in list(allowed):
        choices = ", ".join(map(repr, allowed))
        raise InputError(f"{name} must be one of {choices}; got {value!r}.")


def check_integer(name: str, value: object, low: int, high: int | None = None) -> None:
    if (
        not isinstance(value, Integral)
        or int(value) < low
        or (high is not None and int(value) > high)
    ):
        bounds = f"from {low} to {high}" if high is not None else f"of at least {low}"
        raise InputError(f"{name} must be an integer {bounds}; got {value!r}.")
