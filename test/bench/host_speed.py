#!/usr/bin/env python3
"""Times kopt's host code on one thread beside the same kernels as plain loops under clang -O3 -march=native.

Times are the least processor time of several launches. It needs NumPy and clang.
Exit status: 0 done, 1 outputs differ or a tool failed.
"""

import argparse
import ctypes
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
SOURCE = HERE / "host_kernels.cu"
# No multiple of a workgroup's width, so that the kernels' bounds checks matter.
SIDE = 300
WORDS = 8 * SIDE * SIDE
BUILDS = ["plain C", "host", "specialized"]

Shape = tuple[int, int]

DEVICE_PRELUDE = "#define __global__ __attribute__((global))\n#include <__clang_cuda_builtin_vars.h>\n"
LOOPS_PRELUDE = """
#define __global__ inline __attribute__((always_inline))
static struct { unsigned x, y; } threadIdx, blockIdx, blockDim, gridDim;
"""
# Both drivers take the same arguments: the kernel's, the grid and the workgroup size.
LOOPS = """
extern "C" void launch(Arguments *p, const unsigned *size) {
  Arguments args = *p;
  gridDim = {size[0], size[1]}, blockDim = {size[2], size[3]};
  for (blockIdx.y = 0; blockIdx.y < gridDim.y; blockIdx.y++)
    for (blockIdx.x = 0; blockIdx.x < gridDim.x; blockIdx.x++)
      for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++) NAME(args.a, args.b, args.c, args.n, args.side);
}
"""
WORKGROUPS = """
struct Workgroup { void *dynamic_memory; unsigned grid[3], block[3], id[3]; };
extern "C" void NAME(const void *, const Workgroup *);
extern "C" void launch(Arguments *p, const unsigned *size) {
  Workgroup group = {0, {size[0], size[1], 1}, {size[2], size[3], 1}};
  for (group.id[1] = 0; group.id[1] < size[1]; group.id[1]++)
    for (group.id[0] = 0; group.id[0] < size[0]; group.id[0]++) NAME(p, &group);
}
"""
ARGUMENTS = """
struct Pointer { void *p; template <class T> operator T *() { return (T *)p; } };
struct Arguments { Pointer a, b, c; int n, side; };
"""


def run(*command: object, text: str = "") -> None:
    if subprocess.run([str(word) for word in command], input=text, text=True, check=False).returncode:
        sys.exit(f"{command[0]} failed")


def geometry(name: str) -> tuple[Shape, Shape]:
    """The grid and the workgroup size."""
    if name.endswith("_2d"):
        return (-(-SIDE // 32), -(-SIDE // 8)), (32, 8)
    return (-(-SIDE * SIDE // 256), 1), (256, 1)


def launch_file(name: str) -> str:
    grid, block = geometry(name)
    buffers = "".join(f'{buffer} = {{ type = "f32", shape = [{WORDS}] }}\n' for buffer in "abc")
    args = "".join(f'{{ buffer = "{buffer}" }}, ' for buffer in "abc") + f"{{ i32 = {SIDE**2} }}, {{ i32 = {SIDE} }}"
    return f'[buffers]\n{buffers}[[launch]]\nkernel = "{name}"\ngrid = {[*grid]}\nblock = {[*block]}\nargs = [{args}]\n'


def build(name: str, kind: str, folder: Path, tools: Path) -> ctypes.CDLL:
    stem = folder / f"{name}.{BUILDS.index(kind)}"
    clang = ["clang++", "-O3", "-march=native", "-ffp-contract=fast", "-shared", "-fPIC", "-o", f"{stem}.so"]
    if kind == "plain C":
        text = LOOPS_PRELUDE + SOURCE.read_text() + ARGUMENTS + LOOPS.replace("NAME", name)
        run(*clang, "-x", "c++", "-", text=text)
    else:
        launch = folder / f"{name}.toml"
        launch.write_text(launch_file(name))
        flags = [f"--specialize={launch}"] if kind == "specialized" else []
        run(tools / "kopt", folder / "kernels.ll", "--target=host", f"--only={name}", *flags, "-o", f"{stem}.o")
        run(*clang, f"{stem}.o", "-x", "c++", "-", text=ARGUMENTS + WORKGROUPS.replace("NAME", name))
    return ctypes.CDLL(f"{stem}.so")


def aligned_buffer() -> np.ndarray:
    """As a device would give it."""
    room = np.zeros(WORDS + 1024, np.float32)
    start = -room.ctypes.data % 4096 // 4
    return room[start : start + WORDS]


def seconds(launch: Callable[[], None]) -> float:
    start = time.thread_time()
    launch()
    return time.thread_time() - start


def measure(name: str, folder: Path, options: argparse.Namespace) -> list[float]:
    buffers = [aligned_buffer() for _ in "abc"]
    arguments = np.array([*(buffer.ctypes.data for buffer in buffers), SIDE**2 | SIDE << 32], np.uint64)
    size = np.array(geometry(name), np.uint32)
    launches, outputs = [], []
    for kind in BUILDS:
        launches.append(partial(build(name, kind, folder, options.tools).launch, arguments.ctypes, size.ctypes))
        for seed, buffer in enumerate(buffers):
            buffer[:] = np.random.default_rng(seed).random(WORDS, np.float32)
        launches[-1]()
        outputs.append(buffers[2].copy())
    for kind, output in zip(BUILDS, outputs, strict=True):
        # The builds fuse different products.
        same = (output.view(np.uint32) == outputs[0].view(np.uint32)) | np.isclose(output, outputs[0], 1e-4, 1e-5)
        if not same.all():
            sys.exit(f"{name}: {kind} differs from plain C")
    times = [[seconds(launch) for launch in launches] for _ in range(options.time)]
    return [min(column) for column in zip(*times, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="the kernels to time; all by default")
    parser.add_argument("--tools", type=Path, default=HERE.parents[1] / "target/release")
    parser.add_argument("--time", type=int, default=30, metavar="N", help="launches to time")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="where to leave the builds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        cuda = ["-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-w"]
        unoptimized = ["-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-S"]
        run("clang", *cuda, *unoptimized, "-", "-o", folder / "kernels.ll", text=DEVICE_PRELUDE + SOURCE.read_text())
        print(
            "| kernel | plain C, µs | host | specialized | speed-up | specialized speed-up |\n|---" + "|---:" * 5 + "|"
        )
        speed_ups = []
        for name in options.names or re.findall(r"^KERNEL\((\w+)", SOURCE.read_text(), re.MULTILINE):
            times = measure(name, folder, options)
            speed_ups.append([times[0] / ours for ours in times[1:]])
            cells = [f"{1e6 * taken:.0f}" for taken in times] + [f"{ratio:.2f}" for ratio in speed_ups[-1]]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        means = [f"{statistics.geometric_mean(column):.2f}" for column in zip(*speed_ups, strict=True)]
        print(f"| geometric mean | | | | {' | '.join(means)} |")


if __name__ == "__main__":
    main()
