#!/usr/bin/env python3
"""Times kopt's runtime, through its C API and from Python, beside its peers.

    launch_speed.py cpu       a Jacobi solver on `host` and `opencl`, beside PyOpenCL's; needs PyOpenCL, PoCL and clang
    launch_speed.py gpu       enqueues and copies beside CUDA's driver, and a first result beside NVRTC's
    launch_speed.py python    launches from Python beside CuPy's, and Numba's programs with and without kopt
    launch_speed.py memory    a million launches and 10,000 loads on each --device

It needs a C compiler, and libkopt_c in KOPT_BIN (default: target/release). `python`, which `gpu` ends with, needs
the package kopt, CuPy and numba-cuda in this Python.
Exit status: 0 done, 1 kopt is behind or a tool failed.
"""

import argparse
import ctypes.util
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BIN = Path(os.environ.get("KOPT_BIN", ROOT / "target" / "release")).resolve()
TESTS = ROOT / "test" / "embedding" / "Inputs"
KERNELS = TESTS / "kernels.mlir"
JACOBI = HERE / "launch" / "jacobi.cl"
# kopt needs these of PoCL. PyOpenCL runs with PoCL's defaults.
POCL = {"POCL_WORK_GROUP_METHOD": "cbs", "POCL_FORCE_PARALLEL_OUTER_LOOP": "0"}
# The side of the grid, the workgroup, and the steps of a run.
SOLVES = [(16, (16, 16), 1000), (256, (256, 1), 200), (2048, (256, 1), 10)]
RUNS = 7
# How many times the driver's time each of these may take.
ALLOWED = {"enqueue": 1.2, "enqueue-that-can-throw": 1.2, "to-device": 1.05, "to-host": 1.05, "on-device": 1.05}
SOONER_THAN_NVRTC = 10
# How many times CuPy's time a launch may take, and how many times numba-cuda's own a Numba program.
ALLOWED_OF_CUPY = 1.0
ALLOWED_OF_NUMBA = {"launch": 1 / 3, "jacobi": 0.5, "matmul": 0.5}


def run(*command: object, **variables: str) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, stdout=subprocess.PIPE, env=os.environ | variables, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{words[0]} exited {done.returncode}")
    return done.stdout


def build(source: Path, folder: Path) -> Path:
    program = folder / source.stem
    includes = [f"-I{ROOT / 'tools' / 'capi' / 'include'}", f"-I{TESTS}"]
    libraries = [f"-L{BIN}", f"-Wl,-rpath,{BIN}", "-lkopt_c", "-ldl"]
    run(os.environ.get("CC", "cc"), "-std=gnu11", "-O2", *includes, source, *libraries, "-o", program)
    return program


