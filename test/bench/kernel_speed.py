#!/usr/bin/env python3
"""Times kopt's kernels beside its peers', and checks that their outputs agree.

    kernel_speed.py gpu     kopt, kopt --specialize, nvcc and clang; needs CuPy, nvcc and clang
    kernel_speed.py cpu     the host device and OpenCL; needs NumPy and clang

For a GPU on a machine that has neither kopt nor clang, run `gpu --compile-to DIR` here and
`gpu --compiled DIR` there. Exit status: 0 done, 1 outputs differ or a tool failed.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

Table = dict[str, Any]
Row = dict[str, float]

HERE = Path(__file__).resolve().parent
TYPES = {"i32": "i4", "i64": "i8", "u32": "u4", "u64": "u8", "f32": "f4", "f64": "f8"}
GPU_BUILDS = {
    "kopt": "kopt.ptx",
    "specialized": "specialized.ptx",
    "nvcc": "nvcc.cubin",
    "clang": "clang.ptx",
}
WARM_UP_LAUNCHES = 20
ROUNDS = 3
# Builds contract different products into fused multiply-adds, so floats agree only to this
# fraction of a buffer's largest value.
TOLERANCE = 1e-4


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} exited {done.returncode}")
    return done.stdout.decode()


def clang(kernel: Path, chip: str, *flags: object) -> None:
    run(
        *(
            os.environ.get("CLANG", "clang"),
            "-x",
            "cuda",
            "-std=c++17",
            "--cuda-device-only",
            "-S",
        ),
        *(
            f"--cuda-gpu-arch={chip}",
            "--cuda-feature=+ptx80",
            "-nocudainc",
            "-nocudalib",
        ),
        *("-fuse-cuid=none", "-Wno-unknown-cuda-version", kernel / "source.cu", *flags),
    )


def front_end(kernel: Path, folder: Path) -> Path:
    """Gives the unoptimized LLVM IR that kopt starts from."""
    folder.mkdir(parents=True, exist_ok=True)
    output = folder / "input.ll"
    clang(
        kernel,
        "sm_70",
        "-O2",
        "-Xclang",
        "-disable-llvm-passes",
        "-emit-llvm",
        "-o",
        output,
    )
    return output


def compile_for_gpu(kernel: Path, folder: Path, options: argparse.Namespace) -> None:
    kopt = [
        options.tools / "kopt",
        front_end(kernel, folder),
        f"--target=cuda:{options.chip}",
    ]
    run(*kopt, "-o", folder / GPU_BUILDS["kopt"])
    run(
        *kopt,
        f"--specialize={kernel / 'launch.toml'}",
        "-o",
        folder / GPU_BUILDS["specialized"],
    )
    # nvcc and kopt round square roots correctly; clang has to be asked to.
    exact = ["-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"]
    libdevice = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", options.libdevice]
    clang(kernel, options.chip, "-O3", *exact, *libdevice, "-o", folder / "clang.ptx")


def agree(got: Any, wanted: Any) -> bool:
    """Takes NumPy or CuPy arrays."""
    if got.dtype.kind != "f":
        return bool((got == wanted).all())
    return bool(abs(got - wanted).max() <= TOLERANCE * abs(wanted).max())


def require_agreement(kernel: Path, outputs: dict[str, Table], reference: str) -> None:
    for build, buffers in outputs.items():
        for name, wanted in outputs[reference].items():
            if not agree(buffers[name], wanted):
                sys.exit(f"{kernel.name}: {build} and {reference} differ in buffer {name}")


def gpu_argument(spec: Table, buffers: Table) -> Any:
    """Gives a host array of one element, which CuPy passes by value."""
    [(kind, value)] = spec.items()
    if kind == "buffer":
        return np.array([buffers[value].data.ptr], np.uint64)
    if kind != "struct":
        return np.array([value], TYPES[kind])
    fields = {f"f{i}": gpu_argument(field, buffers) for i, field in enumerate(value)}
    struct = np.zeros(1, np.dtype([(name, f.dtype) for name, f in fields.items()], align=True))
    for name, field in fields.items():
        struct[name] = field
    return struct


def time_on_gpu(kernel: Path, folder: Path, options: argparse.Namespace) -> Row:
    """All builds are timed on the same buffers, in turns, so that they meet the same conditions."""
    import cupy as cp

    plan = tomllib.loads((kernel / "launch.toml").read_text())
    buffers = {name: cp.zeros(b["shape"], TYPES[b["type"]]) for name, b in plan["buffers"].items()}
    nvcc = ["nvcc", "-O3", f"-arch={options.chip}", "-cubin", kernel / "source.cu"]
    run(*nvcc, "-o", folder / GPU_BUILDS["nvcc"])

    outputs, last_launch = {}, {}
    for build, file in GPU_BUILDS.items():
        module = cp.RawModule(path=str(folder / file))
        for buffer in buffers.values():
            buffer.fill(0)
        for spec in plan["launch"]:
            arguments = tuple(gpu_argument(argument, buffers) for argument in spec["args"])
            function = module.get_function(spec["kernel"])
            last_launch[build] = partial(function, (*spec["grid"],), (*spec["block"],), arguments)
            last_launch[build]()
        outputs[build] = {name: buffer.copy() for name, buffer in buffers.items()}
    require_agreement(kernel, outputs, "nvcc")

    def median(launch: Callable[[], None]) -> float:
        events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(WARM_UP_LAUNCHES + options.time)]
        for start, stop in events:
            start.record()
            launch()
            stop.record()
        cp.cuda.runtime.deviceSynchronize()
        times = [cp.cuda.get_elapsed_time(*pair) for pair in events[WARM_UP_LAUNCHES:]]
        return float(statistics.median(times))

    rounds = [{build: median(go) for build, go in last_launch.items()} for _ in range(ROUNDS)]
    return {build: statistics.median(row[build] for row in rounds) for build in GPU_BUILDS}


def time_on_cpu(kernel: Path, folder: Path, options: argparse.Namespace) -> Row:
    launch = kernel / "launch-cpu.toml"
    kopt_run = [
        options.tools / "kopt-run",
        front_end(kernel, folder),
        f"--launch={launch}",
    ]
    builds = {
        "host": ["--device=host"],
        "specialized": ["--device=host", f"--specialize={launch}"],
        "opencl": ["--device=opencl"],
    }
    outputs, row = {}, {}
    for build, flags in builds.items():
        printed = run(*kopt_run, *flags, f"--time={options.time}", f"--out-dir={folder / build}")
        row[build] = float(printed.split()[-2])
        outputs[build] = {path.stem: np.load(path) for path in (folder / build).glob("*.npy")}
    require_agreement(kernel, outputs, "opencl")
    return row


def print_table(rows: dict[str, Row]) -> None:
    """Times are in ms. A speed-up is the time of the faster peer over ours."""
    builds = list(next(iter(rows.values())))
    ours, peers = builds[:2], builds[2:]

    def line(first: str, cells: list[str]) -> None:
        print(f"| {first:14} | " + " | ".join(f"{cell:>20}" for cell in cells) + " |")

    def speed_up(row: Row, build: str) -> float:
        return min(row[peer] for peer in peers) / row[build]

    line(
        "kernel",
        [f"{build}, ms" for build in builds] + [f"{build} speed-up" for build in ours],
    )
    line("---", ["---:"] * (len(builds) + len(ours)))
    for name, row in rows.items():
        times = [f"{row[build]:.4f}" for build in builds]
        line(name, times + [f"{speed_up(row, build):.3f}" for build in ours])
    means = [statistics.geometric_mean(speed_up(row, b) for row in rows.values()) for b in ours]
    line("geometric mean", [""] * len(builds) + [f"{mean:.3f}" for mean in means])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("where", choices=["gpu", "cpu"])
    parser.add_argument("names", nargs="*", help="the kernels to time; all by default")
    parser.add_argument("--tools", type=Path, default=HERE.parents[1] / "target/release")
    parser.add_argument("--time", type=int, metavar="N", help="launches to time (200; cpu: 15)")
    parser.add_argument("--chip", default="sm_90")
    parser.add_argument("--libdevice", default="/usr/local/cuda/nvvm/libdevice/libdevice.10.bc")
    stage = parser.add_mutually_exclusive_group()
    stage.add_argument("--compile-to", type=Path, metavar="DIR")
    stage.add_argument("--compiled", type=Path, metavar="DIR")
    options = parser.parse_args()
    options.time = options.time or (200 if options.where == "gpu" else 15)
    return options


def main() -> None:
    options = parse_options()
    kernels = sorted(path.parent for path in HERE.glob("kernels/*/source.cu"))
    rows = {}
    with tempfile.TemporaryDirectory() as scratch:
        for kernel in kernels:
            if options.names and kernel.name not in options.names:
                continue
            folder = (options.compile_to or options.compiled or Path(scratch)) / kernel.name
            if options.where == "cpu":
                rows[kernel.name] = time_on_cpu(kernel, folder, options)
                continue
            if not options.compiled:
                compile_for_gpu(kernel, folder, options)
            if not options.compile_to:
                rows[kernel.name] = time_on_gpu(kernel, folder, options)
    if rows:
        print_table(rows)


if __name__ == "__main__":
    main()
