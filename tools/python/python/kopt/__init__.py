"""kopt compiles GPU kernels from MLIR or LLVM IR, and runs them on a GPU, the processor or a checking interpreter.

A `Program` holds the source, and gives code for a target or a `Kernel` on a `Device`. `kopt.ir` reads and rewrites IR,
and `kopt.numba` runs programs for Numba's CUDA target.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION as __version__

if TYPE_CHECKING:
    from . import ir
    from .arrays import Array, asarray, empty, full, zeros
    from .devices import Device, DeviceInfo, current_device
    from .errors import (
        CompileError,
        CompileWarning,
        DeviceError,
        Diagnostic,
        Error,
        FaultError,
        Frame,
        KernelError,
        StaleHandleError,
        UsageError,
    )
    from .kernels import Kernel
    from .programs import CacheStatistics, Compiler, Program, Report, Source
    from .streams import Event, Stream

__all__ = [
    "Array",
    "CacheStatistics",
    "CompileError",
    "CompileWarning",
    "Compiler",
    "Device",
    "DeviceError",
    "DeviceInfo",
    "Diagnostic",
    "Error",
    "Event",
    "FaultError",
    "Frame",
    "Kernel",
    "KernelError",
    "Program",
    "Report",
    "Source",
    "StaleHandleError",
    "Stream",
    "UsageError",
    "__version__",
    "asarray",
    "current_device",
    "empty",
    "full",
    "ir",
    "zeros",
]

if not TYPE_CHECKING:
    # The modules load at first use, since NumPy would be most of the time of a command-line tool.
    def __getattr__(name: str) -> object:
        if name == "ir":
            return import_module(".ir", __name__)
        if name in __all__:
            for source in ("errors", "devices", "streams", "arrays", "kernels", "programs"):
                module = import_module(f".{source}", __name__)
                if hasattr(module, name):
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'kopt' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
