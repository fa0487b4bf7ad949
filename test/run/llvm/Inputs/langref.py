"""Turns a table of LLVM instructions and their results into a kernel that lists the rows which do not hold.

Usage: langref.py TABLE > kernel.ll

A row is `STEP ; STEP ... => TYPE VALUE`, where `%_` is the result of the step before and `%p` a stack slot. An
operand in backquotes, such as `i32 1`, is tried once as a constant and once as a value that only a run can know;
`~i32 1` stands for it without its type. A float may be `inf`, `nan`, `snan` or its bits. The result `nan` is any NaN.
The kernel writes the line of each row that fails. `main` gives LLVM's own JIT the same test.
"""

import math
import re
import struct
import sys
from pathlib import Path

FLOATS = {"half": ("e", 16, 10), "float": ("f", 32, 23), "double": ("d", 64, 52)}


def scalar_bits(ty: str, text: str) -> tuple[int, int]:
    """The width of a scalar type, and the bits of a value of it."""
    if ty not in FLOATS:
        return int(ty[1:]), int(text, 0) % (1 << int(ty[1:]))
    code, width, fraction = FLOATS[ty]
    if text.startswith("0x"):
        return width, int(text, 0)
    packed = struct.pack(f"<{code}", math.inf if text == "snan" else float(text))
    bits = int.from_bytes(packed, "little")
    return width, bits | (text == "snan") << (fraction - 2)


def parse(text: str) -> tuple[str, int, int]:
    """The type, the width and the bits of `i8 1` or `<2 x i8> 1 2`."""
    match = re.fullmatch(r"(<\d+ x (\w+)>|\w+) (.*)", text)
    assert match, text
    width = bits = 0
    for lane in match[3].split():
        lane_width, lane_bits = scalar_bits(match[2] or match[1], lane)
        bits |= lane_bits << width
        width += lane_width
    return match[1], width, bits


class Kernel:
    """The instructions so far."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(
            f"  {instruction}" if instruction.startswith(("store", "call void")) else f"  {name} = {instruction}"
        )
        return name

    def operand(self, text: str, zero: str) -> str:
        ty, width, bits = parse(text.lstrip("~"))
        hidden = self.add(f"select i1 {zero}, i{width} {bits ^ 1}, i{width} {bits}")
        value = self.add(f"bitcast i{width} {hidden} to {ty}")
        return value if text.startswith("~") else f"{ty} {value}"

    def fails(self, row: str, zero: str) -> str:
        steps, expected = row.split(" => ")
        result = ""
        for step in steps.split(" ; "):
            result = self.add(re.sub(r"`(.*?)`", lambda it: self.operand(it[1], zero), step.replace("%_", result)))
        ty, width, bits = parse(expected)
        if expected == f"{ty} nan":
            return self.add(f"fcmp ord {ty} {result}, {result}")
        return self.add(f"icmp ne i{width} {self.add(f'bitcast {ty} {result} to i{width}')}, {bits}")


def main() -> None:
    kernel = Kernel()
    cursor = "%failed"
    for line, row in enumerate(Path(sys.argv[1]).read_text().splitlines(), 1):
        if row and not row.startswith("#"):
            fails = kernel.add(f"or i1 {kernel.fails(row, 'false')}, {kernel.fails(row, '%never')}")
            kernel.add(f"store i32 {kernel.add(f'select i1 {fails}, i32 {line}, i32 0')}, ptr {cursor}")
            cursor = kernel.add(f"getelementptr i32, ptr {cursor}, i32 {kernel.add(f'zext i1 {fails} to i32')}")
    print(
        "define void @check(ptr %failed, i32 %zero) {\n  %p = alloca [64 x i8], align 16\n  %never = icmp ne i32 %zero, 0"
    )
    print(*kernel.lines, "  ret void\n}", sep="\n")
    print("define i32 @main() {\n  %failed = alloca [1024 x i32]\n  call void @check(ptr %failed, i32 0)")
    print("  %first = load i32, ptr %failed\n  %any = icmp ne i32 %first, 0\n  %status = zext i1 %any to i32")
    print("  ret i32 %status\n}")


if __name__ == "__main__":
    main()
