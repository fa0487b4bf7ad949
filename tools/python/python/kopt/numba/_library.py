"""The functions that Numba's IR calls and expects from CUDA C++ or the toolkit. Numba compiles those that are in Python."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.cuda import compiler, libdevice, types
from numba.cuda.core.compiler_lock import global_compiler_lock

from ..programs import Source

ALLOCATORS = {"NRT_Allocate", "NRT_MemInfo_alloc_aligned"}

_INTEGERS = types.CPointer(types.int64)
_IN_PYTHON: dict[str, tuple[Callable[..., Any], Any]] = {}


def _defines(name: str, signature: Any) -> Callable[[Callable[..., Any]], None]:
    return lambda function: _IN_PYTHON.__setitem__(name, (function, signature))


@_defines(
    "numba_attempt_nocopy_reshape",
    types.int32(types.int64, _INTEGERS, _INTEGERS, types.int64, _INTEGERS, _INTEGERS, types.int64, types.int32),
)
def _reshape_in_place(
    rank: int, shape: Any, strides: Any, new_rank: int, new_shape: Any, new_strides: Any, itemsize: int, is_fortran: int
) -> int:
    """Finds strides that give the same elements a new shape, if there are any.

    Both shapes are walked from the fastest dimension on. Old dimensions that continue each other in memory merge into
    a run, which the new ones then divide up: shape (4, 6) with strides (96, 8) is runs of 6 and 4, so (2, 2, 3, 2) is
    possible and (8, 3) is not.
    """
    is_empty = False
    for dim in range(rank):
        is_empty |= shape[dim] == 0
    left = 1
    stride = itemsize
    taken = 0
    for step in range(new_rank):
        dim = step if is_fortran else new_rank - 1 - step
        size = new_shape[dim]
        while not is_empty and left % size != 0:
            if taken == rank:
                return 0
            old = taken if is_fortran else rank - 1 - taken
            taken += 1
            if left == 1 and shape[old] != 1:
                stride = strides[old]
            elif shape[old] != 1 and strides[old] != stride * left:
                return 0
            left *= shape[old]
        new_strides[dim] = stride
        if not is_empty:
            stride *= size
            left //= size
    return 1


@_defines("kopt_encode_fp8", types.uint8(types.float64, types.int32, types.int32))
def _encode_fp8(number: float, saturates: int, is_e5m2: int) -> int:
    """Rounds to the nearest E4M3 or E5M2 number. The code after the largest is NaN in one, and infinity in the other."""
    bits, least, largest = (2, -14, 0x7B) if is_e5m2 else (3, -6, 0x7E)
    if math.isnan(number):
        return 0x7F
    size = min(abs(number), 1e6)
    exponent = max(math.frexp(size)[1] - 1, least) if size else least
    code = ((exponent - least) << bits) + int(libdevice.rint(math.ldexp(size, types.int32(bits - exponent))))
    return min(code, largest if saturates else largest + 1) | (0x80 if math.copysign(1.0, number) < 0 else 0)


@_defines("kopt_decode_fp8", types.float32(types.uint8, types.int32))
def _decode_fp8(code: int, is_e5m2: int) -> float:
    bits, least, largest = (2, -14, 0x7B) if is_e5m2 else (3, -6, 0x7E)
    magnitude = code & 0x7F
    if magnitude > largest:
        size = math.inf if magnitude == 0x7C else math.nan
    else:
        steps = max((magnitude >> bits) - 1, 0)
        size = math.ldexp(float(magnitude - (steps << bits)), types.int32(least + steps - bits))
    return -size if code & 0x80 else size


@_defines("kopt_encode_e8m0", types.uint8(types.float64, types.int32, types.int32))
def _encode_e8m0(number: float, saturates: int, rounding: int) -> int:
    """The power of two below the magnitude, or with `cudaRoundPosInf` that above it."""
    if math.isnan(number):
        return 0xFF
    fraction, exponent = math.frexp(min(max(abs(number), 1e-50), 1e50))
    code = exponent + 126 + (rounding == 2 and fraction != 0.5)
    return max(0, min(code, 0xFE if saturates else 0xFF))


@_defines("kopt_decode_e8m0", types.float32(types.uint8))
def _decode_e8m0(code: int) -> float:
    return math.nan if code == 0xFF else math.ldexp(1.0, types.int32(code - 127))


@functools.cache
def _compiled(name: str) -> list[Source]:
    function, signature = _IN_PYTHON[name]
    with global_compiler_lock:
        result = compiler.compile_cuda(
            function, signature.return_type, signature.args, cc=(7, 5), abi="c", abi_info={"abi_name": name}
        )
    return [Source(f"{name}.ll", text.encode()) for text in sorted(set(result.library.llvm_strs))]


@functools.cache
def _nrt() -> tuple[set[str], Source]:
    """The functions that the module for Numba's runtime defines, and that module."""
    text = Path(__file__).with_name("nrt.ll").read_text()
    return set(re.findall(r"^define [^@]*@(\w+)", text, re.MULTILINE)), Source("nrt.ll", text.encode())


def define(names: set[str]) -> list[Source]:
    """The modules that define those of `names` that are known here."""
    compiled = [source for name in sorted(names & _IN_PYTHON.keys()) for source in _compiled(name)]
    defined, nrt = _nrt()
    return [*compiled, nrt] if defined & names else compiled
