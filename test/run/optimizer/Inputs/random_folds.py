"""Writes a seeded kernel of short, well-defined expressions on edge values, and its launch file.

Some operands are constants and some are loaded, so both folds and patterns get work.

Usage: random_folds.py FOLDER SEED COUNT
"""

import random
import sys
from pathlib import Path

GLOBAL = "!mem.ptr<global>"
WIDTHS = (1, 2, 7, 8, 16, 32, 32, 64, 64, 65, 128, 200)
FLOATS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
REALS = (0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 100.25, 127.0, 128.0, -129.0, 255.0, 0.1, 60000.0)
TOTAL = ("addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")
DIVISIONS = ("divui", "divsi", "remui", "remsi", "ceildivui", "ceildivsi", "floordivsi")
INT_TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_TESTS = ("oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno")


class Kernel:
    """The lines of the kernel."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.lines: list[str] = []
        self.recent: dict[str, list[str]] = {}

    def value(self, text: str, ty: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.recent.setdefault(ty, []).append(name)
        return name

    def number(self, number: int, width: int) -> str:
        text = f"{number % 2**width} : i{width}" if width > 1 else str(bool(number % 2)).lower()
        return self.value(f"arith.constant {text}", f"i{width}")

    def place(self, buffer: str, offset: int) -> str:
        return self.value(f"mem.offset {buffer}, {self.number(offset, 64)} : {GLOBAL}", GLOBAL)

    def integer(self, width: int, depth: int) -> str:
        rng, ty = self.rng, f"i{width}"
        roll = rng.random()
        if depth == 0 or roll < 0.1:
            if rng.random() < 0.3 and self.recent.get(ty):
                return rng.choice(self.recent[ty][-4:])
            if rng.random() < 0.4:
                wide = self.value(f"mem.load {self.place('%in', rng.randrange(32))} align 1 : {GLOBAL} -> i256", "i256")
                return self.value(f"arith.trunci {wide} : i256 to {ty}", ty)
            half = 2 ** (width - 1)
            return self.number(rng.choice((0, 1, -1, 2, 3, half, half - 1, rng.getrandbits(width))), width)
        if roll < 0.3:
            other = rng.choice([other for other in WIDTHS if other != width])
            cast = "trunci" if other > width else rng.choice(("extui", "extsi"))
            return self.value(f"arith.{cast} {self.integer(other, depth - 1)} : i{other} to {ty}", ty)
        if roll < 0.8 and width == 1:
            return self.test(depth)
        lhs = self.integer(width, depth - 1)
        if roll < 0.4:
            return self.value(f"arith.select {self.integer(1, depth - 1)}, {lhs}, {self.integer(width, 0)} : {ty}", ty)
        if roll < 0.52:
            amount = self.number(rng.choice((0, width // 2, width - 1, rng.randrange(width))), width)
            return self.value(f"arith.{rng.choice(('shli', 'shrui', 'shrsi'))} {lhs}, {amount} : {ty}", ty)
        if roll < 0.6 and width > 4:
            return self.value(
                f"arith.{rng.choice(DIVISIONS)} {lhs}, {self.number(rng.choice((1, 3, 8, -5)), width)} : {ty}", ty
            )
        if roll < 0.63:
            return self.value(f"math.{rng.choice(('absi', 'ctlz', 'cttz', 'ctpop'))} {lhs} : {ty}", ty)
        operands = [lhs, self.integer(width, rng.randrange(depth))]
        rng.shuffle(operands)
        return self.value(f"arith.{rng.choice(TOTAL)} {', '.join(operands)} : {ty}", ty)

    def test(self, depth: int) -> str:
        if self.rng.random() < 0.4:
            ty = self.rng.choice(list(FLOATS))
            operands = f"{self.real(ty, depth - 1)}, {self.real(ty, 0)}"
            return self.value(f"arith.cmpf {self.rng.choice(FLOAT_TESTS)}, {operands} : {ty}", "i1")
        width = self.rng.choice(WIDTHS)
        operands = f"{self.integer(width, depth - 1)}, {self.integer(width, 0)}"
        return self.value(f"arith.cmpi {self.rng.choice(INT_TESTS)}, {operands} : i{width}", "i1")

    def real(self, ty: str, depth: int) -> str:
        rng = self.rng
        roll = rng.random()
        if depth == 0:
            return self.value(f"arith.constant {rng.choice(REALS)} : {ty}", ty)
        if roll < 0.45:
            width = rng.choice(WIDTHS)
            return self.value(
                f"arith.{rng.choice(('sitofp', 'uitofp'))} {self.integer(width, depth - 1)} : i{width} to {ty}", ty
            )
        if roll < 0.6:
            other = rng.choice([other for other, width in FLOATS.items() if width != FLOATS[ty]])
            cast = "truncf" if FLOATS[other] > FLOATS[ty] else "extf"
            return self.value(f"arith.{cast} {self.real(other, depth - 1)} : {other} to {ty}", ty)
        if roll < 0.7:
            name = rng.choice(
                ("arith.negf", "math.absf", "math.floor", "math.round", "math.sqrt", "math.exp", "math.sin")
            )
            return self.value(f"{name} {self.real(ty, depth - 1)} : {ty}", ty)
        name = rng.choice(("addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"))
        return self.value(f"arith.{name} {self.real(ty, depth - 1)}, {self.real(ty, rng.randrange(depth))} : {ty}", ty)

    def result(self, index: int) -> None:
        self.recent.clear()
        if self.rng.random() < 0.25:
            ty = self.rng.choice(list(FLOATS))
            real = self.real(ty, 3)
            # The bits of a NaN are not defined.
            is_nan = self.value(f"math.isnan {real} : {ty}", "i1")
            value = self.value(f"arith.select {is_nan}, {self.real(ty, 0)}, {real} : {ty}", ty)
        else:
            width = self.rng.choice(WIDTHS)
            value, ty = self.value(f"arith.extui {self.integer(width, 3)} : i{width} to i256", "i256"), "i256"
        self.lines.append(f"mem.store {value}, {self.place('%out', 32 * index)} align 8 : {ty}, {GLOBAL}")


def main() -> None:
    folder, kernel, count = Path(sys.argv[1]), Kernel(int(sys.argv[2])), int(sys.argv[3])
    for index in range(count):
        kernel.result(index)
    header = f"func.func @folds(%in: {GLOBAL}, %out: {GLOBAL}) attributes {{gpu.kernel}} {{"
    launch = [
        "[buffers]",
        f'in = {{ type = "u8", values = {list(kernel.rng.randbytes(64))} }}',
        f'out = {{ type = "u8", shape = [{count}, 32] }}',
        '[[launch]]\nkernel = "folds"\ngrid = [1]\nblock = [1]\nargs = [{ buffer = "in" }, { buffer = "out" }]',
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernels.mlir").write_text("\n".join([header, *kernel.lines, "return", "}"]) + "\n")
    (folder / "launch.toml").write_text("\n".join(launch) + "\n")


if __name__ == "__main__":
    main()
