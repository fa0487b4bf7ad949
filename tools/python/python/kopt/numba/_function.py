"""A kernel of Numba's, compiled by kopt."""

from __future__ import annotations

import math
from typing import Any

from cuda.core._utils.cuda_utils import CUDAError
from numba import cuda
from numba.cuda.cudadrv import driver

from ..errors import UsageError
from ..programs import Program
from . import _linking
from ._backend import MAX_BLOCK_ITEMS, Backend, pointer


class LaunchError(UsageError, CUDAError):  # type: ignore[misc]
    """A launch is refused. It is also what a program catches when NVIDIA's driver refuses one."""


class Function:
    """A kernel on a device, in place of Numba's `Function` and of its `Module`."""

    def __init__(self, library: Any, backend: Backend) -> None:
        linked = _linking.link(library, readable=True)
        self._backend = backend
        self.name = library._entry_name
        self.module = self.kernel = self
        self.program = Program(*linked.sources, heap_size=linked.heap_size)
        self.compiled = self.program.kernel(linked.entry, backend.device())
        self.is_cooperative = library.use_cooperative
        self.allocates = linked.heap_size is not None
        self.pointers = [index for index, wanted in enumerate(self.compiled.parameters) if wanted == "a buffer"]
        # The addresses of captured arrays stand in the code, and the runtime wants to know their buffers.
        captured = [it for it in library.referenced_objects.values() if hasattr(it, "__cuda_array_interface__")]
        self._captured = [pointer(backend, backend.place(it, [], driver._to_core_stream(0))) for it in captured]
        # kopt does not know what the driver makes of the code.
        most = min(self.compiled.max_threads_per_block, MAX_BLOCK_ITEMS)
        self.attrs = driver.FuncAttr(regs=0, shared=self.compiled.shared_size_bytes, local=0, const=0, maxthreads=most)

    def get_global_symbol(self, name: str) -> tuple[Any, int]:
        variable = self.program.variable(name, device=self.compiled.device)
        self._backend.adopt(variable._memory)
        pointer = driver.binding.CUdeviceptr(variable.ptr)
        return driver.MemoryPointer(cuda.current_context(), pointer, variable.nbytes, owner=variable), variable.nbytes

    def set_shared_memory_carveout(self, carveout: int) -> None:
        """Takes a hint for NVIDIA's caches, and leaves the choice to the driver."""

    def cache_config(self, **_: bool) -> None:
        """Takes a hint for NVIDIA's caches, and leaves the choice to the driver."""

    def launch(self, grid: Any, block: Any, args: list[Any], shared_bytes: int, handle: int) -> None:
        if self.is_cooperative:
            self._check_residency(math.prod(grid), math.prod(block), shared_bytes)
        try:
            self._backend.launch(self.compiled, grid, block, args, shared_bytes, handle)
        except UsageError as error:
            raise LaunchError(f"CUDA_ERROR_INVALID_VALUE: {error}", error.diagnostics) from None
        if self.allocates:
            # No array outlives the kernel that has made it.
            self.program.reset_heap(self.compiled.device)

    def _check_residency(self, workgroups: int, items: int, shared_bytes: int) -> None:
        most = self.compiled.resident_blocks(items, shared_bytes)
        if workgroups > most:
            raise LaunchError(
                f"kernel `{self.compiled.name}` synchronizes its grid of {workgroups} blocks, and {self.compiled.device} "
                f"is only sure to run {most} of {items} threads at once; max_cooperative_grid_blocks tells that number"
            )
