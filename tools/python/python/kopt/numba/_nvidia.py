"""numba-cuda on NVIDIA's own driver. Memory, streams and contexts stay Numba's; kopt compiles and launches."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numba import cuda
from numba.cuda import args as hints
from numba.cuda.cudadrv import driver
from numba.cuda.np.numpy_support import strides_from_shape

from .. import _native
from .._layout import Layout
from ..devices import Device
from ..kernels import Kernel
from ..streams import Stream, live_streams
from ._backend import pointer_into

# The handles of the null stream.
_DEFAULT = (0, 1)


class Nvidia:
    """A `Backend`."""

    def __init__(self, device: Device) -> None:
        self._only = device if len(cuda.gpus) == 1 else None
        if device.index:
            cuda.select_device(device.index)
        # Numba's own streams, once a kernel has been launched in them.
        self._streams: dict[int, Stream | None] = {}
        self._detours: dict[Device, Stream] = {}
        self._watch_streams()
        # What kernels have printed or raised arrives when the program waits for them.
        self._precede("cuCtxSynchronize", lambda: self.device().synchronize())
        self._precede("cuStreamSynchronize", self._synchronize)
        self._precede("cuMemcpyDtoH", lambda *_: self._synchronize(0))
        self._precede("cuDevicePrimaryCtxRelease", lambda _: self.device().synchronize())

    @staticmethod
    def _precede(name: str, action: Callable[..., object]) -> None:
        original = getattr(driver.driver, name)

        def preceded(*args: object) -> Any:
            action(*args)
            return original(*args)

        setattr(driver.driver, name, preceded)

    def _watch_streams(self) -> None:
        create = driver.driver.cuStreamCreate

        def create_and_note(flags: int) -> Any:
            handle = create(flags)
            self._streams[int(handle)] = None
            return handle

        driver.driver.cuStreamCreate = create_and_note
        self._precede("cuStreamDestroy", lambda handle: self._streams.pop(int(handle), None))
        # Resetting the context would take kopt's code and memory away under it.
        driver.driver.cuDevicePrimaryCtxReset = lambda _: None

    def _synchronize(self, handle: Any) -> None:
        device = self.device()
        if int(handle) in _DEFAULT:
            own = [device.default_stream, *self._streams.values()]
            streams = [stream for stream in live_streams() if stream.device is device and stream in own]
        else:
            found = self._streams.get(int(handle), self._detours.get(device))
            streams = [found] if found else []
        for stream in streams:
            stream.synchronize()

    def device(self) -> Device:
        return self._only or Device(f"cuda:{cuda.get_current_device().id}")

    def place(self, value: Any, copies_back: list[Any], stream: Any) -> Layout:
        view = hints.wrap_arg(value).to_device(copies_back, stream)
        layout = view._layout
        strides = layout.strides_in_bytes or strides_from_shape(
            shape=view.shape,
            itemsize=view.dtype.itemsize,
            c_contiguous=layout.is_contiguous_c,
            f_contiguous=layout.is_contiguous_f,
        )
        return Layout(view.ptr or 0, tuple(view.shape), tuple(strides), view.dtype)

    def pointer(self, address: int, extent: range) -> _native.View:
        return pointer_into(self.device()._native.borrow(extent.start, len(extent), None), address - extent.start)

    def adopt(self, memory: _native.Memory) -> None:
        """The driver knows all memory."""

    def launch(self, kernel: Kernel, grid: Any, block: Any, args: list[Any], shared_bytes: int, handle: int) -> None:
        if handle in _DEFAULT:
            kernel(grid, block, args, shared_bytes, kernel.device.default_stream)
        elif handle in self._streams:
            own = self._streams[handle] = self._streams[handle] or Stream.from_external(handle, kernel.device)
            kernel(grid, block, args, shared_bytes, own)
        else:
            # Another library may destroy its stream at any time, so kopt keeps no hold on it.
            if kernel.device not in self._detours:
                self._detours[kernel.device] = Stream(kernel.device, non_blocking=True)
            detour = self._detours[kernel.device]
            _order(handle, detour.ptr)
            kernel(grid, block, args, shared_bytes, detour)
            _order(detour.ptr, handle)


def _order(first: int | None, second: int | None) -> None:
    """Holds the later commands of the stream `second` back until `first` has finished those that it has."""
    api = driver.driver
    event = api.cuEventCreate(driver.binding.CUevent_flags.CU_EVENT_DISABLE_TIMING)
    try:
        api.cuEventRecord(event, first)
        api.cuStreamWaitEvent(second, event, 0)
    finally:
        api.cuEventDestroy(event)
