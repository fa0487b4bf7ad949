"""Writes seeded kernels that use stack slots in every way that `sroa` handles, and their launch file.

Usage: random_slots.py FOLDER FIRST_SEED COUNT
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

PRIVATE, GENERIC, GLOBAL = (f"!mem.ptr<{space}>" for space in ("private", "generic", "global"))
SIZES = {"i8": 1, "i16": 2, "i24": 3, "i32": 4, "f32": 4, "i64": 8, "f64": 8, "i128": 16}
SIZES |= {"vector<2xf32>": 8, "vector<4xi8>": 4}
INPUT_BYTES, OUTPUT_BYTES = 64, 1024


class Kernel:
    """One kernel. It reads `%in`, and copies all that it loads to fresh places in `%out`."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.lines: list[str] = []
        self.written = 0
        self.counters: list[str] = []
        self.slots = {f"%slot{i}": self.rng.choice((16, 16, 24, 32)) for i in range(self.rng.randint(1, 3))}
        self.lines.append("%holder = mem.alloca 16 align 8")
        for slot, size in self.slots.items():
            self.lines.append(f"{slot} = mem.alloca {size} align 8")
            self.lines.append(f"mem.copy %in to {slot}, {self.number(size)} align 8 : {GLOBAL} to {PRIVATE}")
        self.statements(2)
        for slot, size in self.slots.items():
            self.lines.append(
                f"mem.copy {slot} to {self.output()}, {self.number(size)} align 8 : {PRIVATE} to {GLOBAL}"
            )

    def value(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def number(self, number: int, ty: str = "i64") -> str:
        return self.value(f"arith.constant {number} : {ty}")

    def offset(self, ptr: str, count: str, ty: str) -> str:
        return self.value(f"mem.offset inbounds {ptr}, {count} : {ty}")

    def output(self) -> str:
        self.written = (self.written + 32) % OUTPUT_BYTES
        return self.offset("%out", self.number(self.written), GLOBAL)

    def data(self, ty: str) -> str:
        ptr = self.offset("%in", self.number(self.rng.randrange(INPUT_BYTES - 16)), GLOBAL)
        return self.value(f"mem.load {ptr} align 1 : {GLOBAL} -> {ty}")

    def condition(self) -> str:
        return self.value(f"arith.cmpi slt, {self.data('i8')}, {self.number(0, 'i8')} : i8")

    def pointer(self, size: int, depth: int = 1) -> str:
        """A generic pointer to `size` bytes."""
        roll = self.rng.random() if depth else 1
        if roll < 0.08:
            first, second = self.pointer(size, 0), self.pointer(size, depth)
            return self.value(f"arith.select {self.condition()}, {first}, {second} : {GENERIC}")
        if roll < 0.16:
            other = self.value(f"mem.cast %in : {GLOBAL} to {GENERIC}") if roll < 0.12 else self.pointer(size, 0)
            first = self.pointer(size, 0)
            arms = f"{{ scf.yield {first} : {GENERIC} }} else {{ scf.yield {other} : {GENERIC} }}"
            return self.value(f"scf.if {self.condition()} -> {GENERIC} {arms}")
        if roll < 0.22:
            kept = self.pointer(size)
            field = self.offset("%holder", self.number(8), PRIVATE)
            self.lines.append(f"mem.store {kept}, %holder align 8 : {GENERIC}, {PRIVATE}")
            self.lines.append(f"mem.copy %holder to {field}, {self.number(8)} align 8 : {PRIVATE} to {PRIVATE}")
            return self.value(f"mem.load {field} align 8 : {PRIVATE} -> {GENERIC}")
        slot, room = self.rng.choice(list(self.slots.items()))
        ptr = self.offset(
            slot, self.number(self.rng.randrange(0, room - size + 1, self.rng.choice((1, 4, 4)))), PRIVATE
        )
        if roll < 0.34 and size <= 8:
            index = self.rng.choice([*self.counters, self.data("i64")])
            bit = self.value(f"arith.andi {index}, {self.number(1)} : i64")
            ptr = self.offset(slot, self.value(f"arith.muli {bit}, {self.number(8)} : i64"), PRIVATE)
        return self.value(f"mem.cast {ptr} : {PRIVATE} to {GENERIC}")

    def statements(self, depth: int) -> None:
        forms: list[Callable[[], None]] = [self.load, self.load, self.store, self.store, self.copy, self.fill]
        if depth:
            forms += [lambda: self.branch(depth - 1), lambda: self.loop(depth - 1)]
        for _ in range(self.rng.randint(1, 4)):
            self.rng.choice(forms)()

    def load(self) -> None:
        ty = self.rng.choice(list(SIZES))
        loaded = self.value(f"mem.load {self.pointer(SIZES[ty])} align 1 : {GENERIC} -> {ty}")
        self.lines.append(f"mem.store {loaded}, {self.output()} align 1 : {ty}, {GLOBAL}")

    def store(self) -> None:
        ty = self.rng.choice(list(SIZES))
        self.lines.append(f"mem.store {self.data(ty)}, {self.pointer(SIZES[ty])} align 1 : {ty}, {GENERIC}")

    def copy(self) -> None:
        size = self.rng.randint(1, 16)
        sides = f"{self.pointer(size)} to {self.pointer(size)}, {self.number(size)}"
        self.lines.append(f"mem.copy may_overlap {sides} align 1 : {GENERIC} to {GENERIC}")

    def fill(self) -> None:
        size = self.rng.randint(1, 16)
        self.lines.append(f"mem.fill {self.pointer(size)}, {self.data('i8')}, {self.number(size)} align 1 : {GENERIC}")

    def branch(self, depth: int) -> None:
        self.lines.append(f"scf.if {self.condition()} {{")
        self.statements(depth)
        self.lines.append("} else {")
        self.statements(depth)
        self.lines.append("}")

    def loop(self, depth: int) -> None:
        end = self.rng.choice((self.number(3), self.value(f"arith.andi {self.data('i64')}, {self.number(3)} : i64")))
        start, step, counter = self.number(0), self.number(1), f"%i{len(self.lines)}"
        self.lines.append(f"scf.for {counter} = {start} to {end} step {step} : i64 {{")
        self.counters.append(counter)
        self.statements(depth)
        self.counters.pop()
        self.lines.append("}")


def main() -> None:
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    kernels, buffers, launches = [], ["[buffers]"], []
    for seed in range(first, first + count):
        kernel = Kernel(seed)
        header = f"func.func @k{seed}(%in: {GLOBAL}, %out: {GLOBAL}) attributes {{gpu.kernel}} {{"
        kernels += [header, *kernel.lines, "return", "}"]
        buffers.append(f'in{seed} = {{ type = "u8", values = {list(kernel.rng.randbytes(INPUT_BYTES))} }}')
        buffers.append(f'out{seed} = {{ type = "u8", shape = [{OUTPUT_BYTES}] }}')
        args = f'[{{ buffer = "in{seed}" }}, {{ buffer = "out{seed}" }}]'
        launches += ["[[launch]]", f'kernel = "k{seed}"', "grid = [1]", "block = [1]", f"args = {args}"]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernels.mlir").write_text("\n".join(kernels) + "\n")
    (folder / "launch.toml").write_text("\n".join(buffers + launches) + "\n")


if __name__ == "__main__":
    main()
