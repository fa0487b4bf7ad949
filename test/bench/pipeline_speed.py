#!/usr/bin/env python3
"""Times whole compilations, as ratios of one run. The two sides take turns, and each time is the least of --runs.

threads   wall time on two threads over that on one, for the workloads of many functions
growth    time and memory for ten times the input, through the pipelines to PTX (without LLVM) and Vulkan
llvm      processor time of `kopt --target=cuda` against `opt -O3 | llc`, on the LLVM files under --inputs that both
          accept; it lists those that take the peer over 0.1 s, and kopt longer
"""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, geometric_mean

from compile_speed import LAUNCHER, Sample
from workloads import WORKLOADS, Writer

MANY_FUNCTIONS = ("round-trip", "canon-many", "inline", "sccp-licm", "scf-to-cf")
GROWTH_OPS = 5_000
AHEAD_OF_LLVM = 1.5
NOTICEABLE_SECONDS = 0.1


def run(command: list[str], cpu: bool = False) -> Sample | None:
    """The wall or processor time and the memory of `command`, unless it fails."""
    # Replacing a file makes some file systems write the new one out at once.
    if "-o" in command:
        Path(command[command.index("-o") + 1]).unlink(missing_ok=True)
    launcher = [sys.executable, "-ISc", LAUNCHER, "600", *command]
    done = subprocess.run(launcher, capture_output=True, errors="replace", check=True)
    status, wall, processor, kibibytes = map(float, done.stdout.split())
    return None if status else Sample(processor if cpu else wall, kibibytes / 1024)


def require(command: list[str], repeats: int = 1, cpu: bool = False) -> Sample:
    """The mean of some runs in a row."""
    samples = [run(command, cpu) or sys.exit(f"this failed: {shlex.join(command)}") for _ in range(repeats)]
    return Sample(fmean(s.seconds for s in samples), fmean(s.mebibytes for s in samples))


def compare(first: list[str], second: list[str], runs: int, repeats: int = 1, cpu: bool = False) -> list[Sample]:
    """The least figures of each command. A run of the first is the mean of `repeats`."""
    rounds = [(require(first, repeats, cpu), require(second, cpu=cpu)) for _ in range(runs)]
    return [Sample(min(s.seconds for s in side), min(s.mebibytes for s in side)) for side in zip(*rounds, strict=True)]


def threads(options: argparse.Namespace, folder: Path) -> bool:
    source, one, two = (folder / name for name in ("input.mlir", "one", "two"))
    passed = True
    for workload in (workload for workload in WORKLOADS if workload.name in MANY_FUNCTIONS):
        source.write_text(workload.generate(1, 1.0)[0])
        command = [options.kopt, str(source), f"--pass-pipeline=builtin.module({workload.passes})"]
        commands = [*command, "-o", str(one), "--mlir-disable-threading"], [*command, "-o", str(two)]
        alone, together = (sample.seconds for sample in compare(*commands, options.runs))
        same = one.read_bytes() == two.read_bytes()
        print(f"{workload.name:<12}{alone * 1e3:8.1f} ms{together * 1e3:8.1f} ms{together / alone:6.2f}  same: {same}")
        passed &= same and together <= 0.7 * alone
    return passed


def kernels(count: int, ops: int) -> str:
    writer = Writer("growth")
    with writer.region("gpu.module @device"):
        for number in range(1, count + 1):
            with writer.kernel(f"kernel_{number}", gpu=True):
                writer.keep(writer.global_id(), "index")
                while writer.ops < number * ops:
                    writer.loop(lambda: writer.statements(3, 2))
    return writer.text()


def growth(options: argparse.Namespace, folder: Path) -> bool:
    sources, passed = [folder / "small.mlir", folder / "large.mlir"], True
    shapes = {
        "kernels": [kernels(count, GROWTH_OPS // 10) for count in (10, 100)],
        "length": [kernels(1, ops) for ops in (GROWTH_OPS, 10 * GROWTH_OPS)],
    }
    for flags in (["--target=cuda", "--emit=mlir"], ["--target=vulkan"]):
        for shape, texts in shapes.items():
            for source, text in zip(sources, texts, strict=True):
                source.write_text(text)
            rest = [*flags, "--mlir-disable-threading", "-o", str(folder / "out")]
            # A short run can slip between the bursts of other work on the machine, so ten stand against the long one.
            small, large = compare(
                [options.kopt, str(sources[0]), *rest], [options.kopt, str(sources[1]), *rest], options.runs, repeats=10
            )
            # The generator overshoots a little, so the growth is scaled to exactly ten times the input.
            scale = 10 * len(texts[0].splitlines()) / len(texts[1].splitlines())
            time, memory = scale * large.seconds / small.seconds, scale * large.mebibytes / small.mebibytes
            print(f"{flags[0]:<16}{shape:<8}{small.seconds * 1e3:8.1f} ms {time:5.1f}x time {memory:5.1f}x memory")
            passed &= time <= 13 and memory <= 11
    return passed


def llvm(options: argparse.Namespace, folder: Path) -> bool:
    output = str(folder / "out.ptx")
    pipe = 'set -o pipefail; opt -O3 -mcpu=sm_90 "$0" | llc -O3 -mcpu=sm_90 -o "$1"'
    ratios, passed = [], True
    for path in sorted(options.inputs.rglob("*")):
        if path.suffix not in (".ll", ".bc") or b"nvptx64-" not in path.read_bytes():
            continue
        commands = (
            [options.kopt, str(path), "--target=cuda:sm_90", "-o", output],
            ["/bin/bash", "-c", pipe, str(path), output],
        )
        if all(map(run, commands)):
            ours, theirs = (sample.seconds for sample in compare(*commands, options.runs, cpu=True))
            ratios.append(theirs / ours)
            if NOTICEABLE_SECONDS < theirs < ours:
                print(f"{path}: {ours:.3f} s against {theirs:.3f} s", flush=True)
                passed = False
    mean = geometric_mean(ratios)
    print(f"{len(ratios)} files: kopt is {mean:.2f} times as fast, from {min(ratios):.2f} to {max(ratios):.2f}")
    return passed and mean >= AHEAD_OF_LLVM


def main() -> int:
    parts = {"threads": threads, "growth": growth, "llvm": llvm}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--kopt", default="target/release/kopt")
    parser.add_argument("--inputs", type=Path, default=Path("test"), metavar="DIR")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kopt-bench-") as folder:
        return 0 if parts[options.part](options, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
