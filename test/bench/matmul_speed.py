#!/usr/bin/env python3
"""Times an untiled `linalg.matmul` beside cuBLAS, both in f32 without tensor cores, and checks that they agree.

Needs CuPy and an NVIDIA GPU. Exit status: 0 done, 1 the outputs differ, a tool failed, or kopt is below --least.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import cupy as cp
import cupy.cublas
import numpy as np
from kernel_speed import HERE, WARM_UP_LAUNCHES, agree, run

FUNCTION = """func.func @matmul(%a: {0}, %b: {0}, %c: {0}) {{
  linalg.matmul ins(%a, %b : {0}, {0}) outs(%c : {0})
  return
}}
"""
LAUNCH = """[buffers]
a = {{ file = "a.npy" }}
b = {{ file = "b.npy" }}
c = {{ type = "f32", shape = [{size}, {size}] }}

[[launch]]
kernel = "matmul"
grid = [{columns}, {rows}]
block = [32, 8]
args = [{{ buffer = "a" }}, {{ buffer = "b" }}, {{ buffer = "c" }}]
"""


def time_cublas(a: cp.ndarray, b: cp.ndarray, c: cp.ndarray, launches: int) -> float:
    events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(WARM_UP_LAUNCHES + launches)]
    for start, stop in events:
        start.record()
        cupy.cublas.gemm("N", "N", a, b, out=c)
        stop.record()
    cp.cuda.runtime.deviceSynchronize()
    return float(statistics.median(cp.cuda.get_elapsed_time(*pair) for pair in events[WARM_UP_LAUNCHES:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tools", type=Path, default=HERE.parents[1] / "target/release")
    parser.add_argument("--size", type=int, default=2048)
    parser.add_argument("--time", type=int, default=50, metavar="N", help="launches to time")
    parser.add_argument("--least", type=float, default=1 / 3, help="the share of cuBLAS's speed to reach")
    options = parser.parse_args()
    size = options.size
    a, b = np.random.default_rng(1).standard_normal((2, size, size), np.float32)
    product = cp.empty((size, size), np.float32)
    peer = time_cublas(cp.asarray(a), cp.asarray(b), product, options.time)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = folder / "matmul.mlir"
        launch = folder / "launch.toml"
        np.save(folder / "a.npy", a)
        np.save(folder / "b.npy", b)
        source.write_text(FUNCTION.format(f"memref<{size}x{size}xf32>"))
        launch.write_text(LAUNCH.format(size=size, columns=-(-size // 32), rows=-(-size // 8)))
        flags = [f"--launch={launch}", f"--specialize={launch}", f"--time={options.time}", f"--out-dir={folder}/out"]
        ours = float(run(options.tools / "kopt-run", source, "--device=cuda", *flags).split()[-2])
        if not agree(np.load(folder / "out/c.npy"), product.get()):
            sys.exit("kopt and cuBLAS differ")
    print(f"kopt {ours:.3f} ms, cuBLAS {peer:.3f} ms: {peer / ours:.2f} of its speed")
    if peer / ours < options.least:
        sys.exit(f"that is below {options.least:.2f}")


if __name__ == "__main__":
    main()
