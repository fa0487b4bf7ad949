"""Runs a kernel over each block of a Dask array, on a dask.distributed cluster.

    python cluster.py CACHE_DIR [SCHEDULER]

Without the address of a scheduler, it starts two local workers. Each worker uses its own best device, and all share
the cache folder, so that only the first compiles.
"""

import sys
from typing import Any

import dask.array as da
import kopt
import numpy as np
from dask.distributed import Client
from numpy.typing import NDArray

SOURCE = """
func.func @softplus(%x: memref<?xf64>, %n: index) attributes {gpu.kernel} {
  %i = gpu.global_id x
  %inside = arith.cmpi ult, %i, %n : index
  scf.if %inside {
    %value = memref.load %x[%i] : memref<?xf64>
    %power = math.exp %value : f64
    %result = math.log1p %power : f64
    memref.store %result, %x[%i] : memref<?xf64>
  }
  return
}
"""


def softplus(block: NDArray[Any], program: kopt.Program) -> NDArray[Any]:
    x = kopt.asarray(block)
    program.kernel("softplus")(x.size // 256 + 1, 256, (x.reshape(-1), x.size))
    return x.get()


def compiles(program: kopt.Program) -> int:
    program.kernel("softplus")
    return program.compiler.statistics.compiles


def main(cache_dir: str, scheduler: str | None = None) -> None:
    program = kopt.Program(SOURCE, compiler=kopt.Compiler(cache_dir))
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(scheduler) if scheduler else Client(**local) as client:
        # One worker fills the cache, which the others would otherwise all miss at once.
        client.submit(compiles, program).result()
        x = da.linspace(-5, 5, 1_000_000, chunks=100_000)
        y = x.map_blocks(softplus, program, meta=np.empty(0))
        error = abs(y - np.logaddexp(0, x)).max().compute()
        print(f"largest error: {error:.0e}")
        print("compiles of each worker:", sorted(client.run(compiles, program).values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
