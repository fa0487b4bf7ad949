"""Devices, and which of them is the current one."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from . import _native
from .errors import DeviceError

if TYPE_CHECKING:
    from .streams import Stream


@dataclass(frozen=True)
class DeviceInfo:
    """What a device is and what it can do."""

    name: str
    driver: str
    chip: str
    """Such as `sm_90`; empty where the target has no chips."""
    features: list[str]
    subgroup_sizes: list[int]
    max_grid: list[int]
    max_block: list[int]
    max_block_items: int
    max_shared_bytes: int
    max_buffer_bytes: int


class _Entered(threading.local):
    def __init__(self) -> None:
        self.devices: list[Device] = []


_entered = _Entered()
_opened: dict[tuple[str, int], Device] = {}
_opening = threading.RLock()


class Device:
    """A GPU, the processor or the interpreter. There is one object for each, and `with` makes it the current one.

    `name` is `"interp"`, `"host"`, `"cuda"`, `"opencl"` or `"vulkan"`, perhaps with an index, as in `"cuda:1"`.
    Raises `DeviceError` if there is none such. A device is pickled by its name.
    """

    kind: str
    index: int
    info: DeviceInfo
    _native: _native.Device

    def __new__(cls, name: str | Device) -> Device:  # noqa: PYI034
        if isinstance(name, Device):
            return name
        if not isinstance(name, str):
            raise TypeError(f"a device is named by a string such as 'cuda:0', not by {name!r}")
        kind, colon, index = name.partition(":")
        if colon and not index.isdecimal():
            raise DeviceError(f"there is no device '{name}'; only an index may follow the colon")
        key = kind, int(index or 0)
        with _opening:
            if key not in _opened:
                if kind == "opencl":
                    for variable, value in _native.environment():
                        os.environ.setdefault(variable, value)
                device = super().__new__(cls)
                device.kind, device.index = key
                device._native = _native.Device(*key)
                device.info = DeviceInfo(**device._native.info())
                _opened[key] = device
            return _opened[key]

    @classmethod
    def all(cls, kind: str) -> list[Device]:
        """This machine's devices of one kind."""
        found: list[Device] = []
        with contextlib.suppress(DeviceError):
            while True:
                found.append(cls(f"{kind}:{len(found)}"))
        return found

    @functools.cached_property
    def default_stream(self) -> Stream:
        """The stream that is used outside any `with` of a stream. On `cuda` it is the null stream, as CuPy's is."""
        from .streams import Stream

        made = Stream.from_external(0, self) if self.kind == "cuda" else Stream(self, non_blocking=True)
        # Another thread may have been first.
        first: Stream = vars(self).setdefault("_default_stream", made)
        return first

    @property
    def current_stream(self) -> Stream:
        """The innermost stream of this device that the thread has entered, or else the default one."""
        return self.default_stream._current()

    def synchronize(self) -> None:
        """Synchronizes all its streams."""
        from .streams import live_streams

        with contextlib.ExitStack() as waits:
            for stream in reversed(live_streams()):
                if stream.device is self:
                    waits.callback(stream.synchronize)

    @property
    def used_bytes(self) -> int:
        """The memory of its live arrays, and of freed ones that queued commands may still use."""
        return self._native.memory_usage()[0]

    def free_pooled_memory(self) -> None:
        """Gives the driver back the memory that is kept for later arrays."""
        self._native.trim()

    def __enter__(self) -> Self:
        _entered.devices.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        _entered.devices.pop()

    def __reduce__(self) -> tuple[type[Device], tuple[str]]:
        return Device, (str(self),)

    def __str__(self) -> str:
        return f"{self.kind}:{self.index}"

    def __repr__(self) -> str:
        return f"<kopt.Device {self}, {self.info.name}>"


@functools.cache
def _best() -> Device:
    try:
        return Device("cuda")
    except DeviceError:
        return Device("host")


def current_device() -> Device:
    """The device of the innermost `with`; else that of the variable `KOPT_DEVICE`; else `cuda`, if there is one; else `host`."""
    if _entered.devices:
        return _entered.devices[-1]
    named = os.environ.get("KOPT_DEVICE")
    return Device(named) if named else _best()


def resolve(device: Device | str | None) -> Device:
    """The device that an optional argument means."""
    return current_device() if device is None else Device(device)


def _after_fork() -> None:
    """A child has none of the threads of its parent's devices, and so opens its own."""
    global _opening
    _native.forget_devices()
    _inherited.extend(_opened.values())
    _opened.clear()
    _entered.devices[:] = []
    _best.cache_clear()
    _opening = threading.RLock()


# They are kept, since closing one would wait for those threads.
_inherited: list[Device] = []
os.register_at_fork(after_in_child=_after_fork)
