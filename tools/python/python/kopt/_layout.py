"""Where the elements of an array lie, and what they are."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

_KINDS = {"i": "i", "u": "u", "f": "f", "c": "complex"}
# Far from 0, since NumPy takes a null address for a request to allocate.
_NOWHERE = 1 << 46


def element_name(dtype: np.dtype[Any]) -> str | None:
    """What the runtime calls `dtype`, if it knows it as a number."""
    if dtype.kind == "b":
        return "bool"
    if dtype.kind in _KINDS and dtype.isnative and dtype.char not in "gG" and dtype.isbuiltin != 2:
        return f"{_KINDS[dtype.kind]}{8 * dtype.itemsize}"
    return "bf16" if dtype.name == "bfloat16" else None


def row_major(shape: Sequence[int], itemsize: int) -> tuple[int, ...]:
    """The strides in bytes of an array in C's order."""
    return tuple(itemsize * math.prod(max(size, 1) for size in shape[dim + 1 :]) for dim in range(len(shape)))


@dataclass(frozen=True)
class Layout:
    """An array whose first element is at `start`. That and the strides count bytes."""

    start: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: np.dtype[Any]

    def __post_init__(self) -> None:
        if self.dtype.hasobject:
            raise TypeError(f"an array of {self.dtype} holds Python objects, which a device cannot use")

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        """That of a NumPy array, whose start is its address."""
        return cls(array.__array_interface__["data"][0], array.shape, array.strides, array.dtype)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def extent(self) -> range:
        """From the lowest byte to the highest."""
        if not self.size:
            return range(self.start, self.start)
        reaches = [(size - 1) * stride for size, stride in zip(self.shape, self.strides, strict=True)]
        low = sum(reach for reach in reaches if reach < 0)
        return range(self.start + low, self.start + sum(reaches) - low + self.dtype.itemsize)

    @property
    def is_row_major(self) -> bool:
        wanted = row_major(self.shape, self.dtype.itemsize)
        return not self.size or all(n == 1 or a == b for n, a, b in zip(self.shape, self.strides, wanted, strict=True))

    def moved(self, distance: int) -> Self:
        return replace(self, start=self.start + distance)

    def in_place(self, owner: object, writable: bool = True) -> NDArray[Any]:
        """The NumPy array at the host's address `start`, which keeps `owner` alive."""
        raw = np.dtype((np.void, self.dtype.itemsize))
        interface = {
            "version": 3,
            "data": (self.start, not writable),
            "shape": self.shape,
            "strides": self.strides,
            "typestr": raw.str,
        }
        return np.asarray(SimpleNamespace(__array_interface__=interface, owner=owner)).view(self.dtype)

    def viewed(self, view: Any) -> Self:
        """The layout that NumPy's `view` of an array gives. It must not touch an element, for there are none."""
        return self.of(view(self.moved(_NOWHERE).in_place(None, writable=False))).moved(-_NOWHERE)
