"""Takes over from numba-cuda where it would launch a kernel.

Numba's own way there types the arguments, copies those of the host, and raises the exceptions of debug kernels. It
takes several times as long as the driver does. So a launch whose arguments are device arrays and numbers takes it once,
and later ones with the same types of argument go straight to the same function.
"""

from __future__ import annotations

import functools
import math
from types import SimpleNamespace
from typing import Any

import numpy as np
from numba.cuda import dispatcher, types
from numba.cuda.cudadrv import driver
from numba.cuda.cudadrv.devicearray import DeviceNDArray

from .._layout import Layout
from ._backend import MAX_BLOCK_ITEMS, Backend, pointer
from ._function import Function

# The bits of an integer parameter that surely hold a number of each type. A Python integer counts as one of NumPy's.
_NUMBERS: dict[type, int] = {bool: 1, float: 64, np.float32: 32, np.float64: 64}
_NUMBERS |= {np.dtype(code).type: 8 * np.dtype(code).itemsize for code in "bBhHiIlL"}


def _finish_numbas_way(backend: Backend) -> None:
    launch_with_nvidia = dispatcher.launch
    config_of_nvidia = dispatcher.LaunchConfig

    class Argument:
        """In place of Numba's hint around an array. Its pointer is a layout, which says how far the array reaches."""

        def __init__(self, value: Any) -> None:
            self._value = value

        def to_device(self, copies_back: list[Any], stream: Any) -> SimpleNamespace:
            at = backend.place(self._value, copies_back, stream)
            strides = SimpleNamespace(strides_in_bytes=at.strides, is_contiguous_c=True, is_contiguous_f=False)
            return SimpleNamespace(ptr=at, size=at.size, dtype=at.dtype, shape=at.shape, _layout=strides)

    def launch(stream: Any, config: Any, function: Any, *flattened: Any) -> None:
        if not isinstance(function, Function):
            addresses = [it.start if isinstance(it, Layout) else it for it in flattened]
            launch_with_nvidia(stream, config_of_nvidia(**vars(config)), function, *addresses)
            return
        # Nothing says how far a raw pointer reaches, so it stays a number. Its buffer only shows that it is valid.
        raw = [it for index in function.pointers if isinstance(it := flattened[index], int) and it]
        buffers = [backend.pointer(address, range(address, address + 1)) for address in raw]
        args = [pointer(backend, it) if isinstance(it, Layout) else it for it in flattened]
        function.launch(config.grid, config.block, args, config.shmem_size, int(stream.handle))
        del buffers

    dispatcher.wrap_arg = Argument
    dispatcher.LaunchConfig = SimpleNamespace
    dispatcher.launch = launch


def _passes_as_it_is(kind: object, declared: Any) -> bool:
    """Whether Numba passes every argument of this `kind` unchanged, for a parameter of the `declared` type."""
    if not isinstance(kind, type):
        return isinstance(declared, types.Array)
    if isinstance(declared, types.Integer):
        return bool(_NUMBERS[kind] <= declared.bitwidth)
    return declared in (types.float32, types.float64) or (declared == types.boolean and kind is bool)


def _add_shortcut(backend: Backend) -> None:
    call_in_full = dispatcher.CUDADispatcher.call
    forget_overloads = dispatcher.CUDADispatcher._reset_overloads
    device = backend.device

    def flatten(array: Any) -> tuple[int, tuple[Any, ...]]:
        """The number of an array's type, and its parameters. The first two would be its owners on the host."""
        at = Layout(array.device_ctypes_pointer.value or 0, array.shape, array.strides, array.dtype)
        parameters = None, None, at.size, at.dtype.itemsize, pointer(backend, at), *at.shape, *at.strides
        return array._numba_type_._code, parameters

    def call(self: Any, args: tuple[Any, ...], config: Any) -> Any:
        kinds: list[Any] = [device()]
        flattened: list[Any] = []
        for value in args:
            kind: Any = type(value)
            if kind is DeviceNDArray:
                kind, parameters = value._kopt_flattened
                flattened += parameters
            elif kind is int and -(1 << 63) <= value < 1 << 63:
                kind = np.int32 if -(1 << 31) <= value < 1 << 31 else np.int64
                kinds.append(int)
                flattened.append(value)
            elif kind in _NUMBERS:
                flattened.append(value)
            else:
                return call_in_full(self, args, config)
            kinds.append(kind)
        key = tuple(kinds)
        function = self._kopt_functions.get(key)
        if function is not None and not config.pre_launch_callbacks:
            return function.launch(config.griddim, config.blockdim, flattened, config.sharedmem, config._kopt_handle)
        call_in_full(self, args, config)
        return learn(self, args, key)

    def learn(self: Any, args: tuple[Any, ...], key: tuple[Any, ...]) -> None:
        if self._launch_config_sensitive:
            return
        kernel = next(iter(self.overloads.values())) if self.specialized else self._cuda_call(*args)
        function = kernel._codelibrary.get_cufunc()
        kinds = [kind for kind in key[1:] if kind is not int]
        declared = kernel.argument_types
        is_plain = len(kinds) == len(declared) and all(map(_passes_as_it_is, kinds, declared))
        if is_plain and isinstance(function, Function) and not kernel.debug and not kernel.extensions:
            self._kopt_functions[key] = function

    def forget(self: Any) -> None:
        self._kopt_functions.clear()
        forget_overloads(self)

    _add_cached_property(DeviceNDArray, "_kopt_flattened", flatten)
    _add_cached_property(dispatcher._LaunchConfiguration, "_kopt_handle", lambda config: int(config.stream.handle))
    _add_cached_property(dispatcher.CUDADispatcher, "_kopt_functions", lambda _: {})
    dispatcher.CUDADispatcher.call = call
    dispatcher.CUDADispatcher._reset_overloads = forget


def _add_cached_property(owner: type, name: str, compute: Any) -> None:
    cached = functools.cached_property(compute)
    cached.__set_name__(owner, name)
    setattr(owner, name, cached)


def _answer_for_occupancy() -> None:
    best_of_nvidia = driver.Context.get_max_potential_block_size
    resident_of_nvidia = driver.Context.get_active_blocks_per_multiprocessor

    def best(context: Any, func: Any, b2d_func: Any, memsize: int, blocksizelimit: int, flags: Any = None) -> Any:
        if not isinstance(func, Function):
            return best_of_nvidia(context, func, b2d_func, memsize, blocksizelimit, flags)
        return 0, min(math.prod(func.compiled.suggest_block(memsize)), blocksizelimit or MAX_BLOCK_ITEMS)

    def resident(context: Any, func: Any, blocksize: int, memsize: int, flags: Any = None) -> Any:
        if not isinstance(func, Function):
            return resident_of_nvidia(context, func, blocksize, memsize, flags)
        return func.compiled.resident_blocks(blocksize, memsize) // context.device.MULTIPROCESSOR_COUNT

    driver.Context.get_max_potential_block_size = best
    driver.Context.get_active_blocks_per_multiprocessor = resident


def install(backend: Backend) -> None:
    _finish_numbas_way(backend)
    _add_shortcut(backend)
    _answer_for_occupancy()
