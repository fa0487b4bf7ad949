#!/usr/bin/env python3
"""Holds the time that `kopt --target=cuda` takes with `--specialize` against the time without, for each kernel of a set.

It is the least processor time of some alternating runs, each from the LLVM IR of the kernel's file to PTX. Exit status: 0
done, 1 the geometric mean of the ratios is over the limit, or a tool failed.
"""

import argparse
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from naive_speed import HERE, run, unoptimized_ir

LIMIT = 3.0


def processor_ms(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set", type=Path, default=HERE / "naive", metavar="DIR", help="the kernels")
    parser.add_argument("--tools", type=Path, default=Path("target/release"), metavar="DIR", help="kopt's")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="runs of each build")
    options = parser.parse_args()
    ratios = []
    print("| kernel | plain, ms | specialized, ms | ratio |\n|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        for launch in sorted(options.set.glob("*/launch.toml")):
            plain = [options.tools / "kopt", unoptimized_ir(launch.parent, Path(scratch)), "--target=cuda:sm_90"]
            builds = [plain, [*plain, f"--specialize={launch}"]]
            runs = [[processor_ms(*build) for build in builds] for _ in range(options.repeats)]
            plain_ms, specialized_ms = map(min, zip(*runs))
            ratios.append(specialized_ms / plain_ms)
            print(f"| {launch.parent.name} | {plain_ms:.0f} | {specialized_ms:.0f} | {ratios[-1]:.2f} |", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"| geometric mean | | | {mean:.2f} |")
    return int(mean > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
