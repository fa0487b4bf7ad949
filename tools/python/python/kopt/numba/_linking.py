"""Gathers all the IR of a kernel: Numba's modules, and what it would link as CUDA C++."""

from __future__ import annotations

import functools
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numba.cuda.cudadrv import libs, nvvm
from numba.cuda.cudadrv.linkable_code import LinkableCode
from numba.cuda.memory_management.nrt import NRT_LIBRARY

from ..errors import CompileError
from ..programs import Source
from . import _library, _shims

_DECLARATION = re.compile(r'^declare [^@]*@"?([\w.]+)', re.MULTILINE)
# A function up to its first label, and the rest; and an `alloca` whose size is a constant.
_FUNCTION = re.compile(r"^(define .*\n\{\n.*:\n)((?:.*\n)*?)(?=\}$)", re.MULTILINE)
_STACK_SLOT = re.compile(r"^ +%\S+ = alloca (?!.*, i\d+ %).*\n", re.MULTILINE)
# The host reads these after the launch of a debug kernel.
_EXCEPTION_VARIABLE = re.compile(r'^(@".*__(?:errcode|tid[xyz]|ctaid[xyz])__" =) global', re.MULTILINE)
_ONLY_IN_LIBDEVICE = re.compile(r"__nv_([jy][01n]|cyl_bessel_i[01]|erfcx|erfcinv|normcdfinv)f?")
# Numba would free what a kernel no longer uses; kopt frees it all after the launch.
_HEAP_SIZE = 256 << 20
_SHIM_MODULES = [f"numba.cuda._internal.cuda_{name}" for name in ("fp16", "bf16", "fp8")]

_CLANG_FLAGS = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_75 -nocudainc -nocudalib -fgpu-rdc -O1 -gline-tables-only"
_PRELUDE = """
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#include <__clang_cuda_builtin_vars.h>
typedef __SIZE_TYPE__ size_t;
"""


@dataclass(frozen=True)
class Linked:
    sources: list[Source]
    entry: str
    heap_size: int | None
    """None if the kernel does not allocate."""


def link(library: Any, readable: bool) -> Linked:
    """The inputs for the kernel of Numba's `library`. If `readable`, it has its Python name, for messages."""
    own, *callees = library.llvm_strs
    # Numba keeps its callees in a set, and the cache should see one order.
    modules = [_FUNCTION.sub(_hoist_stack_slots, nvvm.llvm_replace(text)) for text in [own, *sorted(set(callees))]]
    modules[0] = _EXCEPTION_VARIABLE.sub(r"\1 externally_initialized global", modules[0])
    entry = library._entry_name
    name = re.sub(r"[^\w]", "_", library.name.rpartition(".")[2], flags=re.ASCII)
    if readable and not any(f'@"{name}"' in text for text in modules):
        modules = [text.replace(f'@"{entry}"', f'@"{name}"') for text in modules]
        entry = name
    if shims := _shims.define("".join(source.data for source in _shim_sources()), _declared(modules)):
        modules.append(shims)
    sources = [Source(f"{name}.ll", text.encode()) for text in modules]
    sources += sorted(map(_external, _users_files(library)))
    needed = _declared([source.contents.decode(errors="replace") for source in sources])
    sources += _library.define(needed)
    if any(map(_ONLY_IN_LIBDEVICE.fullmatch, needed)) and (libdevice := libs.get_libdevice()):
        sources.append(Source("libdevice.bc", Path(libdevice).read_bytes()))
    return Linked(sources, entry, _HEAP_SIZE if needed & _library.ALLOCATORS else None)


def _hoist_stack_slots(function: re.Match[str]) -> str:
    """Numba makes the temporaries of a shim where it calls that. In a loop, each iteration would get new ones."""
    start, body = function.groups()
    return start + "".join(_STACK_SLOT.findall(body)) + _STACK_SLOT.sub("", body)


def _shim_sources() -> list[Any]:
    return [sys.modules[module].shim_obj for module in _SHIM_MODULES if module in sys.modules]


def _users_files(library: Any) -> list[Any]:
    return [file for file in library._linking_files if file is not NRT_LIBRARY and file not in _shim_sources()]


def obstacle(library: Any) -> CompileError | None:
    """Why kopt cannot take the files that the user links with `library`."""
    try:
        for file in _users_files(library):
            _external(file)
    except CompileError as error:
        return error
    return None


def _declared(modules: list[str]) -> set[str]:
    return {name for text in modules for name in _DECLARATION.findall(text)}


def _external(file: Any) -> Source:
    """The IR of a file that the user links."""
    if isinstance(file, LinkableCode):
        if file.setup_callback or file.teardown_callback:
            raise CompileError(f"{file.name} has a callback for NVIDIA's module, and kopt makes none")
        name, kind, data = file.name, file.kind, file.data
    else:
        name, kind, data = str(file), Path(file).suffix[1:], Path(file).read_bytes()
    contents = data.encode() if isinstance(data, str) else data
    if kind == "cu":
        return Source(f"{name}.ll", _compile_cuda(name, contents))
    if kind in ("ll", "bc"):
        return Source(name, contents)
    raise CompileError(f"kopt cannot link {name}, which is compiled for NVIDIA's GPUs; link CUDA C++ or LLVM IR")


@functools.lru_cache
def _compile_cuda(name: str, source: bytes) -> bytes:
    clang = next(filter(None, map(shutil.which, ["clang-22", "clang"])), None)
    if clang is None:
        raise CompileError(f"{name} is CUDA C++, for which kopt needs clang on the path; or link its LLVM IR")
    quoted = re.sub(r'["\\\n]', "_", name)
    command = [clang, *_CLANG_FLAGS.split(), "-iquote", str(Path(name).parent), "-S", "-emit-llvm", "-o-", "-"]
    text = f'{_PRELUDE}#line 1 "{quoted}"\n'.encode() + source
    done = subprocess.run(command, input=text, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").rstrip()
        raise CompileError(f"clang, which has none of the toolkit's headers, cannot compile {name}:\n{said}")
    return done.stdout
