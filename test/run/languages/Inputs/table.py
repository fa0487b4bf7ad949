"""Runs a table of functions on edge values and seeded random ones, and holds each result against a model."""

import argparse
import itertools
import math
import random
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from formats import INF, Float, Format, Number

RANDOM_ROWS = 60
MOST_EDGE_ROWS = 260
Row = tuple[Number, ...]


@dataclass
class Case:
    name: str
    params: Sequence[Format]
    results: Sequence[Format]
    # Instructions that make %r0, %r1, ... of %a0, %a1, ...
    body: str
    # The results for some arguments: one, a tuple, or None for any.
    model: Callable[..., Any]
    declaration: str = ""
    ulps: int = 0
    # An error that is allowed whatever the size of the result.
    absolute: float = 0
    more_rows: Sequence[Row] = ()

    def rows(self) -> list[Row]:
        rng = random.Random(self.name)
        edges = [param.edges() for param in self.params]
        if math.prod(map(len, edges)) <= MOST_EDGE_ROWS:
            rows = list(itertools.product(*edges))
        else:
            rows = [tuple(map(rng.choice, edges)) for _ in range(MOST_EDGE_ROWS)]
        return [
            *rows,
            *(tuple(param.random(rng) for param in self.params) for _ in range(RANDOM_ROWS)),
            *self.more_rows,
        ]

    def kernel(self, name: str) -> str:
        lines = [
            f"define ptx_kernel void @{name}(ptr %in, ptr %out) {{",
            "%id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()",
        ]
        for i, param in enumerate(self.params):
            lines += [
                f"%from{i} = getelementptr [{len(self.params)} x i64], ptr %in, i32 %id, i32 {i}",
                f"%a{i} = load {param.llvm}, ptr %from{i}, align 8",
            ]
        lines.append(self.body)
        for i, result in enumerate(self.results):
            lines += [
                f"%to{i} = getelementptr [{len(self.results)} x i64], ptr %out, i32 %id, i32 {i}",
                f"store {result.llvm} %r{i}, ptr %to{i}, align 8",
            ]
        return "\n".join([*lines, "ret void", "}"])

    def accepts(self, form: Format, row: Row, got: Number, wanted: Number | None) -> bool:
        if wanted is None:
            return True
        if not isinstance(form, Float):
            return form.encode(got) == form.encode(wanted)
        wanted = form.round(wanted)
        if math.isnan(wanted) or math.isnan(got):
            return math.isnan(wanted) and math.isnan(got)
        # What the definitions say of zeros and infinities holds exactly.
        is_edge = any(isinstance(x, float) and abs(x) in (0, INF) for x in row) and abs(wanted) in (
            0,
            0.25,
            0.5,
            0.75,
            1,
            INF,
        )
        return form.distance(got, wanted) <= (0 if is_edge else self.ulps) or abs(got - wanted) < self.absolute


def call(
    symbol: str, params: Sequence[Format], results: Sequence[Format], model: Callable[..., Any], **more: Any
) -> Case:
    """The case for a function that returns its first result, and stores the others through its last parameters."""
    stored = range(1, len(results))
    args = [f"{param.llvm} %a{i}" for i, param in enumerate(params)] + [f"ptr %place{i}" for i in stored]
    body = [f"%place{i} = alloca i64" for i in stored]
    # Clang puts `contract` on every call of CUDA and HIP, which must change nothing.
    flags = "contract" if isinstance(results[0], Float) else ""
    body.append(f"%r0 = call {flags} {results[0].llvm} @{symbol}({', '.join(args)})")
    body += [f"%r{i} = load {results[i].llvm}, ptr %place{i}" for i in stored]
    declaration = f"declare {results[0].llvm} @{symbol}({', '.join(arg.split()[0] for arg in args)})"
    return Case(symbol, params, results, "\n".join(body), model, declaration, **more)


def write_words(path: Path, words: list[int]) -> None:
    header = f"{{'descr': '<u8', 'fortran_order': False, 'shape': ({len(words)},), }}".ljust(117) + "\n"
    path.write_bytes(b"\x93NUMPY\x01\x00" + struct.pack(f"<H118s{len(words)}Q", 118, header.encode(), *words))


