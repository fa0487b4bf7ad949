"""Kernels, and launches whose arguments come from other libraries."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import _foreign, _native
from ._foreign import Foreign
from ._layout import element_name
from .arrays import Array
from .devices import Device
from .errors import DeviceError, UsageError
from .streams import Stream

if TYPE_CHECKING:
    from .programs import Program

# A copy of host memory keeps its place within this many bytes, and so its alignment.
_ALIGNMENT = 256


class Kernel(_native.Kernel):
    """A kernel on a device, from `Program.kernel`. It is called as CuPy's `RawKernel` is.

        kernel(grid, block, args, shared_mem=0, stream=None)

    `grid` and `block` are one to three integers. `args` has one argument for each parameter as written:

    - for a number, any number that fits it;
    - for a memref or a pointer, an `Array` or an array of NumPy, PyTorch, CuPy or the like; `None` is a null pointer;
    - for a struct, a tuple of arrays and NumPy scalars, a NumPy record, a `ctypes.Structure` or `bytes`;
    - for a pointer to workgroup memory, its size in bytes.

    The call returns once the launch is queued. With an array of the host, or one that its library uses in another
    stream, it returns once the kernel has finished.
    """

    program: Program
    name: str
    device: Device

    def __new__(cls, program: Program, name: str, device: Device) -> Self:
        kernel = super().__new__(cls, program._load(device), name, device.default_stream)
        kernel.program = program
        kernel.name = name
        kernel.device = device
        return kernel

    def _launch_foreign(self, grid: Any, block: Any, args: tuple[Any, ...], shared_mem: int, stream: Stream) -> None:
        """Takes over a launch with arguments that the extension does not know."""
        if stream.device is not self.device:
            raise UsageError(f"{stream!r} cannot run {self!r}")
        values = []
        numbers = {number for number, wanted in enumerate(self.parameters, 1) if wanted.startswith("a number")}
        for number, arg in enumerate(args, 1):
            is_real = isinstance(arg, np.bool_ | np.integer | np.floating) and not isinstance(arg, np.timedelta64)
            try:
                values.append(arg.item() if is_real and number in numbers else _convert(arg, stream, is_field=False))
            except TypeError as error:
                raise TypeError(f"argument {number} of kernel `{self.name}`: {error}") from None
        foreign = list(_foreign_arrays(values))
        if not foreign and all(value is arg for value, arg in zip(values, args, strict=True)):
            wanted = ", ".join(self.parameters)
            raise UsageError(f"kernel `{self.name}` takes ({wanted}), and the numbers among {args} do not fit that")
        lent = _Loans(foreign, stream)
        self(grid, block, tuple(map(lent.replace, values)), shared_mem, stream)
        lent.give_back()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.program).kernel, (self.program, self.name, self.device)

    def __repr__(self) -> str:
        return f"<kopt.Kernel {self.name} on {self.device}>"


def _convert(value: Any, stream: Stream, is_field: bool) -> Any:
    """`value` as the extension takes it, but for arrays of other libraries, which become `Foreign`."""
    if isinstance(value, np.generic):
        element = element_name(value.dtype)
        if element is None:
            return value.tobytes()
        if isinstance(value, np.complexfloating):
            return _convert((value.real, value.imag), stream, is_field)
        return _native.Number(element, value.tobytes())
    if isinstance(value, int | float | complex):
        if is_field or isinstance(value, complex):
            raise TypeError(
                f"{value!r} has no size; in a struct, write it as a NumPy scalar such as np.float32({value!r})"
            )
        return value
    if isinstance(value, tuple):
        fields = tuple(_convert(field, stream, is_field=True) for field in value)
        return value if all(new is old for new, old in zip(fields, value, strict=True)) else fields
    if isinstance(value, ctypes.Structure | ctypes.Union | ctypes._SimpleCData):
        return bytes(value)
    if value is None or type(value) is bytes or isinstance(value, _native.View | _native.Number):
        return value
    if foreign := _foreign.describe(value, stream):
        return foreign
    raise TypeError(f"a {type(value).__name__} is neither a number, an array nor a struct")


def _foreign_arrays(values: Iterable[Any]) -> Iterator[Foreign]:
    for value in values:
        if isinstance(value, Foreign):
            yield value
        elif isinstance(value, tuple):
            yield from _foreign_arrays(value)


@dataclass
class _Span:
    """Memory of arrays that overlap. They share a buffer, so that they overlap on the device too."""

    start: int
    stop: int
    arrays: list[Foreign]


class _Loans:
    """Arrays of other libraries on the device of `stream`, for one launch: in place if it can be, or else as copies."""

    def __init__(self, arrays: list[Foreign], stream: Stream) -> None:
        self._stream = stream
        self._arrays: dict[int, Array] = {}
        self._copies: list[tuple[_native.Memory, int, range]] = []
        self._must_wait = not all(array.is_used_in(stream) for array in arrays)
        spans: list[_Span] = []
        for array in sorted(arrays, key=lambda array: array.layout.extent.start):
            if array.gpu not in (None, stream.device):
                raise UsageError(f"an array on {array.gpu} cannot be used on {stream.device}; kopt.asarray copies it")
            array.wait_in(stream)
            extent = array.layout.extent
            if spans and extent.start < spans[-1].stop:
                spans[-1].stop = max(spans[-1].stop, extent.stop)
                spans[-1].arrays.append(array)
            else:
                spans.append(_Span(extent.start, extent.stop, [array]))
        for span in spans:
            memory, origin = self._lend(span)
            for array in span.arrays:
                self._arrays[id(array)] = Array(stream.device, memory, array.layout.moved(-origin))

    def _lend(self, span: _Span) -> tuple[_native.Memory, int]:
        """A buffer for `span`, and the address that its first byte stands for."""
        device = self._stream.device
        size = span.stop - span.start
        if span.arrays[0].gpu:
            return device._native.borrow(span.start, size, span.arrays), span.start
        # A write to read-only memory would end the process.
        if device.kind != "cuda" and all(array.writable for array in span.arrays):
            try:
                return device._native.borrow(span.start, size, span.arrays), span.start
            except DeviceError:
                pass
        origin = span.start - span.start % _ALIGNMENT
        memory = device._native.allocate(span.stop - origin, "")
        self._stream._write(memory, span.start - origin, span.start, size)
        self._copies += [(memory, origin, array.layout.extent) for array in span.arrays if array.writable]
        return memory, origin

    def replace(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self.replace, value))
        return self._arrays[id(value)] if isinstance(value, Foreign) else value

    def give_back(self) -> None:
        for memory, origin, extent in self._copies:
            self._stream._read(memory, extent.start - origin, extent.start, len(extent))
        # Dropped before the wait, the buffers are released by it.
        self._arrays.clear()
        if self._must_wait:
            self._stream.synchronize()
