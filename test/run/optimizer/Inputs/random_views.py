"""Writes a seeded kernel of short chains that move lanes, reshape buffers or bound indices, and its launch file.

Usage: random_views.py FOLDER SEED COUNT
"""

import itertools
import math
import random
import sys
from pathlib import Path

Shape = tuple[int, ...]

ELEMENTS = 24
INDEX_OPS = ("add", "sub", "mul", "maxs", "maxu", "mins", "minu", "and", "or", "xor")
INDEX_TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")


def shaped(kind: str, shape: Shape) -> str:
    return f"{kind}<{''.join(f'{size}x' for size in shape)}i32>"


def vector(shape: Shape) -> str:
    """The type of a vector, or without dimensions that of a scalar."""
    return shaped("vector", shape) if shape else "i32"


class Kernel:
    """The lines of the kernel."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.lines: list[str] = []
        self.outputs = 0

    def value(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, number: int) -> str:
        return self.value(f"index.constant {number}")

    def hidden(self, number: int) -> str:
        """An index that no fold can know."""
        return self.value(f"index.add %zero, {self.index(number)}")

    def output(self, value: str) -> None:
        self.lines.append(f"memref.store {value}, %out[{self.index(self.outputs)}] : memref<?xi32>")
        self.outputs += 1

    def factors(self, product: int) -> Shape:
        """One to three sizes with this product."""
        sizes = []
        for _ in range(self.rng.randrange(3)):
            sizes.append(self.rng.choice([size for size in range(1, product + 1) if product % size == 0]))
            product //= sizes[-1]
        return (*sizes, product)

    def position(self, shape: Shape) -> str:
        places = [self.rng.randrange(size) for size in shape]
        return ", ".join(self.rng.choice((str, str, str, str, self.index, self.hidden))(at) for at in places)

    def lanes(self, shape: Shape, depth: int) -> str:
        rng, ty = self.rng, vector(shape)
        kinds = ("extract", "insert", "insert", "broadcast", "cast", "transpose", "shuffle", "elements")
        kind = rng.choice(kinds) if shape else "extract"
        if depth == 0 and shape:
            flat = vector((math.prod(shape),))
            loaded = self.value(f"vector.load %in[{self.index(rng.randrange(64))}] : memref<?xi32>, {flat}")
            return self.value(f"vector.shape_cast {loaded} : {flat} to {ty}")
        if depth == 0:
            return self.value(f"memref.load %in[{self.index(rng.randrange(64))}] : memref<?xi32>")
        if kind == "extract" and len(shape) < 3:
            outer = self.factors(rng.randint(1, 4))[: 3 - len(shape)]
            whole = self.lanes(outer + shape, depth - 1)
            return self.value(f"vector.extract {whole}[{self.position(outer)}] : {ty} from {vector(outer + shape)}")
        if kind == "insert":
            whole, split = self.lanes(shape, depth - 1), rng.randint(1, len(shape))
            for _ in range(rng.randint(1, 4)):
                part, at = self.lanes(shape[split:], 0), self.position(shape[:split])
                whole = self.value(f"vector.insert {part}, {whole}[{at}] : {vector(shape[split:])} into {ty}")
            return whole
        if kind == "broadcast":
            source = tuple(rng.choice((1, size, size)) for size in shape[rng.randint(0, len(shape)) :])
            return self.value(f"vector.broadcast {self.lanes(source, depth - 1)} : {vector(source)} to {ty}")
        if kind == "transpose":
            order = rng.sample(range(len(shape)), len(shape))
            source = tuple(shape[order.index(dim)] for dim in range(len(shape)))
            return self.value(f"vector.transpose {self.lanes(source, depth - 1)}, {order} : {vector(source)} to {ty}")
        if kind == "shuffle":
            first, second = (2, *shape[1:]), (1, *shape[1:])
            both = f"{self.lanes(first, depth - 1)}, {self.lanes(second, depth - 1)}"
            mask = rng.choices(range(3), k=shape[0])
            return self.value(f"vector.shuffle {both} {mask} : {vector(first)}, {vector(second)}")
        if kind == "elements":
            return self.value(
                f"vector.from_elements {', '.join(self.lanes((), 0) for _ in range(math.prod(shape)))} : {ty}"
            )
        source = self.factors(math.prod(shape))
        return self.value(f"vector.shape_cast {self.lanes(source, depth - 1)} : {vector(source)} to {ty}")

    def element(self) -> str:
        """One element of a buffer that has been split and merged a few times."""
        view = "%flat"
        shape: Shape = (ELEMENTS,)
        for _ in range(self.rng.randint(2, 4)):
            before = shaped("memref", shape)
            if self.rng.random() < 0.5 and len(shape) < 5:
                parts = [self.factors(size) for size in shape]
                ends, shape = list(itertools.accumulate(map(len, parts))), sum(parts, ())
                op, sizes = "expand_shape", f" output_shape {list(shape)}"
            else:
                ends = [*(end for end in range(1, len(shape)) if self.rng.random() < 0.4), len(shape)]
                shape = tuple(math.prod(shape[start:end]) for start, end in itertools.pairwise([0, *ends]))
                op, sizes = "collapse_shape", ""
            groups = [list(range(start, end)) for start, end in itertools.pairwise([0, *ends])]
            view = self.value(f"memref.{op} {view} {groups}{sizes} : {before} into {shaped('memref', shape)}")
        at = ", ".join(self.hidden(self.rng.randrange(size)) for size in shape)
        return self.value(f"memref.load {view}[{at}] : {shaped('memref', shape)}")

    def comparison(self) -> str:
        rng, op = self.rng, self.rng.choice(INDEX_OPS)
        value = self.hidden(rng.randint(-2, 2))
        for _ in range(rng.randint(1, 2)):
            value = self.value(f"index.{op} {value}, {self.index(rng.randint(-2, 2))}")
        holds = self.value(f"index.cmp {rng.choice(INDEX_TESTS)}({value}, {self.index(rng.randint(-2, 2))})")
        return self.value(f"arith.extui {holds} : i1 to i32")


def main() -> None:
    folder, kernel = Path(sys.argv[1]), Kernel(int(sys.argv[2]))
    for _ in range(int(sys.argv[3])):
        for value in (kernel.lanes((), 4), kernel.element(), kernel.comparison(), kernel.comparison()):
            kernel.output(value)
    head = [
        "func.func @test(%in: memref<?xi32>, %out: memref<?xi32>, %zero: index) attributes {gpu.kernel} {",
        f"%flat = memref.reinterpret_cast %in to offset: [0], sizes: [{ELEMENTS}], strides: [1]",
        f"  : memref<?xi32> to memref<{ELEMENTS}xi32>",
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernels.mlir").write_text("\n".join([*head, *kernel.lines, "return", "}\n"]))
    (folder / "launch.toml").write_text(
        f"""[buffers]
in = {{ type = "i32", values = {list(range(1000, 1512))} }}
out = {{ type = "i32", shape = [{kernel.outputs}] }}

[[launch]]
kernel = "test"
grid = [1]
block = [1]
args = [{{ buffer = "in" }}, {{ buffer = "out" }}, {{ index = 0 }}]
"""
    )


if __name__ == "__main__":
    main()