def read_words(path: Path) -> list[int]:
    data = path.read_bytes()
    return [word for (word,) in struct.iter_unpack("<Q", data[10 + int.from_bytes(data[8:10], "little") :])]


def write(cases: Sequence[Case], folder: Path) -> None:
    declarations = dict.fromkeys(case.declaration for case in cases)
    kernels = [case.kernel(f"k{i}") for i, case in enumerate(cases)]
    (folder / "table.ll").write_text("\n".join(['target triple = "nvptx64-nvidia-cuda"', *declarations, *kernels]))
    buffers, launches = ["[buffers]"], []
    for i, case in enumerate(cases):
        rows = case.rows()
        write_words(
            folder / f"in{i}.npy", [form.encode(x) for row in rows for form, x in zip(case.params, row, strict=True)]
        )
        buffers.append(
            f'in{i} = {{ file = "in{i}.npy" }}\nout{i} = {{ type = "u64", shape = [{len(rows) * len(case.results)}] }}'
        )
        launches.append(f'[[launch]]\nkernel = "k{i}"\ngrid = [{len(rows)}]\nblock = [1]')
        launches.append(f'args = [{{ buffer = "in{i}" }}, {{ buffer = "out{i}" }}]')
    (folder / "table.toml").write_text("\n".join(buffers + launches))


def run(cases: Sequence[Case], folder: Path, device: str, inputs: Sequence[str]) -> list[list[Row]]:
    """The results of each row of each case, which `write` has put into `folder`."""
    out = folder / "out"
    subprocess.run(
        ["kopt-run", *inputs, f"--launch={folder}/table.toml", f"--device={device}", f"--out-dir={out}"], check=True
    )
    results = []
    for i, case in enumerate(cases):
        words, count = read_words(out / f"out{i}.npy"), len(case.results)
        rows = (words[start : start + count] for start in range(0, len(words), count))
        results.append([tuple(form.decode(word) for form, word in zip(case.results, row, strict=True)) for row in rows])
    return results


def mismatches(case: Case, got: list[Row], wanted: Sequence[Any]) -> list[str]:
    found = []
    for row, results, model in zip(case.rows(), got, wanted, strict=True):
        models = model if isinstance(model, tuple) else (model,) * len(results)
        if not all(case.accepts(form, row, x, y) for form, x, y in zip(case.results, results, models, strict=True)):
            found.append(f"{case.name}{row} is {results}, not {models}")
    return found


def main(cases: Sequence[Case], library: str | None = None) -> None:
    """Checks `cases` on the devices of the command line: against their models, or against `library` if it is linked in."""
    parser = argparse.ArgumentParser()
    parser.add_argument("devices", nargs="+")
    parser.add_argument("--only", default="", help="the cases whose name has this")
    parser.add_argument("--bundle", help="compile for the one device to this file; or, if that is there, run it")
    options = parser.parse_args()
    cases = [case for case in cases if options.only in case.name]
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(cases, folder)
        source = f"{folder}/table.ll"
        if options.bundle and not Path(options.bundle).exists():
            subprocess.run(
                ["kopt", source, f"--target={options.devices[0]}", "--emit=bundle", "-o", options.bundle], check=True
            )
            return
        wanted: Sequence[Sequence[Any]]
        if library:
            linked = run(cases, folder, "host", [source, library])
            wanted = [
                [case.model(row, it) for row, it in zip(case.rows(), rows, strict=True)]
                for case, rows in zip(cases, linked, strict=True)
            ]
        else:
            wanted = [[case.model(*row) for row in case.rows()] for case in cases]
        for device in options.devices:
            for case, got, models in zip(
                cases, run(cases, folder, device, [options.bundle or source]), wanted, strict=True
            ):
                found = mismatches(case, got, models)
                failures += len(found)
                print(*(f"{device}: {line}\n" for line in found[:3]), end="", sep="")
    print(f"{len(cases)} functions, {sum(map(len, wanted))} rows, {failures} failures")
    sys.exit(failures > 0 or not cases)