def solve_with_pyopencl(size: int, block: tuple[int, int], steps: int) -> tuple[float, float]:
    """As launch/jacobi.c."""
    import numpy as np
    import pyopencl as cl

    platform = next(it for it in cl.get_platforms() if "Portable Computing Language" in it.name)
    context = cl.Context(platform.get_devices()[:1])
    queue = cl.CommandQueue(context)
    relax = cl.Program(context, JACOBI.read_text()).build().relax
    relax.set_scalar_arg_dtypes([None, None, None, np.int32, np.float32])
    grid = np.zeros((size, size), np.float32)
    grid[0] = 100
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    last, other = (cl.Buffer(context, flags, hostbuf=grid) for _ in range(2))
    zero = np.zeros(1, np.int32)
    moved = zero.copy()
    flag = cl.Buffer(context, flags, hostbuf=zero)
    best = math.inf
    for _ in range(RUNS):
        start = time.perf_counter()
        for _ in range(steps):
            cl.enqueue_fill_buffer(queue, flag, zero, 0, 4)
            relax(queue, (size, size), block, other, last, flag, size, 1e-3)
            cl.enqueue_copy(queue, moved, flag)
            last, other = other, last
        best = min(best, (time.perf_counter() - start) / steps)
    cl.enqueue_copy(queue, grid, last)
    return best, float(grid[1, size // 2])


def cpu(folder: Path, _: argparse.Namespace) -> bool:
    kernel = folder / "jacobi.ll"
    clang = [os.environ.get("CLANG", "clang"), "-cl-std=CL2.0", "-target", "spir64", "-O2", "-S", "-emit-llvm"]
    run(*clang, JACOBI, "-o", kernel)
    solver = build(HERE / "launch" / "jacobi.c", folder)
    print(f"{'µs a step':>10} {'PyOpenCL':>10} {'opencl':>10} {'host':>10}")
    keeps_up = True
    for size, block, steps in SOLVES:
        peer, wanted = solve_with_pyopencl(size, block, steps)
        times = [peer]
        for device in ("opencl", "host"):
            seconds, probe = map(float, run(solver, kernel, device, size, *block, steps, RUNS, **POCL).split())
            if not math.isclose(probe, wanted, rel_tol=1e-5):
                sys.exit(f"at size {size}, {device} gives {probe} and PyOpenCL {wanted}")
            times.append(seconds)
        keeps_up &= max(times) <= peer
        print(f"{size:>9}²", *(f"{1e6 * seconds:>10.1f}" for seconds in times))
    return keeps_up


def find_nvrtc() -> str:
    toolkit = Path(shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc").resolve().parent.parent
    beside_nvcc = sorted(toolkit.glob("lib*/libnvrtc.so*"))
    in_wheels = [it for folder in sys.path for it in Path(folder).glob("nvidia/*/lib/libnvrtc.so*")]
    found = next(iter([*beside_nvcc, *in_wheels]), None) or ctypes.util.find_library("nvrtc")
    return str(found or sys.exit("libnvrtc was not found"))


def read_times(output: str) -> dict[str, float]:
    return {name: float(seconds) for name, seconds in map(str.split, output.splitlines())}


def row(name: str, ours: float, theirs: float, allowed: float) -> bool:
    print(f"{name:<24} {1e6 * ours:>10.2f} {1e6 * theirs:>10.2f} {ours / theirs:>7.3f}", flush=True)
    return ours <= allowed * theirs


def python(folder: Path, _: argparse.Namespace) -> bool:
    script = HERE / "launch" / "from_python.py"
    print(f"{'µs, from Python':<24} {'kopt':>10} {'peer':>10} {'ratio':>7}")
    times = read_times(run(sys.executable, script, "kernel"))
    keeps_up = row("launch, beside CuPy", times["launch/kopt"], times["launch/cupy"], ALLOWED_OF_CUPY)
    ours = read_times(run(sys.executable, "-m", "kopt.numba", "--device=cuda", script, "numba"))
    theirs = read_times(run(sys.executable, script, "numba"))
    for name, allowed in ALLOWED_OF_NUMBA.items():
        keeps_up &= row(f"Numba's {name}", ours[name], theirs[name], allowed)
    return keeps_up


def gpu(folder: Path, options: argparse.Namespace) -> bool:
    program = build(HERE / "launch" / "gpu.c", folder)

    def measure(*arguments: object) -> dict[str, float]:
        # The driver's own cache would hide what compiling costs.
        return read_times(run(program, KERNELS, "cuda", *arguments, CUDA_CACHE_DISABLE="1"))

    def first_result(*arguments: object) -> float:
        return statistics.median(measure(*arguments)["first"] for _ in range(3))

    times = measure("steady")
    keeps_up = True
    print(f"{'µs':<24} {'kopt':>10} {'peer':>10} {'ratio':>7}")
    for name, allowed in ALLOWED.items():
        keeps_up &= row(name, times[f"{name}/kopt"], times[f"{name}/driver"], allowed)
    cold = measure("first", folder / "cache")["first"]
    warm = first_result("first", folder / "cache")
    nvrtc = first_result("nvrtc", find_nvrtc())
    for name, ours in [("first result, cold", cold), ("first result, warm", warm)]:
        print(f"{name:<24} {1e6 * ours:>10.0f} {1e6 * nvrtc:>10.0f} {ours / nvrtc:>7.3f}")
    return python(folder, options) and keeps_up and warm * SOONER_THAN_NVRTC <= nvrtc


def memory(folder: Path, arguments: argparse.Namespace) -> bool:
    program = build(TESTS / "endurance.c", folder)
    for device in arguments.device or ["host"]:
        print(f"{device}:\n{run(program, KERNELS, device, 1_000_000, 10_000, **POCL)}", end="", flush=True)
    return True


def main() -> int:
    benchmarks = {"cpu": cpu, "gpu": gpu, "python": python, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--device", action="append", help="for `memory`; repeatable (default: host)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if benchmarks[arguments.benchmark](Path(folder), arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
