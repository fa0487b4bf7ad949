"""The arrays of other libraries: DLPack, `__cuda_array_interface__`, NumPy's protocols and the buffer protocol."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._layout import Layout, element_name, row_major
from .devices import Device, current_device
from .streams import Stream

# DLPack's kinds of device and of number.
CPU = (1, 0)
_CUDA = 2
_ON_GPU = (_CUDA, 13)
_ON_HOST = (1, 3)
_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
_BFLOAT = 4
# What both protocols call the null stream, and what DLPack's consumer says to do without ordering.
_NULL_STREAM = 1
_UNORDERED = -1


@dataclass(frozen=True)
class Foreign:
    """An array of another library."""

    layout: Layout
    """Its start is an address."""
    owner: object
    """Keeps the memory alive."""
    writable: bool
    gpu: Device | None = None
    """None if it is on the host."""
    stream: int | None = None
    """The CUDA stream in which its library uses it, if that is known."""

    @classmethod
    def of_host(cls, array: NDArray[Any]) -> Self:
        return cls(Layout.of(array), array, array.flags.writeable)

    def on_host(self) -> NDArray[Any]:
        return self.layout.in_place(self.owner, self.writable)

    def is_used_in(self, stream: Stream) -> bool:
        """Whether its library's commands are in order with those of `stream`."""
        return self.stream is not None and self.stream == stream_number(stream)

    def wait_in(self, stream: Stream) -> None:
        """Puts the later commands of `stream` after those that its library has queued."""
        if self.stream is not None and not self.is_used_in(stream):
            Stream.from_external(self.stream, stream.device).synchronize()


def stream_number(stream: Stream) -> int:
    """What the protocols call a stream of `cuda`."""
    return stream.ptr or _NULL_STREAM


def is_on_gpu(value: object) -> bool:
    if hasattr(value, "__dlpack_device__"):
        return value.__dlpack_device__()[0] in _ON_GPU
    return hasattr(value, "__cuda_array_interface__")


def describe(value: Any, stream: Stream | None) -> Foreign | None:
    """`value`, if it is an array by any of the protocols. It is to be used in `stream`, or in the current one."""
    if isinstance(value, np.ndarray):
        return Foreign.of_host(value)
    if hasattr(value, "__dlpack__"):
        return _from_dlpack(value, stream)
    if interface := getattr(value, "__cuda_array_interface__", None):
        return _from_cuda_array_interface(value, interface, stream)
    if hasattr(value, "__array_interface__"):
        return Foreign.of_host(np.asarray(value))
    try:
        view = memoryview(value)
    except TypeError:
        return None
    return Foreign.of_host(np.asarray(view))


def _from_cuda_array_interface(value: object, interface: dict[str, Any], stream: Stream | None) -> Foreign:
    if interface.get("mask") is not None:
        raise TypeError("a kernel cannot take a masked array")
    dtype = np.dtype(interface["typestr"])
    shape = tuple(interface["shape"])
    address, read_only = interface["data"]
    layout = Layout(address, shape, tuple(interface.get("strides") or row_major(shape, dtype.itemsize)), dtype)
    # The interface does not say which GPU it is.
    near = stream.device if stream else current_device()
    return Foreign(
        layout, value, not read_only, near if near.kind == "cuda" else Device("cuda"), interface.get("stream")
    )


def _from_dlpack(value: Any, stream: Stream | None) -> Foreign:
    kind, index = value.__dlpack_device__()
    if kind not in _ON_GPU + _ON_HOST:
        raise TypeError(
            f"a {type(value).__name__} on DLPack's device {kind!r} is neither on the host nor on a CUDA GPU"
        )
    gpu = Device(f"cuda:{index}") if kind in _ON_GPU else None
    ordering = (
        {"stream": stream_number(stream if stream and stream.device is gpu else gpu.current_stream)} if gpu else {}
    )
    try:
        capsule = value.__dlpack__(max_version=(1, 0), **ordering)
    except TypeError:
        capsule = value.__dlpack__(**ordering)
    tensor, read_only, lease = _native.from_dlpack(capsule)
    dtype = _dtype(*tensor["dtype"])
    shape = tuple(tensor["shape"])
    strides = tensor["strides"]
    steps = row_major(shape, dtype.itemsize) if strides is None else tuple(step * dtype.itemsize for step in strides)
    layout = Layout(tensor["address"], shape, steps, dtype)
    return Foreign(layout, lease, not read_only, gpu, _current_stream(value, index) if gpu else None)


def _current_stream(value: object, index: int) -> int | None:
    """DLPack orders what came before, but does not say where the library's later commands will go."""
    torch = sys.modules.get("torch")
    if torch and isinstance(value, torch.Tensor):
        return int(torch.cuda.current_stream(index).cuda_stream) or _NULL_STREAM
    stream: int | None = getattr(value, "__cuda_array_interface__", {}).get("stream")
    return stream


def _dtype(code: int, bits: int, lanes: int) -> np.dtype[Any]:
    if (code, bits, lanes) == (_BFLOAT, 16, 1):
        # NumPy has this type only from ml_dtypes. A kernel takes its bits as well.
        ml_dtypes = sys.modules.get("ml_dtypes")
        return np.dtype(ml_dtypes.bfloat16 if ml_dtypes else np.uint16)
    for kind, known in _CODES.items():
        if known == code and lanes == 1 and bits % 8 == 0:
            return np.dtype(f"{kind}{bits // 8}")
    raise TypeError(f"DLPack's type {code} of {bits} bits and {lanes} lanes is none of NumPy's")


def dlpack_device(device: Device) -> tuple[int, int]:
    """The memory of the other kinds is exported as a copy on the host."""
    return (_CUDA, device.index) if device.kind == "cuda" else CPU


def hand_over(stream: Stream, consumer: int | None) -> None:
    """Puts the later commands of DLPack's `consumer` after those that `stream` has."""
    if stream.device.kind != "cuda" or (consumer or _NULL_STREAM) not in (_UNORDERED, stream_number(stream)):
        stream.synchronize()


def to_dlpack(layout: Layout, device: tuple[int, int], owner: object, is_versioned: bool) -> object:
    dtype = layout.dtype
    element = element_name(dtype)
    if element is None or any(stride % dtype.itemsize for stride in layout.strides):
        raise BufferError(f"DLPack cannot describe an array of {dtype} with the strides {layout.strides}")
    tensor: _native.Tensor = {
        "address": layout.start,
        "device": device,
        "dtype": (_BFLOAT if element == "bf16" else _CODES[dtype.kind], 8 * dtype.itemsize, 1),
        "shape": list(layout.shape),
        "strides": [stride // dtype.itemsize for stride in layout.strides],
    }
    return _native.to_dlpack(tensor, owner, is_versioned)
