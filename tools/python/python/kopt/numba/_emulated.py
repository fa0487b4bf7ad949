"""The part of CUDA's driver that numba-cuda uses, on a device that is no NVIDIA GPU.

All streams are one stream of the device. That is an order which CUDA allows too, and it keeps the implicit ordering
between the default stream and the others.
"""

from __future__ import annotations

import bisect
import itertools
import os
import threading
import uuid
import warnings
import weakref
from types import SimpleNamespace
from typing import Any, NoReturn

import numpy as np
from cuda.bindings import driver as binding
from numba import cuda
from numba.cuda import args as hints
from numba.cuda.core import config
from numba.cuda.core.errors import NumbaPerformanceWarning
from numba.cuda.cudadrv import driver

from .. import _foreign, _native
from .._layout import Layout
from ..arrays import Array
from ..devices import Device
from ..errors import DeviceError, UsageError
from ..kernels import Kernel
from ..streams import Event
from ._backend import MAX_BLOCK_ITEMS, pointer_into

_COMPUTE_CAPABILITY = (9, 0)
_DRIVER_VERSION = 13000
_HOST_ALIGNMENT = 4096
# What a program that sizes its grid by the device is told of `host` and `interp`.
_MULTIPROCESSORS = 32
_ITEMS_OF_A_MULTIPROCESSOR = 2048
_Result = binding.CUresult


