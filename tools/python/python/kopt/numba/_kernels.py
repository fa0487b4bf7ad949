"""Takes over from numba-cuda where it would hand a kernel's IR to libNVVM, and where it would launch the kernel."""

from __future__ import annotations

import functools
import math
import operator
import threading
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from numba import cuda
from numba.cuda import codegen, dispatcher, types
from numba.cuda.cudadrv import devicearray, driver

from .. import _native
from .._layout import Layout
from ..devices import Device
from ..errors import UsageError
from ..programs import Program
from . import _linking
from ._backend import Backend

_MAX_BLOCK_ITEMS = 1024

_backend: Backend


class _Function:
    """A kernel on a device, in place of Numba's `Function` and of its `Module`."""

    # Only the shims have something to set up, and they need not.
    initialized = True

    def __init__(self, library: Any, device: Device) -> None:
        linked = _linking.link(library, readable=True)
        self.name = library._entry_name
        self.module = self.kernel = self
        self.program = Program(*linked.sources, heap_size=linked.heap_size)
        self.compiled = self.program.kernel(linked.entry, device)
        self.is_cooperative = library.use_cooperative
        self.allocates = linked.heap_size is not None
        self.pointers = [index for index, wanted in enumerate(self.compiled.parameters) if wanted == "a buffer"]
        # The addresses of captured arrays stand in the code, and the runtime wants to know their buffers.
        captured = [it for it in library.referenced_objects.values() if hasattr(it, "__cuda_array_interface__")]
        self._captured = [_pointer(_backend.place(array, [], _no_stream())) for array in captured]
        # kopt does not know what the driver makes of the code.
        most = min(self.compiled.max_threads_per_block, _MAX_BLOCK_ITEMS)
        self.attrs = driver.FuncAttr(regs=0, shared=self.compiled.shared_size_bytes, local=0, const=0, maxthreads=most)

    def get_global_symbol(self, name: str) -> tuple[Any, int]:
        variable = self.program.variable(name, device=self.compiled.device)
        _backend.adopt(variable._memory)
        pointer = driver.binding.CUdeviceptr(variable.ptr)
        return driver.MemoryPointer(cuda.current_context(), pointer, variable.nbytes, owner=variable), variable.nbytes

    def set_shared_memory_carveout(self, carveout: int) -> None:
        """Takes a hint for NVIDIA's caches, and leaves it to the driver."""
        if not -1 <= carveout <= 100:
            raise ValueError("Carveout must be between -1 and 100")

    def cache_config(self, **_: bool) -> None:
        """Takes a hint for NVIDIA's caches, and leaves it to the driver."""

    def launch(self, grid: Any, block: Any, args: list[Any], shared_bytes: int, stream: Any) -> None:
        if self.is_cooperative:
            self._check_residency(math.prod(grid), math.prod(block), shared_bytes)
        _backend.launch(self.compiled, grid, block, args, shared_bytes, stream)
        if self.allocates:
            # No array outlives the kernel that has made it.
            self.program.reset_heap(self.compiled.device)

    def _check_residency(self, workgroups: int, items: int, shared_bytes: int) -> None:
        each = _backend.resident_workgroups(self.compiled, items, shared_bytes)
        most = each * cuda.get_current_device().MULTIPROCESSOR_COUNT
        if workgroups > most:
            raise UsageError(
                f"kernel `{self.compiled.name}` synchronizes its grid of {workgroups} blocks, and {self.compiled.device} "
                f"is only sure to run {most} of {items} threads at once; max_cooperative_grid_blocks tells that number"
            )


def _no_stream() -> Any:
    return driver._to_core_stream(0)


def _get_function(library: Any) -> _Function:
    if library._entry_name is None:
        raise RuntimeError("a device function cannot be launched")
    device = _backend.device()
    functions: dict[Device, _Function] = library._cufunc_cache
    return functions.get(device) or functions.setdefault(device, _Function(library, device))


def _pointer(layout: Layout) -> _native.View | None:
    return _backend.pointer(layout.start, layout.extent) if layout.size else None


class _Argument:
    """An array argument, in place of Numba's hint around it. Its pointer brings its buffer along."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def to_device(self, copies_back: list[Any], stream: Any) -> SimpleNamespace:
        layout = _backend.place(self._value, copies_back, stream)
        strides = SimpleNamespace(strides_in_bytes=layout.strides, is_contiguous_c=True, is_contiguous_f=False)
        pointer = _pointer(layout)
        return SimpleNamespace(ptr=pointer, size=layout.size, dtype=layout.dtype, shape=layout.shape, _layout=strides)


def _parameters(array: Any) -> tuple[Any, ...]:
    """A device array as the parameters of a kernel. The first two would be its owners on the host."""
    layout = Layout(array.device_ctypes_pointer.value or 0, array.shape, array.strides, array.dtype)
    return None, None, layout.size, layout.dtype.itemsize, _pointer(layout), *layout.shape, *layout.strides


def _launch_flattened(stream: Any, config: Any, function: _Function, *flattened: Any) -> None:
    """The end of Numba's own way to a launch, which copies arrays and raises the exceptions of debug kernels."""
    args = list(flattened)
    for index in function.pointers:
        if isinstance(address := args[index], int) and address:
            # Nothing says how far a raw pointer reaches. The buffer only shows the runtime that it is valid.
            flattened += (_backend.pointer(address, range(address, address + 1)),)
    function.launch(config.grid, config.block, args, config.shmem_size, stream)


