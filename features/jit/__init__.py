"""How jufa's hot loops are compiled: cached on disk, and without the GIL."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from numba.core import types
from numba.extending import overload_method

from .dispatchers import EntryPoint
from .intrinsics import prefetch

__all__ = ["inlined_methods", "inner", "kernel", "prefetch"]

Kernel = Callable[..., Any]


def kernel(function: Kernel) -> Kernel:
    """Compile a function that may allocate arrays."""
    return EntryPoint.of(function)


def inner(function: Kernel) -> Kernel:
    """Compile a function that allocates nothing and returns no array.

    It keeps no reference counts, so it is quick to compile and to call from a loop.
    """
    return EntryPoint.of(function, _nrt=False, forceinline=True)


def inlined_methods[T](*names: str) -> Callable[[type[T]], type[T]]:
    """Let kernels call these methods of a named tuple. Each is compiled into its caller."""

    options: dict[str, Any] = {"jit_options": {"forceinline": True}}

    def register(cls: type[T], method: Kernel) -> None:
        @overload_method(types.BaseNamedTuple, method.__name__, **options)
        @wraps(method)
        def choose(self: types.NamedTuple, *arguments: types.Type) -> Kernel | None:
            return method if self.instance_class is cls else None

    def decorate(cls: type[T]) -> type[T]:
        for name in names:
            register(cls, getattr(cls, name))
        return cls

    return decorate
