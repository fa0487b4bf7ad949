"""Times launches from Python on an NVIDIA GPU, and prints a name and seconds on each line.

    from_python.py kernel    an empty launch of three arrays, through kopt and through CuPy's RawKernel
    from_python.py numba     the same of a Numba kernel, and naive kernels that are launched again and again

The second is an ordinary Numba program, which launch_speed.py runs with and without kopt.
"""

# mypy: allow-untyped-decorators

import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

MLIR = """
func.func @add(%x: memref<?xf32>, %y: memref<?xf32>, %z: memref<?xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %a = memref.load %x[%i] : memref<?xf32>
  %b = memref.load %y[%i] : memref<?xf32>
  %c = arith.addf %a, %b : f32
  memref.store %c, %z[%i] : memref<?xf32>
  return
}"""
CUDA = 'extern "C" __global__ void add(float *x, float *y, float *z) { int i = threadIdx.x; z[i] = x[i] + y[i]; }'
# Fewer launches than the driver queues, so that the time is the caller's.
LAUNCHES = 500
RUNS = 40
# For this long a kernel is launched before it is timed, so that none is still being compiled.
WARM_UP = 1.0


def enqueue(launch: Callable[[], object], wait: Callable[[], object]) -> float:
    times: list[float] = []
    end = time.perf_counter() + WARM_UP
    while time.perf_counter() < end or len(times) < RUNS:
        start = time.perf_counter()
        for _ in range(LAUNCHES):
            launch()
        times.append((time.perf_counter() - start) / LAUNCHES)
        wait()
    return float(np.median(times[-RUNS:]))


def kernel() -> None:
    import cupy
    import kopt

    ours = kopt.Program(MLIR).kernel("add", "cuda")
    x, y, z = (kopt.full(32, 1, np.float32, "cuda") for _ in range(3))
    print("launch/kopt", enqueue(lambda: ours((1,), (32,), (x, y, z)), ours.device.synchronize))
    theirs = cupy.RawKernel(CUDA, "add")
    u, v, w = (cupy.ones(32, np.float32) for _ in range(3))
    print("launch/cupy", enqueue(lambda: theirs((1,), (32,), (u, v, w)), cupy.cuda.Device().synchronize))
    np.testing.assert_array_equal(z.get(), w.get())


def numba() -> None:
    from numba import cuda

    @cuda.jit
    def add(x: Any, y: Any, z: Any) -> None:
        i = cuda.threadIdx.x
        z[i] = x[i] + y[i]

    @cuda.jit
    def jacobi(u: Any, out: Any) -> None:
        i, j = cuda.grid(2)
        if 0 < i < u.shape[0] - 1 and 0 < j < u.shape[1] - 1:
            out[i, j] = 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1])

    @cuda.jit
    def matmul(a: Any, b: Any, out: Any) -> None:
        i, j = cuda.grid(2)
        if i < out.shape[0] and j < out.shape[1]:
            total = np.float32(0)
            for k in range(a.shape[1]):
                total += a[i, k] * b[k, j]
            out[i, j] = total

    def steady(name: str, launch: Callable[[], object], out: Any, wanted: Any) -> None:
        launch()
        times: list[float] = []
        end = time.perf_counter() + WARM_UP
        while time.perf_counter() < end or len(times) < 10:
            start = time.perf_counter()
            for _ in range(10):
                launch()
            cuda.synchronize()
            times.append((time.perf_counter() - start) / 10)
        np.testing.assert_allclose(out.copy_to_host()[1:-1, 1:-1], wanted, rtol=1e-4)
        print(name, np.median(times[-5:]))

    warnings.simplefilter("ignore")
    x, y, z = (cuda.to_device(np.ones(32, np.float32)) for _ in range(3))
    print("launch", enqueue(lambda: add[1, 32](x, y, z), cuda.synchronize))
    random = np.random.default_rng(1)
    u = random.random((6000, 5000))
    last, following = cuda.to_device(u), cuda.device_array_like(u)
    wanted = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])
    steady("jacobi", lambda: jacobi[(375, 313), (16, 16)](last, following), following, wanted)
    m = random.random((1024, 1024), np.float32)
    a, b, c = (cuda.to_device(m) for _ in range(3))
    steady("matmul", lambda: matmul[(64, 64), (16, 16)](a, b, c), c, (m @ m)[1:-1, 1:-1])


if __name__ == "__main__":
    {"kernel": kernel, "numba": numba}[sys.argv[1]]()
