"""Answers for what numba-cuda asks of the CUDA toolkit before it generates code. A toolkit that is there answers itself."""

from collections.abc import Callable
from typing import Any

from cuda.bindings import runtime

_VERSION = (13, 0)
_CAPABILITIES = [(7, 5), (8, 0), (8, 6), (8, 7), (8, 9), (9, 0), (10, 0), (12, 0)]
# Of NVVM IR, and of its debug info.
_IR_VERSION = (2, 0, 3, 1)


def _is_missing(ask: Callable[[], object]) -> bool:
    try:
        ask()
    # The bindings have a class of their own for each way in which a library can be missing.
    except Exception:  # noqa: BLE001
        return True
    return False


def _constant(answer: object) -> Any:
    return lambda *_: answer


def stand_in_for_runtime() -> None:
    if _is_missing(runtime.getLocalRuntimeVersion):
        runtime.getLocalRuntimeVersion = _constant((runtime.cudaError_t.cudaSuccess, 1000 * _VERSION[0]))


def stand_in_for_compilers() -> None:
    from numba.cuda import cuda_paths
    from numba.cuda.cudadrv import nvrtc, nvvm
    from numba.cuda.cudadrv import runtime as versions

    nowhere = _constant(cuda_paths._env_path_tuple("nothing", None))
    if _is_missing(nvvm.NVVM):
        nvvm.NVVM.get_ir_version = _constant(_IR_VERSION)
        nvvm.is_available = _constant(True)
        cuda_paths._get_nvvm_path = nowhere
    if _is_missing(nvrtc.get_supported_ccs):
        nvrtc.get_supported_ccs = _constant(_CAPABILITIES)
        nvrtc._get_nvrtc_version = versions._get_nvrtc_version = _constant(_VERSION)
        cuda_paths._get_nvrtc_path = nowhere
