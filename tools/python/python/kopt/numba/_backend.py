"""What launching a kernel needs of the driver that numba-cuda is on."""

from typing import Any, Protocol

from .. import _native
from .._layout import Layout
from ..devices import Device
from ..kernels import Kernel

# CUDA's limit, which programs rely on.
MAX_BLOCK_ITEMS = 1024


class Backend(Protocol):
    """NVIDIA's driver, or the one that kopt emulates."""

    def device(self) -> Device:
        """That of Numba's current context."""

    def place(self, value: Any, copies_back: list[Any], stream: Any) -> Layout:
        """Where the array argument `value` is on the device. One of the host is copied there."""

    def pointer(self, address: int, extent: range) -> _native.View:
        """The argument for `address`, through which a kernel may reach `extent`."""

    def adopt(self, memory: _native.Memory) -> None:
        """Lets Numba copy to and from `memory`, which it has not allocated, while that object lives."""

    def launch(self, kernel: Kernel, grid: Any, block: Any, args: list[Any], shared_bytes: int, handle: int) -> None:
        """Queues a launch in Numba's stream of this `handle`."""


def pointer_into(memory: _native.Memory, offset: int) -> _native.View:
    """The argument for a place in `memory`, through which a kernel may reach all of that."""
    return _native.View(memory, offset, "u8", (0,), (1,))


def pointer(backend: Backend, layout: Layout) -> _native.View | None:
    """The argument for the data of an array on the device."""
    return backend.pointer(layout.start, layout.extent) if layout.size else None
