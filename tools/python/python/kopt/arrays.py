"""Arrays on a device."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _foreign, _native
from ._layout import Layout, element_name, row_major
from .devices import Device, resolve
from .errors import DeviceError, UsageError
from .streams import Stream

Shape = SupportsIndex | Sequence[SupportsIndex]


class Array(_native.View):
    """An array on a device, of any type and strides. `asarray`, `empty`, `zeros` and `full` make one.

    Indexing with numbers and slices gives views, as in NumPy. There is no arithmetic: that is what kernels are for.
    Other libraries take it without a copy on `host` and `cuda`.
    """

    device: Device
    _memory: _native.Memory
    _layout: Layout

    def __new__(cls, device: Device, memory: _native.Memory, layout: Layout) -> Self:
        itemsize = layout.dtype.itemsize
        element = element_name(layout.dtype)
        start = layout.start if layout.size else 0
        if element is None or any(stride % itemsize for stride in layout.strides):
            array = super().__new__(cls, memory, start, "u8", (*layout.shape, itemsize), (*layout.strides, 1))
        else:
            strides = [stride // itemsize for stride in layout.strides]
            array = super().__new__(cls, memory, start, element, layout.shape, strides)
        array.device = device
        array._memory = memory
        array._layout = layout
        return array

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each dimension."""
        return self._layout.shape

    @property
    def strides(self) -> tuple[int, ...]:
        """The bytes between neighbours in each dimension."""
        return self._layout.strides

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of its elements."""
        return self._layout.dtype

    @property
    def ndim(self) -> int:
        """The number of its dimensions."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of its elements."""
        return self._layout.size

    @property
    def nbytes(self) -> int:
        """The bytes of its elements."""
        return self.size * self.dtype.itemsize

    @property
    def ptr(self) -> int:
        """The address that kernels know its first element by."""
        return self._memory.address + self._layout.start if self.size else 0

    def _viewed(self, view: Callable[[NDArray[Any]], NDArray[Any]]) -> Array:
        return Array(self.device, self._memory, self._layout.viewed(view))

    def __getitem__(self, key: Any) -> Array:
        parts = [_basic_index(part) for part in (key if isinstance(key, tuple) else [key])]
        # With an ellipsis, a single element is a view too.
        whole = (*parts,) if ... in parts else (*parts, ...)
        return self._viewed(lambda array: array[whole])

    def __setitem__(self, key: Any, value: Array | ArrayLike) -> None:
        self[key].set(value)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array of no dimensions has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return map(self.__getitem__, range(len(self)))

    def transpose(self, *axes: Any) -> Array:
        """The view with its dimensions in this order, or reversed."""
        return self._viewed(lambda array: array.transpose(*axes))

    @property
    def T(self) -> Array:
        """The view with its dimensions reversed."""
        return self.transpose()

    def reshape(self, *shape: Any) -> Array:
        """The same elements in another shape: a view if it is in C's order, and else a copy."""
        return (self if self._layout.is_row_major else self.copy())._viewed(lambda array: array.reshape(*shape))

    def view(self, dtype: DTypeLike) -> Array:
        """The same bytes as elements of another type."""
        return self._viewed(lambda array: array.view(dtype))

    def copy(self, stream: Stream | None = None) -> Array:
        """A new array of the same elements, in C's order."""
        copy = empty(self.shape, self.dtype, self.device)
        copy.set(self, stream)
        return copy

    def get(self, stream: Stream | None = None) -> NDArray[Any]:
        """A copy on the host. It waits for `stream` or the current one, and reports as `Stream.synchronize` does."""
        stream = stream or self.device.current_stream
        if not self._layout.is_row_major:
            return self.copy(stream).get(stream)
        result = np.empty(self.shape, self.dtype)
        stream._read(self._memory, self._layout.start, result.ctypes.data, result.nbytes)
        return result

    def item(self) -> Any:
        """Its only element, as a Python number."""
        return self.get().item()

    def set(self, source: Array | ArrayLike, stream: Stream | None = None) -> None:
        """Queues a copy of `source` into it, with NumPy's broadcasting. A host array may be changed right after."""
        stream = stream or self.device.current_stream
        if _foreign.is_on_gpu(source) and not isinstance(source, Array):
            source = asarray(source)
        if isinstance(source, Array) and (source.device is not self.device or source.dtype != self.dtype):
            source = source.get(stream if source.device is self.device else None)
        if isinstance(source, Array):
            self._set_from_device(source, stream)
        else:
            self._set_from_host(np.asarray(source, self.dtype, order="C"), stream)

    def fill(self, value: Any, stream: Stream | None = None) -> None:
        """Queues setting every element to `value`."""
        self.set(np.asarray(value, self.dtype).reshape(()), stream)

    def _set_from_host(self, source: NDArray[Any], stream: Stream) -> None:
        np.broadcast_to(source, self.shape)
        if not self.nbytes:
            return
        if self._layout.is_row_major and source.size == self.size:
            stream._write(self._memory, self._layout.start, source.ctypes.data, source.nbytes)
        elif self._layout.is_row_major and source.size == 1:
            stream._fill(self._memory, self._layout.start, self.nbytes, source.tobytes())
        else:
            staged = empty(source.shape, self.dtype, self.device)
            staged._set_from_host(source, stream)
            self._set_from_device(staged, stream)

    def _set_from_device(self, source: Array, stream: Stream) -> None:
        from ._strided_copy import strided_copy

        if _overlap(self, source):
            source = source.copy(stream)
        source = source._viewed(lambda array: np.broadcast_to(array, self.shape))
        if not self.nbytes:
            return
        if self._layout.is_row_major and source._layout.is_row_major:
            stream._copy(self._memory, self._layout.start, source._memory, source._layout.start, self.nbytes)
        else:
            strided_copy(self, source, stream)

    # There is no buffer protocol: `torch.asarray` would prefer it, and read the bytes as `float32`.
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self.device.kind == "host":
            self.device.current_stream.synchronize()
            return np.array(self._layout.moved(self._memory.address).in_place(self._memory), dtype, copy=copy)
        if copy is False:
            raise ValueError(f"an array on {self.device} cannot be used on the host without a copy")
        return np.asarray(self.get(), dtype)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.device.kind != "cuda":
            raise AttributeError(f"an array on {self.device} has no __cuda_array_interface__")
        return {
            "version": 3,
            "data": (self.ptr, False),
            "shape": self.shape,
            "strides": None if self._layout.is_row_major else self.strides,
            "typestr": self.dtype.str,
            "descr": self.dtype.descr,
            "stream": _foreign.stream_number(self.device.current_stream),
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return _foreign.dlpack_device(self.device)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        place = self.__dlpack_device__()
        is_versioned = max_version is not None and max_version[0] >= 1
        if dl_device not in (None, place, _foreign.CPU):
            raise BufferError(f"an array on {self.device} cannot move to DLPack's device {dl_device}")
        if self.device.kind != "host" and (dl_device or place) == _foreign.CPU:
            if copy is False:
                raise BufferError(f"an array on {self.device} cannot be used on the host without a copy")
            host = self.get()
            return _foreign.to_dlpack(Layout.of(host), _foreign.CPU, host, is_versioned)
        array = self.copy() if copy else self
        _foreign.hand_over(self.device.current_stream, stream)
        return _foreign.to_dlpack(array._layout.moved(array._memory.address), place, array._memory, is_versioned)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_host, (self.get(), self.device)

    def __repr__(self) -> str:
        return f"<kopt.Array of {self.dtype}{list(self.shape)} on {self.device}>"


def _basic_index(part: Any) -> Any:
    if part is None or part is ... or isinstance(part, slice):
        return part
    if isinstance(part, int | np.integer) and not isinstance(part, bool):
        return int(part)
    raise IndexError(f"an array takes integers, slices, None and ... as indices, not {type(part).__name__}")


def _overlap(first: Array, second: Array) -> bool:
    a, b = (array._layout.moved(array._memory.address).extent for array in (first, second))
    return max(a.start, b.start) < min(a.stop, b.stop)


def empty(shape: Shape, dtype: DTypeLike = float, device: Device | str | None = None, *, name: str = "") -> Array:
    """A new array whose contents are undefined. Messages, those of `interp` among them, call its buffer `name`."""
    device = resolve(device)
    sizes = tuple(map(operator.index, shape if isinstance(shape, Sequence) else [shape]))
    if any(size < 0 for size in sizes):
        raise UsageError(f"an array cannot have the shape {sizes}")
    element = np.dtype(dtype)
    layout = Layout(0, sizes, row_major(sizes, element.itemsize), element)
    size = layout.size * element.itemsize
    if size >= 1 << 63:
        raise DeviceError(f"no device has memory for an array of {size} bytes")
    return Array(device, device._native.allocate(size, name), layout)


def full(
    shape: Shape, value: Any, dtype: DTypeLike | None = None, device: Device | str | None = None, *, name: str = ""
) -> Array:
    """A new array whose elements are `value`."""
    array = empty(shape, np.asarray(value, dtype).dtype, device, name=name)
    array.set(value)
    return array


def zeros(shape: Shape, dtype: DTypeLike = float, device: Device | str | None = None, *, name: str = "") -> Array:
    """A new array of zeros."""
    return full(shape, np.zeros((), dtype), dtype, device, name=name)


def asarray(
    source: Any,
    dtype: DTypeLike | None = None,
    device: Device | str | None = None,
    *,
    copy: bool | None = None,
    name: str = "",
) -> Array:
    """`source` as an array on `device`. By default that is the GPU that it is on, or else the current device.

    An array that is on that device already, whichever library made it, is not copied unless `copy` is true. One on the
    host is copied, as in CuPy, so that a program does the same on every device. With `copy=False` it is used in place,
    or else `UsageError` or `DeviceError` says why it cannot be.
    """
    if isinstance(source, Array):
        array = source
    else:
        foreign = _foreign.describe(source, None) or _foreign.Foreign.of_host(np.asarray(source, dtype))
        if foreign.gpu is None and copy is not False:
            return _from_host(np.asarray(foreign.on_host(), dtype), resolve(device), name)
        place = foreign.gpu or resolve(device)
        extent = foreign.layout.extent
        if not foreign.writable and foreign.gpu is None:
            raise UsageError("a read-only array cannot be used in place, since a kernel could write to it")
        foreign.wait_in(place.current_stream)
        memory = place._native.borrow(extent.start, len(extent), foreign.owner)
        array = Array(place, memory, foreign.layout.moved(-extent.start))
    wanted = array.device if device is None else Device(device)
    element = array.dtype if dtype is None else np.dtype(dtype)
    if not copy and wanted is array.device and element == array.dtype:
        return array
    if copy is False:
        raise UsageError(f"{array!r} cannot become an array of {element} on {wanted} without a copy")
    result = empty(array.shape, element, wanted, name=name)
    result.set(array)
    return result


def _from_host(source: NDArray[Any], device: Device, name: str = "") -> Array:
    array = empty(source.shape, source.dtype.newbyteorder("="), device, name=name)
    array.set(source)
    return array
