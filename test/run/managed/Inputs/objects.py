"""Writes random kernels that make, link, merge and mutate objects, and a launch file for them.

Usage: objects.py SEED COUNT DIRECTORY

An object holds a number and a reference, which is never null.
"""

import random
import sys
from pathlib import Path

VARIABLES = 3
HELPERS = """\
!ref = !mem.ptr<generic>
!slot = !mem.ptr<private>

func.func private @make(%x: i64, %next: !ref) -> !ref {
  %c8 = arith.constant 8 : i64
  %c16 = arith.constant 16 : i64
  %object = mem.new %c16
  %field = mem.offset inbounds %object, %c8 : !ref
  mem.store %x, %object align 8 : i64, !ref
  mem.store %next, %field align 8 : !ref, !ref
  return %object : !ref
}

func.func private @follow(%object: !ref) -> !ref {
  %c8 = arith.constant 8 : i64
  %field = mem.offset inbounds %object, %c8 : !ref
  %next = mem.load %field align 8 : !ref -> !ref
  return %next : !ref
}

func.func private @link(%object: !ref, %x: i64) {
  %c8 = arith.constant 8 : i64
  %next = func.call @make(%x, %object) : (i64, !ref) -> !ref
  %field = mem.offset inbounds %object, %c8 : !ref
  mem.store %next, %field align 8 : !ref, !ref
  return
}
"""


class Kernel:
    """The text of one kernel. Its variables and its checksum are stack slots, for mem2reg to merge."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.lines: list[str] = []

    def value(self, op: str) -> str:
        name = f"%t{len(self.lines)}"
        self.lines.append(f"{name} = {op}")
        return name

    def variable(self) -> str:
        return f"%v{self.rng.randrange(VARIABLES)}"

    def object(self) -> str:
        return self.value(f"mem.load {self.variable()} align 8 : !slot -> !ref")

    def field(self, holder: str) -> str:
        return self.value(f"mem.offset inbounds {holder}, %c8 : !ref")

    def checksum(self) -> str:
        return self.value("mem.load %sum align 8 : !slot -> i64")

    def observe(self, number: str) -> None:
        scaled = self.value(f"arith.muli {self.checksum()}, %c31 : i64")
        total = self.value(f"arith.addi {scaled}, {number} : i64")
        self.lines.append(f"mem.store {total}, %sum align 8 : i64, !slot")

    def read(self, holder: str) -> None:
        self.observe(self.value(f"mem.load {holder} align 8 : !ref -> i64"))

    def condition(self) -> str:
        rest = self.value(f"arith.remui {self.checksum()}, %c31 : i64")
        return self.value(f"arith.cmpi ult, {rest}, %c16 : i64")

    def new(self, linked: bool) -> str:
        made = self.value("mem.new %c16")
        self.lines.append(f"mem.store {self.checksum()}, {made} align 8 : i64, !ref")
        target = self.object() if linked else made
        self.lines.append(f"mem.store {target}, {self.field(made)} align 8 : !ref, !ref")
        return made

    def reference(self) -> str:
        match self.rng.randrange(7):
            case 0 | 1:
                return self.new(self.rng.random() < 0.4)
            case 2:
                return self.value(f"mem.load {self.field(self.object())} align 8 : !ref -> !ref")
            case 3:
                return self.value(f"arith.select {self.condition()}, {self.object()}, {self.object()} : !ref")
            case 4:
                return self.value(f"func.call @make({self.checksum()}, {self.object()}) : (i64, !ref) -> !ref")
            case 5:
                return self.value(f"func.call @follow({self.object()}) : (!ref) -> !ref")
            case _:
                return self.object()

    def block(self, header: str, depth: int) -> None:
        self.lines.append(header + " {")
        for _ in range(self.rng.randint(1, 4)):
            self.statement(depth - 1)
        self.lines.append("}")

    def statement(self, depth: int) -> None:
        match self.rng.randrange(13 if depth else 10):
            case 0 | 1 | 2:
                self.lines.append(f"mem.store {self.reference()}, {self.variable()} align 8 : !ref, !slot")
            case 3 | 4:
                self.read(self.reference())
            case 5:
                self.lines.append(f"mem.store {self.checksum()}, {self.object()} align 8 : i64, !ref")
            case 6:
                self.lines.append(f"mem.store {self.reference()}, {self.field(self.object())} align 8 : !ref, !ref")
            case 7:
                same = self.value(f"mem.compare eq, {self.reference()}, {self.object()} : !ref")
                self.observe(self.value(f"arith.extui {same} : i1 to i64"))
            case 8:
                self.lines.append(f"mem.copy {self.reference()} to {self.object()}, %c16 align 8 : !ref to !ref")
            case 9:
                self.lines.append(f"func.call @link({self.object()}, {self.checksum()}) : (!ref, i64) -> ()")
            case 10:
                self.block(f"scf.if {self.condition()}", depth)
            case _:
                self.block(f"scf.for %i{len(self.lines)} = %c0 to %rounds step %c1 : i64", depth)

    def text(self, index: int) -> str:
        self.lines += [f"%c{n} = arith.constant {n} : i64" for n in (0, 1, 8, 16, 31)]
        self.lines += ["%sum = mem.alloca 8 align 8", "mem.store %rounds, %sum align 8 : i64, !slot"]
        for number in range(VARIABLES):
            self.lines.append(f"%v{number} = mem.alloca 8 align 8")
            self.lines.append(f"mem.store {self.new(False)}, %v{number} align 8 : !ref, !slot")
            self.observe("%c1")
        self.block("scf.for %i = %c0 to %rounds step %c1 : i64", 3)
        self.read(self.reference())
        offset = self.value(f"arith.constant {8 * index} : i64")
        place = self.value(f"mem.offset inbounds %out, {offset} : !mem.ptr<global>")
        self.lines.append(f"mem.store {self.checksum()}, {place} align 8 : i64, !mem.ptr<global>")
        header = f"func.func @k{index}(%out: !mem.ptr<global>, %rounds: i64) attributes {{gpu.kernel}} {{"
        return "\n".join([header, *self.lines, "return", "}", ""])


def main() -> None:
    rng, count, directory = random.Random(int(sys.argv[1])), int(sys.argv[2]), Path(sys.argv[3])
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "kernels.mlir").write_text(HELPERS + "".join(Kernel(rng).text(k) for k in range(count)))
    launch = '[[launch]]\nkernel = "k{}"\ngrid = [1]\nblock = [1]\nargs = [{{ buffer = "out" }}, {{ i64 = 4 }}]\n'
    buffers = f'[buffers]\nout = {{ type = "i64", shape = [{count}] }}\n'
    (directory / "launch.toml").write_text(buffers + "".join(launch.format(k) for k in range(count)))


if __name__ == "__main__":
    main()