class _Allocations:
    """The buffers that Numba knows by their addresses."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._by_start: dict[int, list[_native.Memory]] = {}

    def add(self, memory: _native.Memory) -> int:
        self._by_start.setdefault(memory.address, []).append(memory)
        bisect.insort(self._starts, memory.address)
        return memory.address

    def remove(self, start: int) -> None:
        self._starts.remove(start)
        self._by_start[start].pop()
        if not self._by_start[start]:
            del self._by_start[start]

    def find(self, extent: range) -> _native.Memory:
        """The one that holds `extent`. That is the nearest below, unless host memory has been mapped twice."""
        index = bisect.bisect_right(self._starts, extent.start)
        # The second search also makes up for a finalizer or another thread that has changed the list meanwhile.
        found = self._among(self._starts[max(index - 1, 0) : index], extent) or self._among([*self._starts], extent)
        if found is None:
            raise UsageError(
                f"the {len(extent)} bytes at {extent.start:#x} lie in no allocation of Numba's device, which is no NVIDIA GPU"
            )
        return found

    def _among(self, starts: list[int], extent: range) -> _native.Memory | None:
        buffers = (memory for start in starts if start <= extent.start for memory in self._by_start.get(start, ()))
        return next((memory for memory in buffers if extent.stop <= memory.address + memory.size), None)


class _Contexts(threading.local):
    def __init__(self) -> None:
        self.stack: list[Any] = []


class Emulated:
    """A `Backend`. Its methods whose names start with `cu` become those of Numba's driver."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._stream = device.default_stream
        self._allocations = _Allocations()
        self._host_memory: dict[int, object] = {}
        self._mappings: dict[int, int] = {}
        self._events: dict[int, Event] = {}
        # The first few are the default streams.
        self._handles = itertools.count(16)
        self._context = binding.CUcontext(next(self._handles))
        self._contexts = _Contexts()
        self._install()

    def _install(self) -> None:
        entries = {name: getattr(self, name) for name in dir(self) if name.startswith("cu")}
        state = {"is_initialized": True, "initialization_error": None, "pid": os.getpid()}
        if driver.driver.devices:
            raise UsageError(f"Numba already uses an NVIDIA GPU, and cannot move to {self._device}")
        vars(driver.driver).update(entries | state, _cuda_python_wrap_fn=self._lacking)
        driver._logger = driver.make_logger()
        driver.ExperimentalDevice = self._core_device
        driver._to_core_stream = self._launch_stream
        driver.Stream.add_callback = lambda stream, callback, arg=None: self._call_back(stream, callback, arg)
        # Managed memory has one address for both sides, which no other device promises.
        driver.HostOnlyCUDAMemoryManager.memallocmanaged = lambda manager, size, attach_global: manager.memhostalloc(
            size, mapped=True
        )

    def _lacking(self, name: str) -> NoReturn:
        if not hasattr(binding, name):
            raise AttributeError(name)
        raise driver.CudaAPIError(_Result.CUDA_ERROR_NOT_SUPPORTED, f"{name} needs an NVIDIA GPU, not {self._device}")

    def _core_device(self, index: int) -> SimpleNamespace:
        if index != 0:
            raise ValueError(f"there is no device {index}, only 0")
        return SimpleNamespace(
            device_id=0,
            compute_capability=_COMPUTE_CAPABILITY,
            name=f"{self._device.info.name} (kopt {self._device})",
            uuid=uuid.uuid5(uuid.NAMESPACE_OID, repr(self._device)),
            context=SimpleNamespace(handle=self._context),
            set_current=lambda: None,
        )

    @staticmethod
    def _launch_stream(stream: Any) -> Any:
        if not stream:
            return driver.Stream(binding.CUstream(0))
        if not isinstance(stream, driver.Stream):
            raise TypeError(f"Expected a Stream object or 0, got {type(stream).__name__}")
        return stream

    def _call_back(self, stream: Any, callback: Any, arg: object) -> None:
        """Calls `callback` on a thread of its own, as the driver would, and holds later commands back meanwhile."""
        self._stream.synchronize()
        thread = threading.Thread(target=callback, args=(stream, 0, arg))
        thread.start()
        thread.join()

    def device(self) -> Device:
        return self._device

    def place(self, value: Any, copies_back: list[Any], stream: Any) -> Layout:
        hint = hints.wrap_arg(value)
        array = hint.value
        if not driver.is_device_memory(array) and hasattr(array, "__cuda_array_interface__"):
            array = cuda.as_cuda_array(array)
        if driver.is_device_memory(array):
            return Layout(array.device_ctypes_pointer.value or 0, array.shape, array.strides, array.dtype)
        if isinstance(array, np.void):
            # Unlike `asarray`, this is a view of the record.
            host = Layout(driver.host_pointer(array), (), (), array.dtype).in_place(array)
        else:
            host = np.asarray(array) if isinstance(array, np.ndarray) else self._on_host(array)
        return self._copy_in(host, hint, copies_back)

    @staticmethod
    def _on_host(array: Any) -> Any:
        foreign = None if isinstance(array, Array) else _foreign.describe(array, None)
        if foreign is None or foreign.gpu:
            raise TypeError(f"a {type(array).__name__} is neither on the host nor on Numba's device")
        return foreign.on_host()

    def _copy_in(self, host: Any, hint: Any, copies_back: list[Any]) -> Layout:
        layout = Layout.of(host)
        extent = layout.extent
        if not extent:
            return layout.moved(-layout.start)
        memory = self._device._native.allocate(len(extent), "")
        start = self._allocations.add(memory)
        if not isinstance(hint, hints.Out) or hint.copy_input:
            if config.CUDA_WARN_ON_IMPLICIT_COPY and not config.DISABLE_PERFORMANCE_WARNINGS:
                text = "Host array used in CUDA kernel will incur copy overhead to/from device."
                warnings.warn(NumbaPerformanceWarning(text), stacklevel=1)
            self._stream._write(memory, 0, extent.start, len(extent))

        def copy_back() -> None:
            if isinstance(hint, hints.Out) and host.flags.writeable:
                # The gaps between its elements may belong to another argument.
                is_dense = host.flags.forc
                staged = host if is_dense else np.empty(len(extent), np.uint8)
                self._stream._read(memory, 0, staged.ctypes.data, len(extent))
                if not is_dense:
                    host[...] = layout.moved(staged.ctypes.data - extent.start).in_place(staged)

        weakref.finalize(copy_back, self._allocations.remove, start)
        copies_back.append(copy_back)
        return layout.moved(start - extent.start)

    def pointer(self, address: int, extent: range) -> _native.View:
        memory = self._allocations.find(extent)
        return pointer_into(memory, address - memory.address)

    def adopt(self, memory: _native.Memory) -> None:
        weakref.finalize(memory, self._allocations.remove, self._allocations.add(memory.shared()))

    def launch(self, kernel: Kernel, grid: Any, block: Any, args: list[Any], shared_bytes: int, handle: int) -> None:
        kernel(grid, block, args, shared_bytes, self._stream)
        if self._device.kind == "interp":
            # The traceback of a fault then ends at its launch.
            self._stream.synchronize()

    def _multiprocessors(self) -> int:
        return _MULTIPROCESSORS if self._device.kind in ("host", "interp") else 1

    def _locate(self, pointer: Any, size: int) -> tuple[_native.Memory, int]:
        address = int(pointer or 0)
        try:
            memory = self._allocations.find(range(address, address + size))
        except UsageError as error:
            raise driver.CudaAPIError(_Result.CUDA_ERROR_INVALID_VALUE, str(error)) from None
        return memory, address - memory.address

    def cuDriverGetVersion(self) -> int:
        return _DRIVER_VERSION

    def cuDeviceGetCount(self) -> int:
        return 1

    def cuDeviceGetAttribute(self, attribute: Any, _: int) -> int:
        info = self._device.info
        largest = (1 << 31) - 1
        known = {
            "WARP_SIZE": 32,
            "MAX_THREADS_PER_BLOCK": min(info.max_block_items, MAX_BLOCK_ITEMS),
            "MAX_SHARED_MEMORY_PER_BLOCK": min(info.max_shared_bytes, 48 << 10),
            "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN": min(info.max_shared_bytes, largest),
            "MULTIPROCESSOR_COUNT": self._multiprocessors(),
            "MAX_THREADS_PER_MULTIPROCESSOR": _ITEMS_OF_A_MULTIPROCESSOR,
            "COMPUTE_CAPABILITY_MAJOR": _COMPUTE_CAPABILITY[0],
            "COMPUTE_CAPABILITY_MINOR": _COMPUTE_CAPABILITY[1],
            "CAN_MAP_HOST_MEMORY": 1,
            "COOPERATIVE_LAUNCH": 1,
            "SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO": 2,
        }
        for axis, grid, block in zip("XYZ", info.max_grid, info.max_block, strict=True):
            known[f"MAX_GRID_DIM_{axis}"] = min(grid, largest)
            known[f"MAX_BLOCK_DIM_{axis}"] = min(block, MAX_BLOCK_ITEMS)
        # The others are features and figures of NVIDIA's hardware, for which 0 says that there is none.
        return known.get(attribute.name.removeprefix("CU_DEVICE_ATTRIBUTE_"), 0)

    def cuCtxGetCurrent(self) -> Any:
        return self._context if self._contexts.stack else binding.CUcontext(0)

    def cuCtxGetDevice(self) -> int:
        return 0

    def cuCtxPushCurrent(self, context: Any) -> None:
        self._contexts.stack.append(context)

    def cuCtxPopCurrent(self) -> Any:
        return self._contexts.stack.pop()

    def cuCtxSynchronize(self, *_: object) -> None:
        self._stream.synchronize()

    cuStreamSynchronize = cuDevicePrimaryCtxRelease = cuDevicePrimaryCtxReset = cuCtxSynchronize

    def cuStreamCreate(self, _: int) -> Any:
        return binding.CUstream(next(self._handles))

    def cuStreamDestroy(self, *_: object) -> None:
        """With one stream there is nothing to free or to order, and there is no profiler."""

    cuStreamWaitEvent = cuProfilerStart = cuProfilerStop = cuStreamDestroy

    def cuEventCreate(self, _: int) -> Any:
        handle = next(self._handles)
        self._events[handle] = Event()
        return binding.CUevent(handle)

    def cuEventDestroy(self, event: Any) -> None:
        del self._events[int(event)]

    def cuEventRecord(self, event: Any, _: object) -> None:
        self._events[int(event)].record(self._stream)

    def cuEventQuery(self, event: Any) -> None:
        if not self._events[int(event)].done:
            raise driver.CudaAPIError(_Result.CUDA_ERROR_NOT_READY, "the event has not been reached")

    def cuEventSynchronize(self, event: Any) -> None:
        self._events[int(event)].synchronize()

    def cuEventElapsedTime(self, start: Any, end: Any) -> float:
        return 1e3 * self._events[int(end)].seconds_since(self._events[int(start)])

    def cuMemGetInfo(self) -> tuple[int, int]:
        total = min(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), self._device.info.max_buffer_bytes)
        return max(total - self._device.used_bytes, 0), total

    def cuMemAlloc(self, size: int) -> Any:
        try:
            return binding.CUdeviceptr(self._allocations.add(self._device._native.allocate(size, "")))
        except DeviceError as error:
            raise driver.CudaAPIError(_Result.CUDA_ERROR_OUT_OF_MEMORY, str(error)) from None

    def cuMemFree(self, pointer: Any) -> None:
        self._allocations.remove(int(pointer))

    def cuMemGetAddressRange(self, pointer: Any) -> tuple[int, int]:
        memory, _ = self._locate(pointer, 0)
        return memory.address, memory.size

    def cuMemHostAlloc(self, size: int, flags: int) -> int:
        owner = np.empty(size + _HOST_ALIGNMENT, np.uint8)
        address: int = owner.ctypes.data + -owner.ctypes.data % _HOST_ALIGNMENT
        if flags & binding.CU_MEMHOSTALLOC_DEVICEMAP:
            self._map(address, size, owner)
        self._host_memory[address] = owner
        return address

    def cuMemFreeHost(self, address: int) -> None:
        self.cuMemHostUnregister(address)
        del self._host_memory[address]

    def cuMemHostRegister(self, address: int, size: int, flags: int) -> None:
        if flags & binding.CU_MEMHOSTREGISTER_DEVICEMAP:
            self._map(address, size, None)

    def _map(self, address: int, size: int, owner: object) -> None:
        self._mappings[address] = self._allocations.add(self._device._native.borrow(address, size, owner))

    def cuMemHostUnregister(self, address: int) -> None:
        if address in self._mappings:
            # Its owner may free the memory next.
            self._stream.record().synchronize()
            self._allocations.remove(self._mappings.pop(address))

    def cuMemHostGetDevicePointer(self, address: int, _: int) -> Any:
        return binding.CUdeviceptr(self._mappings[address])

    def cuMemcpyHtoD(self, to: Any, source: int, size: int, _: object = None) -> None:
        if size:
            self._stream._write(*self._locate(to, size), source, size)

    def cuMemcpyDtoH(self, to: int, source: Any, size: int, _: object = None) -> None:
        if size:
            self._stream._read(*self._locate(source, size), to, size)

    def cuMemcpyDtoD(self, to: Any, source: Any, size: int, _: object = None) -> None:
        if size and int(to) != int(source):
            self._stream._copy(*self._locate(to, size), *self._locate(source, size), size)

    def cuMemsetD8(self, to: Any, byte: int, size: int, _: object = None) -> None:
        if size:
            self._stream._fill(*self._locate(to, size), size, bytes([byte & 0xFF]))

    cuMemcpyHtoDAsync = cuMemcpyHtoD
    cuMemcpyDtoHAsync = cuMemcpyDtoH
    cuMemcpyDtoDAsync = cuMemcpyDtoD
    cuMemsetD8Async = cuMemsetD8
