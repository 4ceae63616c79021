"""LLVM's part: a kernel is linked with all that it calls, and then optimised once.

Left to itself, Numba makes optimised machine code for every function, with its callees in it, and
does so again for each caller.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout  # type: ignore[attr-defined]


class CalleeLibrary(_Library):
    """The IR of a function that a kernel calls. It is never machine code of its own."""

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        libraries: list[Any] = [self]
        for library in libraries:
            if isinstance(library, CalleeLibrary):
                called = dict.fromkeys(library._linking_libraries)
                libraries += [other for other in called if other not in libraries]
        module = self._final_module.clone()
        for library in libraries[1:]:
            if isinstance(library, CalleeLibrary):
                module.link_in(library._final_module, preserve=True)
        for library in libraries:  # Numba's own are linked only if their callers are there
            if not isinstance(library, CalleeLibrary):
                module.link_in(library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = llvm.Linkage.linkonce_odr
        return module


class EntryLibrary(_Library):
    """The code of a function that Python calls.

    Unrolled loops would take half of LLVM's time, and the hot ones are in lanes already.
    """

    def _optimize_final_module(self) -> None:
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        options.loop_unrolling = False
        options.loop_interleaving = False
        options.loop_vectorization = True
        options.slp_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)  # type: ignore[attr-defined]
        passes = builder.getModulePassManager()
        passes.add_refprune_pass()
        passes.run(self._final_module, builder)
