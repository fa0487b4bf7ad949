#!/usr/bin/env python3
"""Times kopt's math library beside NVIDIA's libdevice, and checks that their results agree.

    math_speed.py compile FOLDER --libdevice=FILE    needs kopt and LLVM
    math_speed.py run FOLDER                         needs CuPy and a CUDA device

Each work-item sums a function over a range of arguments, so the time is that of its instructions.
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

ROUNDS = 512
GRID, BLOCK = 4096, 256
# The op, and the first and last argument.
FUNCTIONS: dict[str, tuple[str, float, float]] = {
    **{name: (f"math.{name} %x : T", -10, 10) for name in ["exp", "exp2", "expm1", "sin", "cos", "tan"]},
    **{name: (f"math.{name} %x : T", -10, 10) for name in ["atan", "sinh", "cosh", "asinh"]},
    **{name: (f"math.{name} %x : T", 1, 100) for name in ["log", "log2", "log10", "log1p", "rsqrt", "cbrt", "acosh"]},
    **{name: (f"math.{name} %x : T", -0.99, 0.99) for name in ["asin", "acos", "atanh"]},
    **{name: (f"math.{name} %x : T", -3, 3) for name in ["tanh", "erf", "erfc"]},
    "pow": ("math.powf %x, %y : T", 0.1, 10),
    "atan2": ("math.atan2 %x, %y : T", -10, 10),
    "fmod": ("arith.remf %x, %y : T", -100, 100),
    "hypot": ("num.call hypot(%x, %y) : (T, T) -> T", -10, 10),
    "sinpi": ("num.call sinpi(%x) : (T) -> T", -10, 10),
    "normcdf": ("num.call normcdf(%x) : (T) -> T", -3, 3),
    "erfinv": ("num.call erfinv(%x) : (T) -> T", -0.99, 0.99),
    "tgamma": ("num.call tgamma(%x) : (T) -> T", 0.1, 20),
    "lgamma": ("num.call lgamma(%x) : (T) -> T", 0.1, 20),
}
TYPES = {"f32": 4, "f64": 8}
LIBRARIES = ["kopt", "libdevice"]

KERNEL = """
func.func @{name}(%out: !mem.ptr<global>, %first: T, %step: T, %rounds: i32) attributes {{gpu.kernel}} {{
  %id = gpu.global_id x
  %lane = arith.index_cast %id : index to i8
  %offset = arith.uitofp %lane : i8 to T
  %spread = arith.constant 1.0e-5 : T
  %start = math.fma %offset, %spread, %first : T
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %gain = arith.constant 0.37 : T
  %base = arith.constant 1.5 : T
  %end:2 = scf.for %i = %zero to %rounds step %one iter_args(%x = %start, %sum = %start) -> (T, T) : i32 {{
    %y = math.fma %x, %gain, %base : T
    %r = {op}
    %next = arith.addf %x, %step : T
    %more = arith.addf %sum, %r : T
    scf.yield %next, %more : T, T
  }}
  %index = arith.index_cast %id : index to i64
  %size = arith.constant {size} : i64
  %bytes = arith.muli %index, %size : i64
  %to = mem.offset %out, %bytes : !mem.ptr<global>
  mem.store %end#1, %to align {size} : T, !mem.ptr<global>
  return
}}
"""


def compile_all(folder: Path, kopt: str, libdevice: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / "kernels.mlir"
    source.write_text(
        "".join(
            KERNEL.format(name=f"{function}_{ty}", op=op, size=size).replace("T", ty)
            for function, (op, _, _) in FUNCTIONS.items()
            for ty, size in TYPES.items()
        )
    )
    for library, flags in zip(LIBRARIES, [[], [f"--libdevice={libdevice}"]]):
        output = folder / f"{library}.ptx"
        subprocess.run([kopt, str(source), "--target=cuda:sm_90", *flags, "-o", str(output)], check=True)


def speed_up(modules: list[Any], function: str, ty: str) -> float:
    """libdevice's time over kopt's."""
    import cupy as cp

    _, first, last = FUNCTIONS[function]
    number = cp.dtype(f"f{TYPES[ty]}").type
    times, sums = [], []
    for module in modules:
        kernel, out = module.get_function(f"{function}_{ty}"), cp.zeros(GRID * BLOCK, number)
        events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(7)]
        for start, stop in events:
            start.record()
            kernel((GRID,), (BLOCK,), (out, number(first), number((last - first) / ROUNDS), cp.int32(ROUNDS)))
            stop.record()
        sums.append(out.get())
        times.append(statistics.median(cp.cuda.get_elapsed_time(*pair) for pair in events))
    # The sums of odd functions cancel, so the error is held against the number of terms too.
    if not (abs(sums[0] - sums[1]) <= 1e-3 * (abs(sums[1]) + ROUNDS)).all():
        sys.exit(f"the libraries differ on {function} in {ty}")
    return float(times[1] / times[0])


def run_all(folder: Path) -> None:
    import cupy as cp

    modules = [cp.RawModule(path=str(folder / f"{library}.ptx")) for library in LIBRARIES]
    print("| speed-up over libdevice | f32 | f64 |\n|---|---:|---:|")
    rows = []
    for function in FUNCTIONS:
        rows.append([speed_up(modules, function, ty) for ty in TYPES])
        print(f"| `{function}` | {' | '.join(f'{ratio:.2f}' for ratio in rows[-1])} |", flush=True)
    means = map(statistics.geometric_mean, zip(*rows))
    print(f"| geometric mean | {' | '.join(f'{mean:.2f}' for mean in means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["compile", "run"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kopt", default="target/release/kopt")
    parser.add_argument("--libdevice", default="/usr/local/cuda/nvvm/libdevice/libdevice.10.bc")
    args = parser.parse_args()
    if args.step == "compile":
        compile_all(args.folder, args.kopt, args.libdevice)
    else:
        run_all(args.folder)


if __name__ == "__main__":
    main()
