#!/usr/bin/env python3
"""Times kopt on kernels as scientists write them, beside what their authors get today.

    naive_speed.py prepare FOLDER    where kopt, clang 22 and libdevice are: fills FOLDER
    naive_speed.py time FOLDER       on the GPU's machine, with CuPy and nvcc: needs only FOLDER

Beside a source in Julia or Python lie the unoptimized LLVM IR of its front end, and its peer: what numba-cuda
0.30 makes of that with NVVM 13.0, or for Julia what LLVM 22 does at -O3, with a trap for each throw.

FOLDER gets kopt's bundles, the peers' PTX, kopt-run and a copy of this script. kopt's builds are run
and timed by kopt-run, so they may launch whatever they like. Exit status: 0 done, 1 outputs differ or
a tool failed.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

Table = dict[str, Any]

HERE = Path(__file__).resolve().parent
OUR_BUILDS = ["kopt", "specialized"]
TYPES = {"bool": "?", "i32": "i4", "i64": "i8", "u32": "u4", "u64": "u8", "f32": "f4", "f64": "f8"}
WARM_UP_LAUNCHES = 5
# Builds fuse different products, so floats agree only to this fraction of a buffer's largest value,
# and this fraction of the integers that are decided by floats (labels, step counts) may differ.
TOLERANCE = 1e-4
# One kernel that gains a hundredfold must not hide the others, so a second mean counts no more than this.
CAP = 4.0


class Row(NamedTuple):
    peer: str
    peer_ms: float
    our_ms: list[float]
    differences: list[str]


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))}: exit status {done.returncode}")
    return done.stdout


def find_libdevice() -> Path:
    ptxas = Path(shutil.which("ptxas") or "/usr/local/cuda/bin/ptxas").resolve()
    return ptxas.parents[1] / "nvvm/libdevice/libdevice.10.bc"


def clang(*flags: object) -> None:
    run(
        os.environ.get("CLANG", "clang"),
        *("-x", "cuda", "-std=c++17", "--cuda-device-only", "--cuda-gpu-arch=sm_90", "--cuda-feature=+ptx80"),
        *("-nocudainc", "-nocudalib", "-fuse-cuid=none", "-Wno-unknown-cuda-version", *flags),
    )


def unoptimized_ir(kernel: Path, folder: Path) -> Path:
    """The LLVM IR that kopt starts from. That of a CUDA source is made in `folder`."""
    if (kernel / "input.ll").exists():
        return kernel / "input.ll"
    output = folder / "input.ll"
    clang("-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-S", kernel / "source.cu", "-o", output)
    return output


def prepare_cuda_peers(source: Path, folder: Path, libdevice: Path) -> None:
    clang(
        "-O3",
        # nvcc and kopt round square roots correctly; clang has to be asked to.
        *("-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"),
        *("-Xclang", "-mlink-builtin-bitcode", "-Xclang", libdevice),
        *("-S", source, "-o", folder / "clang.ptx"),
    )
    # nvcc runs on the GPU's machine, so that its output suits that driver. The headers go along.
    texts = [path.read_text() for path in [HERE / "kernels/common.h", source]]
    lines = "".join(texts).splitlines(keepends=True)
    kept = [line for line in lines if not line.startswith(('#include "', "#pragma once"))]
    (folder / "source.cu").write_text("".join(kept))


def prepare(kernel: Path, options: argparse.Namespace) -> None:
    folder = options.folder / kernel.name
    folder.mkdir(exist_ok=True)
    launch = shutil.copy(kernel / "launch.toml", folder)
    kopt = [options.tools / "kopt", unoptimized_ir(kernel, folder), "--target=cuda:sm_90", "--emit=bundle"]
    run(*kopt, "-o", folder / "kopt.bundle")
    run(*kopt, f"--specialize={launch}", "-o", folder / "specialized.bundle")
    if (kernel / "source.cu").exists():
        prepare_cuda_peers(kernel / "source.cu", folder, options.libdevice or find_libdevice())
    else:
        peer = "numba" if any(kernel.glob("*.py")) else "llvm"
        shutil.copy(kernel / "peer.ptx", folder / f"{peer}.ptx")


def compile_with_nvcc(folder: Path) -> None:
    if (folder / "source.cu").exists():
        run("nvcc", "-O3", "-arch=sm_90", "-cubin", folder / "source.cu", "-o", folder / "nvcc.cubin")


def make_argument(spec: Table, buffers: Table) -> Any:
    """Gives a host array of one element, which CuPy passes by value."""
    import numpy as np

    [(kind, value)] = spec.items()
    if kind == "buffer":
        return np.array([buffers[value].data.ptr], np.uint64)
    if kind != "struct":
        return np.array([value], TYPES[kind])
    fields = {f"f{i}": make_argument(field, buffers) for i, field in enumerate(value)}
    struct = np.zeros(1, np.dtype([(name, field.dtype) for name, field in fields.items()], align=True))
    for name, field in fields.items():
        struct[name] = field
    return struct


def median_ms(launch: Callable[[], None], repeats: int) -> float:
    """Queues all launches before waiting for any, so that Python's overhead stays hidden."""
    import cupy as cp

    events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(WARM_UP_LAUNCHES + repeats)]
    for start, stop in events:
        start.record()
        launch()
        stop.record()
    cp.cuda.runtime.deviceSynchronize()
    return float(statistics.median(cp.cuda.get_elapsed_time(*pair) for pair in events[WARM_UP_LAUNCHES:]))


