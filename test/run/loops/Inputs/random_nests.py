"""Random stencils and loop nests, on the interpreter before and after the CUDA pipeline.

Each is compiled plain and specialized, with a tiling that the seed picks, and a specialized one runs under both its
geometries. Buffers may overlap and checks may throw. All buffers and the exception must be the same.
"""

import argparse
import collections
import random
import re
import subprocess
import sys
from pathlib import Path

CLANG = "clang -w -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib -emit-llvm -S -O1"
CLANG += " -gline-tables-only -Xclang -disable-llvm-passes"
PRELUDE = """#define ID(d) (I)(__nvvm_read_ptx_sreg_ctaid_##d() * __nvvm_read_ptx_sreg_ntid_##d() + __nvvm_read_ptx_sreg_tid_##d())
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
typedef unsigned U;
"""
BINS = 11
# The cost models would leave launches as small as these alone.
EAGER = {
    "tile-work-items": "multiprocessors=1 candidate={seed}",
    "privatize-atomics": "multiprocessors=1 min-updates=1",
    "stage-records": "min-items=1 min-accesses=1",
    "prefetch-loads": "min-trip-count=2",
    "divide-by-invariants": "min-trip-count=3",
    "unroll-streams": "max-bytes=16",
}


class Kernel:
    """The work-item at (x, y) of a w by h box reads anywhere in `a`, and writes only its own row of `out`."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.w, self.h = rng.choice(
            [(rng.randint(5, 45), rng.randint(3, 14)), (32, 8), (rng.randint(60, 200), 1), (1, 1)]
        )
        self.n = rng.choice([0, 1, 3, 4, 5, 9, 17, 67, 70])
        self.row = rng.choice([1, 1, 1, 2, 4, 7])
        self.lines: list[str] = []
        self.variables = 0
        self.within_row: set[str] = set()
        self.may_throw = rng.random() < 0.25
        # With `b` the same buffer as `out`, a work-item reads only its own row of it.
        self.overlaps = rng.random() < 0.3
        self.is_histogram = rng.random() < 0.25
        if self.is_histogram:
            self.w, self.h, self.overlaps = rng.randint(40, 60), rng.randint(13, 20), False
        self.is_records = seed % 5 == 4
        if self.is_records:
            self.w, self.h, self.row = rng.randint(30, 200), 1, rng.choice([2, 3, 4, 6, 7])
        self.ids()
        self.lines += [f"U s = x * 3 + y, *own = out + (y * w + x) * {self.row};"]
        for _ in range(rng.randint(1, 3)):
            self.update_record() if self.is_records else self.statement([], 0)
        self.lines += ["own[0] += s;"]

    def ids(self) -> None:
        rng, w, h = self.rng, self.w, self.h
        shape = rng.choice(["xy", "yx", "linear", "rows"] if w <= 64 else ["xy", "linear"])
        shape = "xy" if self.is_records else shape
        self.block = [rng.choice([3, 8, 16, 32]), rng.choice([1, 2, 4, 5])]
        self.block[1] = 1 if self.is_records else self.block[1]
        sizes = [h, w] if shape == "yx" else [w, h]
        if shape == "linear":
            self.block, sizes = [rng.choice([7, 32, 64]), 1], [w * h, 1]
            self.lines += [
                "I g = ID(x); if (g >= w * h) return;",
                f"I y = g / w, x = {rng.choice(['g % w', 'g - y * w'])};",
            ]
        elif shape == "rows":
            self.block, sizes = [w, 1], [w * h, 1]
            self.lines += ["I x = __nvvm_read_ptx_sreg_tid_x(), y = __nvvm_read_ptx_sreg_ctaid_x();"]
        else:
            self.lines += [f"I x = ID({shape[0]}), y = ID({shape[1]});"]
        self.grid = [-(-size // items) + (rng.random() < 0.2) for size, items in zip(sizes, self.block)]
        self.grid[1] = self.grid[1] if shape in ("xy", "yx") and not self.is_records else 1
        inner = [] if self.is_records else ["if (x < 1 || x >= w - 1 || y >= h) return;"]
        self.lines += [rng.choice(["if (x >= w || y >= h) return;"] * 3 + inner)]

    def update_record(self) -> None:
        for field in self.rng.sample(range(self.row), self.rng.randint(2, self.row)):
            other = self.rng.randrange(self.row)
            value = self.rng.choice([f"own[{other}] * 3", f"b[x * row + {other}]", "a[x]"])
            self.lines += [self.rng.choice(["", "", "if (a[x] & 1) "]) + f"own[{field}] = s += {value};"]

    def shifted(self, name: str, loops: list[str]) -> str:
        terms = [f"{self.rng.choice('++-')} {loop}" for loop in loops if self.rng.random() < 0.6]
        return f"({name} {' '.join(terms)} + {self.rng.randint(-2, 2)})"

    def read(self, loops: list[str]) -> None:
        rng = self.rng
        p, q = self.shifted("x", loops), self.shifted("y", loops)
        k = rng.choice(loops or ["0"])
        at = rng.choice([f"a[{q} * w + {p}]", f"a[{p} * h + {q}]"])
        choices = [
            f"if ({p} >= 0 && {p} < w && {q} >= 0 && {q} < h) @ {at} * a[{k}];",
            f"if ((UI){p} < (UI)w && (UI){q} < (UI)h) @ {at};",
            f"@ a[MIN(MAX({q}, 0), h - 1) * w + MIN(MAX({p}, 0), w - 1)];",
            f"@ a[({p} + 200 * w) % w];",
            f"@ a[{rng.choice('xy')} * {rng.choice(['n', '4', '8', '3'])} + {k}] * a[{k} * w + x];",
            f"@ b[(y * w + x) * {self.row} + {rng.choice([k + f' % {self.row}', str(self.row - 1)])}];",
            f"@ {rng.choice(['', '(unsigned long)'])}(a[x + {k}] * {rng.choice([1, 1 - 2**43])}L) {rng.choice('/%')} (x - 70L | 1);",
            f"if (a[x + {k}] & 1) @ a[a[y] % 64]; else s ^= 5;",
        ]
        if self.may_throw:
            choices += [
                f"if ((UI){p} >= (UI)(w + {rng.choice([0, 80, 200])}) && x == w - 2 && y == h / 2) __builtin_trap();\n@ a[{k}];"
            ]
            choices += [
                f"if ((UI)({k} + x) >= (UI)(w + {rng.choice([3, 200, 200])})) __builtin_trap();\n@ a[{k} + x];"
            ] * 2
        if loops and self.n <= self.row:
            choices += [f"@ b[(y * w + x) * {self.row} + {k} * (n > 0 && {k} < n)];"]
        if len(loops) == 1 and loops[0] in self.within_row:
            choices += [f"@ b[(y * w + x) * {self.row} + {k}];"] * 3
        target = rng.choice(["s = s * 3 +", "s = s * 3 +", f"own[{rng.randrange(self.row)}] +="])
        self.lines += [rng.choice(choices).replace("@", target)]

    def statement(self, loops: list[str], depth: int) -> None:
        rng = self.rng
        if depth < 2 and rng.random() < (0.8 if depth == 0 else 0.35):
            self.variables += 1
            k = f"k{self.variables}"
            end = rng.choice(["n", "n", "3", "x % 3", "row"] if depth == 0 else ["3", "MIN(n, 5)", loops[0] + " % 4"])
            self.within_row = self.within_row | {k} if end == "row" else self.within_row
            opening, closing = rng.choice([
                (f"for (I {k} = 0; {k} < {end}; {k}++) {{", "}"),
                (f"for (I {k} = 0; {k} < {end}; {k}++) {{", "}"),
                (f"for (I {k} = 1; {k} <= {end} - 1; {k} += 2) {{", "}"),
                (f"for (I {k} = {end} - 1; {k} >= 0; {k}--) {{", "}"),
                (f"if ({end} > 0) for (I {k} = 0;; {k}++) {{", f"if ({k} == {end} - 1) break; }}"),
                (f"for (I {k} = 0, left = {end}; left > 0; left--, {k}++) {{", "}"),
            ])  # fmt: skip
            self.lines += [opening]
            for _ in range(rng.randint(1, 2)):
                self.statement([*loops, k], depth + 1)
            self.lines += [closing]
        elif self.is_histogram and rng.random() < 0.5:
            self.lines += [
                f"if (s % 13 < {BINS}) __atomic_fetch_{self.update}(&bins[s % 13], (int)s, __ATOMIC_RELAXED);"
            ]
        else:
            self.read(loops)

    @property
    def update(self) -> str:
        return ["add", "sub", "xor", "max", "min", "and"][self.w % 6]

    def source(self) -> str:
        index = self.rng.choice(["int", "int", "long"])
        head = f"typedef {index} I; typedef unsigned {index} UI;\n"
        head += 'extern "C" __attribute__((global)) void nest(U *a, U *b, U *out, int *bins, int w_, int h_, int n_, int row_) {\n'
        return PRELUDE + head + "I w = w_, h = h_, n = n_, row = row_;\n" + "\n".join(self.lines) + "\n}\n"

    def facts(self) -> str:
        """The pass that `--specialize` would add."""
        numbers = ",".join(number.to_bytes(4, "little").hex() for number in [self.w, self.h, self.n, self.row])
        grid, block = (f"{x},{y},1" for x, y in [self.grid, self.block])
        options = f"grid={grid} block={block} bytes=??,??,??,??,{numbers} buffers=0:0,1:0,2:0,3:0 align=256"
        return f"specialize{{kernel=nest {options} distinct={str(not self.overlaps).lower()}}},"

    def launch(self) -> str:
        def buffer(name: str, size: int) -> str:
            return f'{name} = {{ type = "u32", shape = [{size}], values = {[self.rng.getrandbits(20) for _ in range(size)]} }}\n'

        own = self.w * self.h * self.row
        text = "[buffers]\n" + buffer("a", 72 * max(self.w, self.h) + self.w * self.h + 300)
        text += buffer("b", own) + buffer("out", own) + buffer("bins", BINS)
        args = [f'{{ buffer = "{name}" }}' for name in ["a", "out" if self.overlaps else "b", "out", "bins"]]
        args += [f"{{ i32 = {number} }}" for number in [self.w, self.h, self.n, self.row]]
        return (
            text
            + f'[[launch]]\nkernel = "nest"\ngrid = {self.grid}\nblock = {self.block}\nargs = [{", ".join(args)}]\n'
        )


def run(*command: object, allowed: tuple[int, ...] = (0,)) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(map(str, command))}: exit status {done.returncode}\n{done.stderr}")
    return done


def outcome(code: Path, device: str) -> object:
    """The buffers, or the line of the exception."""
    out = code.with_suffix(".out")
    done = run(
        "kopt-run",
        code,
        f"--launch={code.with_name('launch.toml')}",
        f"--device={device}",
        f"--out-dir={out}",
        allowed=(0, 3),
    )
    if done.returncode:
        return ("trap" in done.stderr, re.findall(r"nest\.cu:(\d+)", done.stderr)[:1])
    return {path.name: path.read_bytes() for path in sorted(out.glob("*.npy"))}


def check(seed: int, folder: Path, fired: collections.Counter[str]) -> None:
    kernel = Kernel(seed)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "nest.cu").write_text(kernel.source())
    (folder / "launch.toml").write_text(kernel.launch())
    written = folder / "nest.ll"
    run(*CLANG.split(), folder / "nest.cu", "-o", written)
    wanted = outcome(written, "interp")
    if isinstance(wanted, tuple) and not wanted[0]:
        sys.exit(f"{folder}: the kernel itself is wrong")
    for name, flags in [("plain", []), ("specialized", [f"--specialize={folder / 'launch.toml'}"])]:
        code = folder / f"{name}.mlir"
        dumped = run("kopt", written, "--target=cuda", *flags, "--dump-pass-pipeline", "--emit=mlir")
        pipeline = re.findall(r"^builtin\.module\(.*", dumped.stderr + dumped.stdout, re.MULTILINE)[0]
        pipeline = pipeline.replace("infer-convergent", (kernel.facts() if flags else "") + "infer-convergent", 1)
        # No target runs this pass by itself.
        pipeline = pipeline.replace("split-addresses", "divide-by-invariants,split-addresses")
        for step, options in EAGER.items():
            pipeline = re.sub(step + r"(\{.*?\})?", f"{step}{{{options.format(seed=seed)}}}", pipeline)
        done = run(
            "kopt",
            written,
            f"--pass-pipeline={pipeline}",
            "--mlir-pass-statistics",
            "--mlir-print-debuginfo",
            "-o",
            code,
        )
        fired.update(
            set(
                re.findall(
                    r"\b[1-9]\d* +((?:versioned|tiled|jammed|privatized|prefetched|wide|shared|staged|split|replaced) \w+|promoted places)",
                    done.stderr,
                )
            )
        )
        codes = [code]
        if "launch.preferred_geometry" in (text := code.read_text()):
            codes.append(folder / "as-written.mlir")
            codes[1].write_text(text.replace("launch.preferred_geometry", "launch.unused"))
        for each in codes:
            if outcome(each, "interp") != wanted:
                sys.exit(f"{each} gives another result than {written}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the files of each kernel")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10, help="how many kernels")
    options = parser.parse_args()
    fired: collections.Counter[str] = collections.Counter()
    for seed in range(options.seed, options.seed + options.count):
        check(seed, options.folder / str(seed), fired)
    print(f"{options.count} kernels agree")
    for what, count in sorted(fired.items()):
        print(f"{what}: {count}")


if __name__ == "__main__":
    main()
