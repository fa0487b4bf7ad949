"""Runs the modules that emit.jl has written, and compares their results: check.py FOLDER DEVICE..."""

import math
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# What the kernels that cannot run must be told. Julia's own code for the first two has types that it cannot infer.
FAILURES = {
    "zipped": r"makes a tuple of values whose types are known only at run time(?s:.*)kernels.jl",
    "shapes": r"dynamic dispatch(?s:.*)kernels.jl",
    "singleton_thrown": r"exception: overheated(?s:.*)kernels.jl",
    "returned_and_thrown": r"exception: argument: ArgumentError: too hot(?s:.*)kernels.jl",
    "with_text": r"ErrorException: no more than nine(?s:.*)kernels.jl",
    **dict.fromkeys(
        ["constant_changed", "changed_in_list", "changed_by_choice", "changed_in_call", "point_changed"],
        r"(changes a constant object|constant memory|read-only)(?s:.*)kernels.jl",
    ),
}


def complaint(expected: Path, device: str) -> str | None:
    """What is wrong with the run of one kernel, if anything."""
    launch = expected.with_name("launch.toml")
    command = ["kopt-run", str(expected.with_suffix(".ll")), "--kernel=run", f"--launch={launch}", f"--device={device}"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if expected.stem in FAILURES:
        is_right = run.returncode in (1, 3) and re.search(FAILURES[expected.stem], run.stderr) is not None
    else:
        found = re.search(r"out: .* = \[(.*)\]", run.stdout)
        pairs = zip(found[1].split(","), expected.read_text().split(), strict=True) if found else None
        is_right = pairs is not None and all(math.isclose(float(x), float(y), rel_tol=1e-6) for x, y in pairs)
    return None if is_right else f"{expected.stem} on {device}: {run.stdout}{run.stderr}"


def main() -> None:
    kernels = sorted(Path(sys.argv[1]).glob("*.expected"))
    with ThreadPoolExecutor() as pool:
        outcomes = [pool.submit(complaint, kernel, device) for kernel in kernels for device in sys.argv[2:]]
    complaints = [text for outcome in outcomes if (text := outcome.result())]
    sys.exit("\n".join(complaints) if complaints else 0 if kernels else "there are no kernels")


main()
