"""Takes over from numba-cuda where it would hand a kernel's IR to libNVVM."""

from __future__ import annotations

import re
import threading
import warnings
from typing import Any

from numba.cuda import codegen, dispatcher
from numba.cuda.core import config
from numba.cuda.core.errors import TypingError
from numba.cuda.cudadrv import nvvm

from ..errors import CompileWarning
from ..programs import Program
from . import _linking
from ._backend import Backend
from ._function import Function

# Ends the name of a module that has debug info only so that kopt's messages have lines.
_ADDED_LINES = ", with lines for kopt"
_DEBUG_INFO = re.compile(r",? ?!dbg !\d+|^!llvm\.(dbg\.cu|module\.flags) = .*", re.MULTILINE)


def _has_added_lines(module: str) -> bool:
    return _ADDED_LINES in module.partition("\n")[0]


def _add_lines() -> None:
    """Gives kopt line info for every kernel, and hides it from libNVVM, whose linker can stumble over it."""
    compile_cuda = dispatcher.compile_cuda
    compile_ir = nvvm.compile_ir

    def compile_with_lines(*args: Any, debug: bool, lineinfo: bool, **options: Any) -> Any:
        if not debug and not lineinfo:
            try:
                result = compile_cuda(*args, lineinfo=True, **options)
            except TypingError:
                raise
            # Numba cannot describe every type, such as a tuple of empty ones. Any other error comes again.
            except Exception:  # noqa: BLE001, S110
                pass
            else:
                result.library._module.name += _ADDED_LINES
                return result
        return compile_cuda(*args, debug=debug, lineinfo=lineinfo, **options)

    def compile_as_written(modules: str | list[str], **options: Any) -> Any:
        texts = [modules] if isinstance(modules, str) else modules
        is_added = _has_added_lines(texts[0])
        return compile_ir(
            [_DEBUG_INFO.sub("", it) if is_added or _has_added_lines(it) else it for it in texts], **options
        )

    dispatcher.compile_cuda = compile_with_lines
    nvvm.compile_ir = compile_as_written


class _Making(threading.local):
    """How many kernels this thread is making. Numba searches their PTX for libraries to link, and needs none."""

    depth = 0


def _give_ptx() -> None:
    making = _Making()
    make_kernel = dispatcher._Kernel.__init__
    ptx_of_nvvm = codegen.CUDACodeLibrary.get_asm_strs

    def make(*args: Any, **options: Any) -> None:
        making.depth += 1
        try:
            make_kernel(*args, **options)
        finally:
            making.depth -= 1

    def ptx(library: Any, cc: Any = None) -> Any:
        if making.depth and library._entry_name and not config.DUMP_ASSEMBLY:
            return [""]
        # kopt compiles whole kernels only.
        if library._entry_name is None or _linking.obstacle(library):
            return ptx_of_nvvm(library, cc)
        has_lines = not _has_added_lines(library.llvm_strs[0])
        program = Program(*_linking.link(library, readable=False).sources, line_tables=has_lines)
        text = program.emit("cuda:sm_" + "".join(map(str, library._ensure_cc(cc))), "asm")
        if config.DUMP_ASSEMBLY:
            print(f"ASSEMBLY {library.name}".center(80, "-"), text, "=" * 80, sep="\n")
        return [text]

    dispatcher._Kernel.__init__ = make
    codegen.CUDACodeLibrary.get_asm_strs = ptx


def _give_functions(backend: Backend) -> None:
    function_of_nvidia = codegen.CUDACodeLibrary.get_cufunc
    bind_with_nvidia = dispatcher._Kernel.bind
    cache_key = codegen.JITCUDACodegen.magic_tuple

    def function(library: Any) -> Any:
        device = backend.device()
        functions = library._cufunc_cache
        if device not in functions:
            obstacle = _linking.obstacle(library) if device.kind == "cuda" else None
            if obstacle:
                warnings.warn(f"NVIDIA's compiler takes `{library.name}`: {obstacle}", CompileWarning, stacklevel=1)
            is_nvidias = obstacle or library._entry_name is None
            functions.setdefault(device, function_of_nvidia(library) if is_nvidias else Function(library, backend))
        return functions[device]

    def bind(kernel: Any) -> None:
        # The rest sets up NVIDIA's module.
        if not isinstance(function(kernel._codelibrary), Function):
            bind_with_nvidia(kernel)

    codegen.CUDACodeLibrary.get_cufunc = function
    dispatcher._Kernel.bind = bind
    codegen.JITCUDACodegen.magic_tuple = lambda self: (*cache_key(self), "kopt")


def install(backend: Backend) -> None:
    _add_lines()
    _give_ptx()
    _give_functions(backend)