def run_peer(code: Path, plan: Table, repeats: int) -> tuple[float, Table]:
    """Gives the time of the last launch, and the buffers from before its repeats."""
    import cupy as cp

    module = cp.RawModule(path=str(code))
    buffers = {name: cp.zeros(spec["shape"], TYPES[spec["type"]]) for name, spec in plan["buffers"].items()}
    for spec in plan["launch"]:
        arguments = tuple(make_argument(argument, buffers) for argument in spec["args"])
        launch = partial(module.get_function(spec["kernel"]), (*spec["grid"],), (*spec["block"],), arguments)
        launch()
    outputs = {name: buffer.copy() for name, buffer in buffers.items()}
    return median_ms(launch, repeats), outputs


def run_ours(bundle: Path, repeats: int) -> tuple[float, Table]:
    import cupy as cp

    with tempfile.TemporaryDirectory() as scratch:
        flags = [f"--launch={bundle.with_name('launch.toml')}", f"--time={repeats}", f"--out-dir={scratch}"]
        printed = run(bundle.parents[1] / "kopt-run", bundle, "--device=cuda", *flags)
        return float(printed.split()[-2]), {path.stem: cp.load(path) for path in Path(scratch).glob("*.npy")}


def agree(got: Any, wanted: Any) -> bool:
    if wanted.dtype.kind == "f":
        return bool(abs(got - wanted).max() <= TOLERANCE * abs(wanted).max())
    return bool((got != wanted).mean() <= TOLERANCE)


def time_kernel(folder: Path, repeats: int) -> Row:
    plan = tomllib.loads((folder / "launch.toml").read_text())
    codes = [*folder.glob("*.cubin"), *folder.glob("*.ptx")]
    peers = {code.stem: run_peer(code, plan, repeats) for code in codes}
    ours = {build: run_ours(folder / f"{build}.bundle", repeats) for build in OUR_BUILDS}
    reference = codes[0].stem
    differences = [
        f"{folder.name}: {build} and {reference} differ in buffer {name}"
        for build, (_, outputs) in (peers | ours).items()
        for name, wanted in peers[reference][1].items()
        if not agree(outputs[name], wanted)
    ]
    fastest = min(peers, key=lambda peer: peers[peer][0])
    return Row(fastest, peers[fastest][0], [ms for ms, _ in ours.values()], differences)


def print_table(rows: dict[str, Row]) -> None:
    def line(first: str, cells: list[str]) -> None:
        print(f"| {first:28} | " + " | ".join(f"{cell:>15}" for cell in cells) + " |")

    line("kernel", ["peer", "peer, ms", *(f"{build}, ms" for build in OUR_BUILDS), *(f"{b}, x" for b in OUR_BUILDS)])
    line("---", ["---:"] * (2 + 2 * len(OUR_BUILDS)))
    gains = {name: [row.peer_ms / ms for ms in row.our_ms] for name, row in rows.items()}
    for name, row in rows.items():
        times = [f"{ms:.3f}" for ms in [row.peer_ms, *row.our_ms]]
        line(name, [row.peer, *times, *(f"{gain:.2f}" for gain in gains[name])])
    for title, cap in (("geometric mean", float("inf")), (f"geometric mean, capped at {CAP:g}", CAP)):
        means = [statistics.geometric_mean(min(gain, cap) for gain in column) for column in zip(*gains.values())]
        line(title, [""] * (2 + len(OUR_BUILDS)) + [f"{mean:.3f}" for mean in means])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["prepare", "time"])
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="*", help="the kernels; all by default")
    parser.add_argument("--set", type=Path, default=HERE / "naive", metavar="DIR", help="prepare: the kernels")
    parser.add_argument("--tools", type=Path, default=Path("target/release"), metavar="DIR", help="prepare: kopt's")
    parser.add_argument("--libdevice", type=Path, metavar="FILE", help="prepare: by default, the one beside ptxas")
    parser.add_argument("--time", type=int, default=50, metavar="N", help="time: launches to take the median of")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    root = options.set if options.step == "prepare" else options.folder.resolve()
    found = {path.parent.name: path.parent for path in sorted(root.glob("*/launch.toml"))}
    if missing := [name for name in options.names if name not in found]:
        sys.exit(f"{root} has no kernel {missing[0]}")
    kernels = [found[name] for name in options.names or found]
    if not kernels:
        sys.exit(f"{root} has no kernels")

    if options.step == "prepare":
        options.folder.mkdir(parents=True, exist_ok=True)
        for tool in (options.tools / "kopt-run", Path(__file__)):
            shutil.copy(tool, options.folder)
        for kernel in kernels:
            prepare(kernel, options)
        return 0

    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_with_nvcc, kernels))
    rows = {kernel.name: time_kernel(kernel, options.time) for kernel in kernels}
    differences = [difference for row in rows.values() for difference in row.differences]
    print("\n".join(differences) or "All outputs agree.")
    print_table(rows)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
