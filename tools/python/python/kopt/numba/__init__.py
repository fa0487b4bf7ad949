"""Runs programs for Numba's CUDA target on any of kopt's devices, with or without an NVIDIA GPU or toolkit.

    python -m kopt.numba [--device=DEVICE] SCRIPT [ARG...]

Or call `enable` in the program. numba-cuda has no interface for this, so some of its private parts are replaced, and
only the versions that have been tested are taken.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..errors import Error, UsageError

if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

    from ..devices import Device

__all__ = ["TESTED_VERSIONS", "VersionError", "enable"]

TESTED_VERSIONS = ("0.30.4",)
"""The releases of numba-cuda that it works with."""

# With this variable, `kopt-numba.pth` enables each Python process for that device.
_VARIABLE = "KOPT_NUMBA"

_device: Device | None = None


class VersionError(Error, ImportError):
    """numba-cuda is missing, or is of a version that kopt has not been tested with."""


def enable(device: Device | str | None = None) -> Device:
    """Puts kopt under numba-cuda, in this process and in those that it starts, and gives the device.

    By default that is `kopt.current_device()`. Call it before `numba.cuda` is imported, which fails without a toolkit.
    """
    from ..devices import Device, resolve

    if device is None and (_device or os.environ.get(_VARIABLE)):
        device = _device or os.environ[_VARIABLE]
    if _device is None:
        sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, _Trigger)]
        chosen = resolve(device)
        _prepare()
        importlib.import_module("numba.cuda")
        _install(chosen)
        os.environ[_VARIABLE] = str(chosen)
        return chosen
    if device is not None and Device(device) is not _device:
        raise UsageError(f"Numba already runs on {_device}, and cannot move to {device}")
    return _device


def _prepare() -> None:
    """What has to come before `numba.cuda` is imported."""
    from importlib import metadata

    advice = f"pip install 'kopt[numba]' gives numba-cuda {TESTED_VERSIONS[-1]}"
    try:
        version = metadata.version("numba-cuda")
    except metadata.PackageNotFoundError:
        raise VersionError(f"numba-cuda is not installed; {advice}") from None
    if version not in TESTED_VERSIONS and os.environ.get("KOPT_NUMBA_UNTESTED") != "1":
        raise VersionError(
            f"kopt replaces private parts of numba-cuda, and has not been tested with version {version}; "
            f"{advice}, and KOPT_NUMBA_UNTESTED=1 tries this one"
        )
    if version in TESTED_VERSIONS and "row_stack" not in vars(importlib.import_module("numpy")):
        raise VersionError(f"numba-cuda {version} needs a NumPy before 2.5; {advice} with one")
    if os.environ.get("NUMBA_ENABLE_CUDASIM", "0") not in ("", "0"):
        raise UsageError("NUMBA_ENABLE_CUDASIM selects Numba's simulator, which compiles nothing for kopt to run")
    try:
        from . import _toolkit
    except ModuleNotFoundError as error:
        raise VersionError(f"numba-cuda needs cuda-bindings ({error}); {advice} with it") from None
    _toolkit.stand_in_for_runtime()


def _install(device: Device) -> None:
    from . import _compiling, _emulated, _launching, _nvidia, _toolkit

    global _device
    _toolkit.stand_in_for_compilers()
    backend = _nvidia.Nvidia(device) if device.kind == "cuda" else _emulated.Emulated(device)
    _compiling.install(backend)
    _launching.install(backend)
    _device = device


class _Trigger:
    """A finder of modules that enables kopt around the import of `numba.cuda`. Other processes pay nothing."""

    def __init__(self, device: str) -> None:
        self._device = device

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "numba.cuda":
            return None
        from ..devices import Device

        sys.meta_path.remove(self)
        _prepare()
        spec: Any = importlib.util.find_spec(name)
        execute = spec.loader.exec_module

        def execute_and_install(module: ModuleType) -> None:
            execute(module)
            _install(Device(self._device))

        spec.loader.exec_module = execute_and_install
        found: ModuleSpec = spec
        return found


def _enable_at_import(device: str) -> None:
    if not any(isinstance(finder, _Trigger) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Trigger(device))
