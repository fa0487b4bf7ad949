"""Copies between arrays that are not both in C's order, by a kernel."""

import functools
import math

from . import _native
from .arrays import Array
from .programs import Program
from .streams import Stream

_BLOCK = 128
_MAX_GRID = 1 << 15


@functools.cache
def _program(rank: int, word: str) -> Program:
    memref = f"memref<{'?x' * rank}{word}, strided<[{', '.join('?' * rank)}], offset: ?>>"
    dims = range(rank)
    sizes = "".join(
        f"""
        %dim{dim} = arith.constant {dim} : index
        %size{dim} = memref.dim %to, %dim{dim} : {memref}"""
        for dim in dims
    )
    indices = "".join(
        f"""
          %index{dim} = arith.remui %rest{dim + 1}, %size{dim} : index
          %rest{dim} = arith.divui %rest{dim + 1}, %size{dim} : index"""
        for dim in reversed(dims)
    )
    place = ", ".join(f"%index{dim}" for dim in dims)
    return Program(f"""
      func.func @strided_copy(%to: {memref}, %from: {memref}, %count: index, %step: index) attributes {{gpu.kernel}} {{
        {sizes}
        %first = gpu.global_id x
        scf.for %rest{rank} = %first to %count step %step {{
          {indices}
          %word = memref.load %from[{place}] : {memref}
          memref.store %word, %to[{place}] : {memref}
        }}
        return
      }}""")


def strided_copy(to: Array, source: Array, stream: Stream) -> None:
    """Queues a copy between arrays of one shape and type that do not overlap. An element is a last dimension of words."""
    itemsize = to.dtype.itemsize
    size = math.gcd(8, itemsize, to.ptr, source.ptr, *to.strides, *source.strides)
    word = f"i{8 * size}"
    shape = (*to.shape, itemsize // size)
    views = [
        _native.View(array._memory, array._layout.start, word, shape, [*(step // size for step in array.strides), 1])
        for array in (to, source)
    ]
    count = math.prod(shape)
    grid = min(-(-count // _BLOCK), _MAX_GRID)
    kernel = _program(len(shape), word).kernel("strided_copy", to.device)
    kernel(grid, _BLOCK, (*views, count, grid * _BLOCK), stream=stream)