def _flattener(argument_type: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """What makes the parameters of an argument, for the types that are common in kernels that are launched often."""
    if isinstance(argument_type, types.Array):
        return operator.attrgetter("_kopt_parameters")
    if isinstance(argument_type, types.Integer):
        # As in Numba, a number that is too large for a declared type wraps.
        mask = (1 << argument_type.bitwidth) - 1
        return lambda number: (operator.index(number) & mask,)
    if argument_type in (types.float32, types.float64):
        return lambda number: (number,)
    return (lambda truth: (bool(truth),)) if argument_type == types.boolean else None


def _flatteners(kernel: Any) -> list[Any] | None:
    """One for each argument, unless Numba has something to add to a launch."""
    flatteners = [_flattener(it) for it in kernel.argument_types]
    return flatteners if all(flatteners) and not kernel.debug and not kernel.extensions else None


def _cached(owner: type, name: str, compute: Any) -> None:
    cached = functools.cached_property(compute)
    cached.__set_name__(owner, name)
    setattr(owner, name, cached)


def _install_launches() -> None:
    launch_in_full = dispatcher._Kernel.launch

    def launch(kernel: Any, args: Any, griddim: Any, blockdim: Any, stream: Any = 0, sharedmem: int = 0) -> None:
        flatteners = kernel._kopt_flatteners
        if flatteners is not None and len(flatteners) == len(args):
            flattened: list[Any] = []
            try:
                for flatten, value in zip(flatteners, args):
                    flattened += flatten(value)
            except AttributeError:
                pass  # It is an array of the host or of another library.
            else:
                return _get_function(kernel._codelibrary).launch(griddim, blockdim, flattened, sharedmem, stream)
        launch_in_full(kernel, args, griddim, blockdim, stream, sharedmem)

    _cached(dispatcher._Kernel, "_kopt_flatteners", _flatteners)
    _cached(devicearray.DeviceNDArray, "_kopt_parameters", _parameters)
    dispatcher._Kernel.launch = launch
    dispatcher.wrap_arg = _Argument
    dispatcher.LaunchConfig = SimpleNamespace
    dispatcher.launch = _launch_flattened

    def best_block(_: Any, func: _Function, b2d_func: Any, memsize: int, blocksizelimit: int, flags: Any = None) -> Any:
        return 0, min(math.prod(func.compiled.suggest_block(memsize)), blocksizelimit or _MAX_BLOCK_ITEMS)

    def resident(_: Any, func: _Function, blocksize: int, memsize: int, flags: Any = None) -> int:
        return _backend.resident_workgroups(func.compiled, blocksize, memsize)

    driver.Context.get_max_potential_block_size = best_block
    driver.Context.get_active_blocks_per_multiprocessor = resident


class _Typing(threading.local):
    """How many kernels this thread is making. Numba searches their PTX for libraries to link, and needs none."""

    depth = 0


def _install_compilation() -> None:
    typing = _Typing()
    library_class = codegen.CUDACodeLibrary
    make_kernel = dispatcher._Kernel.__init__
    compile_cuda = dispatcher.compile_cuda
    ptx_of_nvvm = library_class.get_asm_strs
    cache_key = codegen.JITCUDACodegen.magic_tuple

    def make(*args: Any, **options: Any) -> None:
        typing.depth += 1
        try:
            make_kernel(*args, **options)
        finally:
            typing.depth -= 1

    def compile_with_lines(*args: Any, debug: bool, lineinfo: bool, **options: Any) -> Any:
        result = compile_cuda(*args, debug=debug, lineinfo=lineinfo or not debug, **options)
        result.library._kopt_line_tables = bool(debug or lineinfo)
        return result

    def ptx(library: Any, cc: Any = None) -> Any:
        if library._entry_name is None:
            # kopt compiles whole kernels only.
            return ptx_of_nvvm(library, cc)
        if typing.depth:
            return [""]
        major, minor, *_ = library._ensure_cc(cc)
        has_lines = getattr(library, "_kopt_line_tables", True)
        program = Program(*_linking.link(library, readable=False).sources, line_tables=has_lines)
        return [program.emit(f"cuda:sm_{major}{minor}", "asm")]

    dispatcher._Kernel.__init__ = make
    dispatcher.compile_cuda = compile_with_lines
    library_class.get_asm_strs = ptx
    library_class.get_cufunc = _get_function
    codegen.JITCUDACodegen.magic_tuple = lambda self: (*cache_key(self), "kopt")


def install(backend: Backend) -> None:
    global _backend
    _backend = backend
    _install_compilation()
    _install_launches()
