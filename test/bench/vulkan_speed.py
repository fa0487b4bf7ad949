#!/usr/bin/env python3
"""Times the tuned kernels on `vulkan`, with flushing allowed, beside `cuda` on the same GPU. It needs clang, or `--inputs`.

Exit status: 0 done, 1 a kernel has less than 0.9 of its speed on `cuda`, outputs differ, or a tool failed.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
from kernel_speed import HERE, front_end, require_agreement, run

LEAST = 0.9
DEVICES = {"cuda": [], "vulkan": ["--allow-flushing"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tools", type=Path, default=HERE.parents[1] / "target/release")
    parser.add_argument("--inputs", type=Path, metavar="DIR", help="what `kernel_speed.py gpu --compile-to` has made")
    options = parser.parse_args()
    ratios = []
    print("| kernel | cuda, ms | vulkan, ms | of `cuda` |\n|---|---:|---:|---:|")
    for launch in sorted(HERE.glob("kernels/*/launch.toml")):
        kernel = launch.parent
        times, outputs = {}, {}
        with tempfile.TemporaryDirectory() as scratch:
            source = options.inputs / kernel.name / "input.ll" if options.inputs else front_end(kernel, Path(scratch))
            for device, flags in DEVICES.items():
                folder = Path(scratch, device)
                flags = [*flags, f"--device={device}", f"--launch={launch}", "--time=50", f"--out-dir={folder}"]
                times[device] = float(run(options.tools / "kopt-run", source, *flags).split()[-2])
                outputs[device] = {path.stem: np.load(path) for path in folder.glob("*.npy")}
        require_agreement(kernel, outputs, "cuda")
        ratios.append(times["cuda"] / times["vulkan"])
        print(f"| {kernel.name} | {times['cuda']:.4f} | {times['vulkan']:.4f} | {ratios[-1]:.2f} |", flush=True)
    return int(min(ratios) < LEAST)


if __name__ == "__main__":
    sys.exit(main())
