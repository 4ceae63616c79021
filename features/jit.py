"""How jufa's hot loops are compiled: cached on disk, and without the GIL."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba.core import cgutils, event, types
from numba.extending import intrinsic, overload_method

T = TypeVar("T")
Kernel = Callable[..., Any]


class _FirstCompile(event.Listener):
    """Logs one line when compilation starts, so that a command can say why it is slow."""

    told = False

    def on_start(self, event: event.Event) -> None:
        if not self.told:
            self.told = True
            logging.getLogger("jufa").info("compiling for this machine; later runs start at once.")

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _FirstCompile())


def _compile(function: Kernel, **options: Any) -> Kernel:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(**options)(function)
    with suppress(RuntimeError):  # with nowhere to write, each process compiles for itself
        compiled.enable_caching()
    return compiled


def kernel(function: Kernel) -> Kernel:
    """Compile a function that may allocate arrays."""
    return _compile(function)


def inner(function: Kernel) -> Kernel:
    """Compile a function that allocates nothing and returns no array.

    It keeps no reference counts, so it is quick to compile and to call from a loop.
    """
    return _compile(function, _nrt=False, forceinline=True)


def inlined_methods(*names: str) -> Callable[[type[T]], type[T]]:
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


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return numba.void(array, numba.int64), generate


# prefetch(array, index), in a kernel, starts to bring that cell into the processor's cache.
prefetch: Kernel = _prefetch
