"""Streams of commands, and events in them."""

from __future__ import annotations

import atexit
import itertools
import sys
import weakref
from typing import Any, Self

from . import _native
from .devices import Device, resolve
from .errors import UsageError

_live: weakref.WeakValueDictionary[int, Stream] = weakref.WeakValueDictionary()
_numbers = itertools.count()


class Stream(_native.Stream):
    """Commands that run in order while the caller goes on. `with` makes it and its device the current ones.

    Its commands follow those that the default stream had when it was made or entered, and the default stream's later
    ones follow its own once it is left. With `non_blocking` there is no such order, so that two `with` statements can
    overlap. Otherwise only events order streams.

    What kernels print, and their exceptions, arrive when their stream is synchronized or an array is read through it.
    """

    device: Device
    _owner: object

    _is_blocking = False

    def __new__(cls, device: Device | str | None = None, *, non_blocking: bool = False) -> Self:
        stream = cls._make(resolve(device), None, None)
        if not non_blocking:
            stream._is_blocking = True
            stream.wait_event(stream.device.default_stream.record())
        return stream

    @classmethod
    def from_external(cls, stream: Any, device: Device | str = "cuda") -> Self:
        """A stream of CuPy, PyTorch or another library. A bare `CUstream` must outlive the result."""
        if hasattr(stream, "__cuda_stream__"):
            handle = stream.__cuda_stream__()[1]
        else:
            handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
        return cls._make(Device(device), handle, stream)

    @classmethod
    def _make(cls, device: Device, handle: int | None, owner: object) -> Self:
        stream = super().__new__(cls, device._native, handle)
        stream.device = device
        stream._owner = owner
        _live[next(_numbers)] = stream
        return stream

    def record(self, event: Event | None = None) -> Event:
        """Marks the end of the commands so far, with `event` or a new one."""
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        """Holds later commands back until `event` is done. The caller does not wait."""
        if event._mark is not None:
            self._wait_for(event._mark)

    @property
    def done(self) -> bool:
        """Whether all its commands have finished."""
        # A new mark is itself a command, which takes a moment even in an idle stream.
        return self._record().is_done_soon()

    def __cuda_stream__(self) -> tuple[int, int]:
        if self.ptr is None:
            raise UsageError(f"a stream of {self.device} is no CUDA stream")
        return 0, self.ptr

    def __enter__(self) -> Self:
        if self._is_blocking:
            self.wait_event(self.device.default_stream.record())
        self.device.__enter__()
        self._enter()
        return self

    def __exit__(self, *_: object) -> None:
        self._leave()
        self.device.__exit__()
        if self._is_blocking:
            self.device.default_stream.wait_event(self.record())

    def __del__(self) -> None:
        if not self._is_abandoned and not sys.is_finalizing():
            self.synchronize()

    def __repr__(self) -> str:
        return f"<kopt.Stream of {self.device}>"


class Event:
    """A point in a stream. Until it is recorded, it counts as done."""

    def __init__(self) -> None:
        self._mark: _native.Event | None = None

    def record(self, stream: Stream | None = None) -> None:
        """Moves it to the end of the commands so far of `stream`, or of the current stream."""
        self._mark = (stream or resolve(None).current_stream)._record()

    @property
    def done(self) -> bool:
        """Whether the commands before it have finished."""
        return self._mark is None or self._mark.is_done()

    def synchronize(self) -> None:
        """Waits until they have. It reports no exception and prints nothing; their stream does."""
        if self._mark is not None:
            self._mark.wait()

    def seconds_since(self, earlier: Event) -> float:
        """Waits for both events, and gives the time between them by the device's clock."""
        if self._mark is None or earlier._mark is None:
            raise UsageError("only events that have been recorded have a time")
        return self._mark.seconds_since(earlier._mark)


def live_streams() -> list[Stream]:
    """All streams, oldest first."""
    return [stream for reference in _live.valuerefs() if (stream := reference()) is not None]


def _print(output: bytes) -> None:
    print(output.decode(errors="replace"), end="", flush=True)


@atexit.register
def _finish() -> None:
    """Shows what kernels have printed or raised since their streams were last synchronized."""
    for stream in live_streams():
        if not stream._is_abandoned:
            stream.synchronize()
