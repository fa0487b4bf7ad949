"""Runs functions that have no kernel of their own, and compares what they write with NumPy's result.

Usage: against_numpy.py FOLDER SUITE KOPT_RUN_FLAG...
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

Array = np.ndarray[Any, Any]
ELEMENTS = {"f4": "f32", "f8": "f64", "i1": "i8", "i4": "i32", "c8": "complex<f32>", "c16": "complex<f64>"}
RNG = np.random.default_rng(1)


@dataclass
class Case:
    """In `body`, `%0` is the first buffer and `$0` its type. The last buffer is the output."""

    name: str
    body: str
    buffers: list[Array]
    wanted: Array
    ulps: float = 0
    is_dynamic: bool = False

    def function(self) -> str:
        types = [self.memref(buffer) for buffer in self.buffers]
        body = self.body
        for position, ty in enumerate(types):
            body = body.replace(f"${position}", ty)
        parameters = ", ".join(f"%{position}: {ty}" for position, ty in enumerate(types))
        return f"func.func @{self.name}({parameters}) {{\n{body}\nreturn\n}}\n"

    def memref(self, buffer: Array) -> str:
        sizes = "".join("?x" if self.is_dynamic else f"{size}x" for size in buffer.shape)
        return f"memref<{sizes}{ELEMENTS[buffer.dtype.str[1:]]}>"

    def wrong_elements(self, got: Array) -> Array:
        if not self.ulps:
            return np.argwhere(got != self.wanted)
        precision = np.finfo(got.dtype)
        is_close = abs(got - self.wanted) <= self.ulps * (precision.eps * abs(self.wanted) + precision.tiny)
        return np.argwhere(~is_close & (got != self.wanted))


def numbers(*shape: int, dtype: str = "f4") -> Array:
    """Whole numbers, whose sums are exact in any order."""
    return np.asarray(RNG.integers(-9, 10, shape)).astype(dtype)


def named(op: str, buffers: list[Array], wanted: Array, before: str = "", after: str = "") -> Iterator[Case]:
    *inputs, output = map(str, range(len(buffers)))
    values, types = (", ".join(sigil + position for position in inputs) for sigil in "%$")
    body = f"linalg.{op} {before} ins({values} : {types}) outs(%{output} : ${output}) {after}"
    yield Case(op, body, buffers, wanted)
    yield Case(f"{op}_dynamic", body, buffers, wanted, is_dynamic=True)


def linalg() -> Iterator[Case]:
    sizes = {"b": 2, "i": 9, "j": 13, "k": 5, "x": 2, "y": 3, "z": 2}
    for op, subscripts in {
        "dot": "k,k->",
        "matvec": "ik,k->i",
        "matmul": "ik,kj->ij",
        "batch_matmul": "bik,bkj->bij",
        "batch_reduce_matmul": "bik,bkj->ij",
        "mmt4d": "ikxz,jkyz->ijxy",
    }.items():
        a, b, c = (numbers(*(sizes[loop] for loop in part)) for part in subscripts.replace("->", ",").split(","))
        yield from named(op, [a, b, c], c + np.einsum(subscripts, a, b))

    image, taps, out = numbers(2, 7, 8, 3), numbers(2, 3, 3, 4), numbers(2, 3, 4, 4)
    windows = sliding_window_view(image, (2, 5), (1, 2))[:, ::2, :, :, :, ::2]
    factors = "{strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}"
    yield from named(
        "conv_2d_nhwc_hwcf", [image, taps, out], out + np.einsum("nhwcyx,yxcf->nhwf", windows, taps), factors
    )
    out = numbers(2, 3, 4, 3)
    yield from named("pooling_nhwc_max", [image, numbers(2, 3), out], np.maximum(out, windows.max((4, 5))), factors)

    x = numbers(3, 4, 5)
    yield from named("transpose", [x, numbers(5, 3, 4)], x.transpose(2, 0, 1), after="permutation = [2, 0, 1]")
    yield from named("broadcast", [x, numbers(3, 2, 4, 5)], np.stack([x, x], 1), after="dimensions = [1]")
    yield from named("reduce", [x, np.ones(4, "f4")], 1 + x.sum((0, 2)), "{arith.addf}", "dimensions = [0, 2]")
    yield from named("map", [x, x + 1, x], x * (x + 1), "{arith.mulf}")
    yield from named("copy", [x.astype("i1"), x + 1], x)

    a, b = numbers(9, 5, dtype="i1"), numbers(5, 13, dtype="i1")
    body = """%zero = arith.constant 0 : i32
        linalg.fill ins(%zero : i32) outs(%2 : $2)
        linalg.matmul ins(%0, %1 : $0, $1) outs(%2 : $2)"""
    yield Case("filled_first", body, [a, b, numbers(9, 13, dtype="i4")], a.astype("i4") @ b)

    body = """linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
                              iterator_types = ["parallel", "parallel"]} ins(%0 : $0) outs(%1 : $1) {
        ^bb0(%x: i32, %old: i32):
          %i = linalg.index 0 : index
          %row = arith.index_cast %i : index to i32
          %new = arith.muli %x, %row : i32
          linalg.yield %new : i32
        }"""
    row = numbers(13, dtype="i4")
    yield Case("outer", body, [row, numbers(9, 13, dtype="i4")], np.outer(range(9), row))


def loops() -> Iterator[Case]:
    x = numbers(9, 13)
    constants = "".join(f"%c{number} = arith.constant {number} : index\n" for number in (0, 1, 2, 4, 9, 13))
    add = """%x = memref.load %0[%i, %j] : $0
        %old = memref.load %1[%i, %j] : $1
        %new = arith.addf %x, %old : f32
        memref.store %new, %1[%i, %j] : $1"""
    stepped = np.ones_like(x)
    stepped[1::2, 2::4] += x[1::2, 2::4]
    processors = "#gpu.loop_dim_map<processor = {}, map = (d) -> (d), bound = (d) -> (d)>"
    for name, loop, wanted in (
        ("parallel", "scf.parallel (%i, %j) = (%c1, %c2) to (%c9, %c13) step (%c2, %c4) {@}", stepped),
        ("forall", "scf.forall (%i, %j) = (1, 2) to (9, 13) step (2, 4) {@}", stepped),
        ("affine", "affine.parallel (%i, %j) = (1, 2) to (9, 13) step (2, 4) {@}", stepped),
        ("nested", "scf.forall (%i) in (9) { affine.for %j = 0 to 13 {@} }", x + 1),
        (
            "mapped_forall",
            (
                "scf.forall (%i) in (9) { scf.forall (%j) in (13) {@} {mapping = [#gpu.thread<x>]} }"
                " {mapping = [#gpu.block<y>]}"
            ),
            x + 1,
        ),
        (
            "mapped_parallel",
            (
                "scf.parallel (%i, %j) = (%c0, %c0) to (%c9, %c13) step (%c1, %c1) {@}"
                f" {{mapping = [{processors.format('block_x')}, {processors.format('thread_x')}]}}"
            ),
            x + 1,
        ),
        ("only_threads", "scf.forall (%i, %j) in (9, 13) {@} {mapping = [#gpu.thread<y>, #gpu.thread<x>]}", x + 1),
    ):
        yield Case(name, constants + loop.replace("@", f"\n{add}\n"), [x, np.ones_like(x)], wanted)

    body = """affine.parallel (%i) = (-6) to (7) {
          %q = affine.apply affine_map<(i) -> ((i floordiv 4) * 100 + (i ceildiv 4) * 10 + i mod 4)>(%i)
          %least = affine.min affine_map<(i, q) -> (q, i + 50)>(%i, %q)
          %digits:2 = affine.delinearize_index %least into (7) : index, index
          %joined = affine.linearize_index [%digits#0, %digits#1] by (9) : index
          %value = arith.index_cast %joined : index to i32
          affine.if affine_set<(i) : (i mod 3 - 1 >= 0)>(%i) {
            affine.store %value, %0[%i + 6] : $0
          }
        }"""
    i = np.arange(-6, 7)
    least = np.minimum(i // 4 * 100 - (-i // 4) * 10 + i % 4, i + 50)
    yield Case("rounding", body, [np.zeros(13, "i4")], np.where(i % 3 >= 1, least // 7 * 9 + least % 7, 0))


def vectors() -> Iterator[Case]:
    """`%m` is the matrix of 3x4 in the first buffer, and `%row` its first row. `%result` goes to the second buffer."""
    m = numbers(3, 4, dtype="i4")
    prelude = "".join(f"%c{number} = arith.constant {number} : index\n" for number in range(4))
    prelude += """%pad = arith.constant 77 : i32
        %pads = arith.constant dense<77> : vector<4xi32>
        %m = vector.transfer_read %0[%c0, %c0], %pad : $0, vector<3x4xi32>
        %row = vector.extract %m[0] : vector<4xi32> from vector<3x4xi32>
        %corner = vector.create_mask %c2, %c3 : vector<3x4xi1>
        %some = arith.constant dense<[true, false, true, true]> : vector<4xi1>
        %places = arith.constant dense<[3, 900, 0, 2]> : vector<4xi32>
    """

    def case(name: str, ops: str, wanted: Any) -> Case:
        wanted = np.asarray(wanted, "i4")
        ty = f"vector<{''.join(f'{size}x' for size in wanted.shape)}i32>"
        if "%result" in ops:
            ops += f"\nvector.transfer_write %result, %1[{', '.join(['%c0'] * wanted.ndim)}] : $R, $1"
        types = {"$R": ty, "$M": "vector<3x4xi32>", "$V": "vector<4xi32>", "$S": "vector<4xi1>"}
        for short, full in types.items():
            ops = ops.replace(short, full)
        return Case(name, f"scf.forall (%i) in (1) {{\n{prelude}{ops}\n}}", [m, np.zeros_like(wanted)], wanted, 0, True)

    corner = np.outer(np.arange(3) < 2, np.arange(4) < 3)
    read = "%result = vector.transfer_read %0[%c1, %c2], %pad"
    padded = np.pad(m[1:, 2:], (0, 2), constant_values=77)
    yield case("padded", f"{read} : $0, $R", padded[:3])
    yield case("turned", f"{read} {{permutation_map = affine_map<(i, j) -> (j, i)>}} : $0, $R", padded[:3].T)
    repeats = "{in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>}"
    yield case("repeated", f"{read} {repeats} : $0, $R", padded[:3, [0, 0]])
    masked = "%result = vector.mask %corner { vector.transfer_read %0[%c0, %c0], %pad : $0, $M } : vector<3x4xi1> -> $M"
    yield case("masked_read", masked, np.where(corner, m, 77))
    write = "vector.transfer_write %m, %1[%c1, %c2], %corner : $M, $1"
    yield case("clipped_write", write, np.pad((m * corner)[:, :2], ((1, 0), (2, 0))))

    loaded = "%some, %pads : $0, $S, $V into $V"
    a, b, c, d = m[1]
    yield case("maskedload", f"%result = vector.maskedload %0[%c1, %c0], {loaded}", [a, 77, c, d])
    yield case("expandload", f"%result = vector.expandload %0[%c1, %c0], {loaded}", [a, 77, b, c])
    gather = "%result = vector.gather %0[%c1, %c0] [%places], %some, %pads : $0, $V, $S, $V into $V"
    yield case("gather", gather, [d, 77, a, c])
    a, b, c, d = m[0]
    yield case("maskedstore", "vector.maskedstore %1[%c1], %some, %row : $1, $S, $V", [0, a, 0, c, d])
    yield case("compressstore", "vector.compressstore %1[%c1], %some, %row : $1, $S, $V", [0, a, c, d])
    yield case("scatter", "vector.scatter %1[%c1] [%places], %some, %row : $1, $V, $S, $V", [0, c, 0, d, a])

    maps = ", ".join(f"affine_map<(i, j, k) -> ({loops})>" for loops in ("k, i", "k, j", "i, j"))
    contract = f"""%acc = vector.outerproduct %row, %pads : $V, $V
        %result = vector.contract {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel", "reduction"]}}
            %m, %m, %acc : $M, $M into $R"""
    yield case("contract", contract, m.T @ m + m[0, :, None] * 77)
    reduction = "vector.multi_reduction <add>, %m, %row [0] : $M to $V"
    yield case("multi_reduction", f"%result = {reduction}", m.sum(0) + m[0])
    masked = f"%result = vector.mask %corner {{ {reduction} }} : vector<3x4xi1> -> $V"
    yield case("masked_reduction", masked, (m * corner).sum(0) + m[0])
    scan = "%result, %last = vector.scan <add>, %m, %pads {inclusive = false, reduction_dim = 0} : $M, $V"
    yield case("scan", scan, m.cumsum(0) - m + 77)
    slices = """%part = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]}
            : $M to vector<2x2xi32>
        %result = vector.insert_strided_slice %part, %m {offsets = [0, 2], strides = [1, 1]} : vector<2x2xi32> into $M"""
    yield case("slices", slices, np.vstack([np.hstack([m[:2, :2], m[1:, 1:3]]), m[2:]]))
    mixed = """%even, %odd = vector.deinterleave %m : $M -> vector<3x2xi32>
        %result = vector.interleave %odd, %even : vector<3x2xi32> -> $M"""
    yield case("interleave", mixed, m[:, [1, 0, 3, 2]])


def complex_functions() -> Iterator[Case]:
    """NumPy computes in a wider type. The magnitudes reach those whose squares overflow or underflow."""
    unary: dict[str, Callable[[Array], Array]] = {
        **{name: getattr(np, name) for name in ("abs", "angle", "conj", "log", "sqrt")},
        "neg": np.negative,
        "rsqrt": lambda z: 1 / np.sqrt(z),
        "sign": lambda z: z / abs(z),
    }
    of_small: dict[str, Callable[[Array], Array]] = {
        **{name: getattr(np, name) for name in ("exp", "expm1", "sin", "cos", "tan", "tanh")},
        "log1p": lambda z: 2 * np.arctanh(z / (2 + z)),
    }
    for dtype, largest in (("c8", 37), ("c16", 300)):
        scales = (10.0**-largest, 1e-9, 0.01, 0.7, 1.1, 3, 30, 1e9, 10.0**largest)
        wide = np.array([scale * complex(*RNG.uniform(-2, 2, 2)) for scale in scales for _ in range(6)], dtype)
        small = wide[:42]

        def case(op: str, inputs: list[Array], function: Callable[..., Array], ulps: int = 6) -> Case:
            wanted = function(*(z.astype(np.clongdouble) for z in inputs))
            ty = ELEMENTS[inputs[0].dtype.str[1:]]
            out = np.zeros_like(inputs[0] if wanted.dtype.kind == "c" else inputs[0].real)
            last = len(inputs)
            loads = "".join(f"%z{at} = memref.load %{at}[%i] : ${at}\n" for at in range(last))
            body = f"""scf.forall (%i) in ({len(out)}) {{
                {loads}%result = complex.{op} {", ".join(f"%z{at}" for at in range(last))} : {ty}
                memref.store %result, %{last}[%i] : ${last}
            }}"""
            return Case(f"{op}_{inputs[0].dtype}", body, [*inputs, out], wanted, ulps)

        yield from (case(op, [wide], function) for op, function in unary.items())
        yield from (case(op, [small], function) for op, function in of_small.items())
        yield case("div", [wide, np.roll(wide.reshape(-1, 6), 1, 1).ravel()], np.divide)
        yield case("mul", [small, small[::-1].copy()], np.multiply)
        yield case("pow", [small[18:36], small[12:30]], np.power, 40)


def main(folder: Path, suite: str, *flags: str) -> None:
    cases = list({"linalg": linalg, "loops": loops, "vectors": vectors, "complex": complex_functions}[suite]())
    folder.mkdir(parents=True, exist_ok=True)
    buffers, launches = ["[buffers]"], []
    for case in cases:
        names = [f"{case.name}_{position}" for position in range(len(case.buffers))]
        for name, buffer in zip(names, case.buffers):
            np.save(folder / name, buffer)
            buffers.append(f'{name} = {{ file = "{name}.npy" }}')
        arguments = ", ".join(f'{{ buffer = "{name}" }}' for name in names)
        # Fewer work-items than iterations in some dimensions, and more in others.
        launches.append(f'[[launch]]\nkernel = "{case.name}"\ngrid = [2, 3]\nblock = [3, 2, 2]\nargs = [{arguments}]')
    (folder / "launch.toml").write_text("\n".join(buffers + launches))
    (folder / "functions.mlir").write_text("".join(case.function() for case in cases))
    subprocess.run(
        ["kopt-run", "functions.mlir", "--launch=launch.toml", "--out-dir=out", *flags], cwd=folder, check=True
    )
    failures = []
    for case in cases:
        got = np.load(folder / "out" / f"{case.name}_{len(case.buffers) - 1}.npy")
        for index in map(tuple, case.wrong_elements(got)[:3]):
            failures.append(f"{case.name}{list(map(int, index))} is {got[index]}, not {case.wanted[index]}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
