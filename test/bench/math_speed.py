"""Times kopt's math library against NVIDIA's libdevice, and prints the table of docs/math.md.

    math_speed.py compile FOLDER --libdevice=FILE    # needs kopt and LLVM
    math_speed.py run FOLDER                         # needs kopt-run and a CUDA device

Each work-item sums a function over a range of arguments, so the time is that of its instructions.
"""

import argparse
import math
import subprocess
from pathlib import Path

ROUNDS = 512
# The op, and the first and last argument.
FUNCTIONS: dict[str, tuple[str, float, float]] = {
    **{
        name: (f"math.{name} %x : T", -10, 10)
        for name in [
            "exp",
            "exp2",
            "expm1",
            "sin",
            "cos",
            "tan",
            "atan",
            "sinh",
            "cosh",
            "asinh",
        ]
    },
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
TYPES = ["f32", "f64"]
LIBRARIES = ["kopt", "libdevice"]

KERNEL = """
func.func @{name}(%out: memref<?xT>, %first: T, %step: T) attributes {{gpu.kernel}} {{
  %id = gpu.global_id x
  %lane = arith.index_cast %id : index to i8
  %offset = arith.uitofp %lane : i8 to T
  %spread = arith.constant 1.0e-5 : T
  %start = math.fma %offset, %spread, %first : T
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rounds = arith.constant {rounds} : i32
  %gain = arith.constant 0.37 : T
  %base = arith.constant 1.5 : T
  %end:2 = scf.for %i = %zero to %rounds step %one iter_args(%x = %start, %sum = %start) -> (T, T) : i32 {{
    %y = math.fma %x, %gain, %base : T
    %r = {op}
    %next = arith.addf %x, %step : T
    %more = arith.addf %sum, %r : T
    scf.yield %next, %more : T, T
  }}
  memref.store %end#1, %out[%id] : memref<?xT>
  return
}}
"""

LAUNCH = """
[buffers]
out = {{ type = "{ty}", shape = [1048576] }}

[[launch]]
kernel = "{name}"
grid = [4096]
block = [256]
args = [{{ buffer = "out" }}, {{ {ty} = {first} }}, {{ {ty} = {step} }}]
"""


def compile_all(folder: Path, libdevice: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for function, (op, first, last) in FUNCTIONS.items():
        kernels = []
        for ty in TYPES:
            name = f"{function}_{ty}"
            kernels.append(KERNEL.format(name=name, op=op, rounds=ROUNDS).replace("T", ty))
            launch = LAUNCH.format(name=name, ty=ty, first=float(first), step=(last - first) / ROUNDS)
            (folder / f"{name}.toml").write_text(launch)
        (folder / f"{function}.mlir").write_text("".join(kernels))
        for library, flags in zip(LIBRARIES, [[], [f"--libdevice={libdevice}"]]):
            command = [
                "kopt",
                folder / f"{function}.mlir",
                "--target=cuda:sm_90",
                "--emit=bundle",
                *flags,
            ]
            subprocess.run(
                [*map(str, command), "-o", str(folder / f"{function}.{library}")],
                check=True,
            )


def milliseconds(bundle: Path, launch: Path) -> float:
    command = [
        "kopt-run",
        str(bundle),
        f"--launch={launch}",
        "--device=cuda",
        "--time=5",
    ]
    return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[-2])


def run_all(folder: Path, functions: list[str]) -> None:
    print("| function | f32 | f32, libdevice | f64 | f64, libdevice |\n|---|---|---|---|---|")
    rows = []
    for function in functions:
        runs = [(f"{function}.{library}", f"{function}_{ty}.toml") for ty in TYPES for library in LIBRARIES]
        rows.append([milliseconds(folder / bundle, folder / launch) for bundle, launch in runs])
        print(
            f"| `{function}` | {' | '.join(f'{time:.2f}' for time in rows[-1])} |",
            flush=True,
        )
    means = [math.prod(column) ** (1 / len(rows)) for column in zip(*rows)]
    print(f"| geometric mean | {' | '.join(f'{time:.2f}' for time in means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["compile", "run"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("functions", nargs="*", default=list(FUNCTIONS), help="the functions to run")
    parser.add_argument("--libdevice", help="libdevice.10.bc of the CUDA toolkit")
    args = parser.parse_args()
    if args.step == "compile":
        compile_all(args.folder, args.libdevice or parser.error("compile needs --libdevice"))
    else:
        run_all(args.folder, args.functions)


if __name__ == "__main__":
    main()
