#!/usr/bin/env python3
"""Runs numba-cuda's own `cudapy` tests on one of kopt's devices, and counts those that launch a kernel.

Further arguments go to pytest: files of the suite, `-k`, or `-n` with pytest-xdist. Exit status 1 says that a test
has failed which launches a kernel and is not in numba_failures.txt.
"""

import argparse
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).resolve().parent
RESULTS = "KOPT_NUMBA_RESULTS"
ONLY = "KOPT_NUMBA_ONLY"

# This file is also the suite's conftest.py.
_launches = Counter[str]()


@pytest.fixture(scope="class")
def initialize_from_pytest_config(request: pytest.FixtureRequest) -> None:
    request.cls._dump_failed_filechecks = False


def pytest_configure() -> None:
    from numba.cuda.dispatcher import CUDADispatcher

    call = CUDADispatcher.call

    def counted(*args: Any) -> Any:
        _launches["so far"] += 1
        return call(*args)

    CUDADispatcher.call = counted


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if only := os.environ.get(ONLY):
        wanted = set(Path(only).read_text().splitlines())
        items[:] = [item for item in items if item.nodeid.removeprefix("cudapy/") in wanted]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report = yield
    if call.when == "call" or report.failed:
        crash = getattr(report.longrepr, "reprcrash", None)
        result = {
            "test": item.nodeid.removeprefix("cudapy/"),
            "outcome": report.outcome,
            "launches": _launches["so far"] > 0,
            "seconds": round(report.duration, 2),
            "why": crash.message[:2000] if crash else "",
        }
        with open(os.environ[RESULTS], "a") as file:
            print(json.dumps(result), file=file)
    if call.when == "teardown":
        _launches.clear()
    return report


def known_failures(device: str) -> set[str]:
    """Each line of the file is the devices, or `*`, and a test."""
    lines = [line.split(maxsplit=1) for line in (HERE / "numba_failures.txt").read_text().splitlines()]
    return {it[1] for it in lines if len(it) == 2 and (it[0] == "*" or device.partition(":")[0] in it[0].split(","))}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--device", default="host")
    parser.add_argument("--results", type=Path, help="keep each test's outcome here, as lines of JSON")
    parser.add_argument("--only", type=Path, help="a file that lists the tests to run")
    options, rest = parser.parse_known_args()
    spec = importlib.util.find_spec("numba_cuda")
    if spec is None or spec.origin is None:
        sys.exit("numba-cuda is not installed")
    with tempfile.TemporaryDirectory() as folder:
        # pytest cannot import the tests where they are.
        suite = shutil.copytree(Path(spec.origin).parent / "numba/cuda/tests/cudapy", Path(folder, "cudapy"))
        shutil.copy(__file__, Path(folder, "conftest.py"))
        results = (options.results or Path(folder, "results")).resolve()
        results.write_text("")
        variables = {RESULTS: str(results), ONLY: str(options.only.resolve()) if options.only else ""}
        words = [str(suite / word) if word.startswith("test_") and ".py" in word else word for word in rest]
        command = [
            sys.executable,
            "-m",
            "kopt.numba",
            f"--device={options.device}",
            "-m",
            "pytest",
            f"--rootdir={folder}",
        ]
        quiet = ["-q", "--tb=no", "-rN", "--disable-warnings", "--continue-on-collection-errors", "--timeout=600"]
        done = subprocess.run([*command, *quiet, *words], cwd=folder, env=os.environ | variables, check=False)
        records = [json.loads(line) for line in results.read_text().splitlines()]
    launching = {it["test"] for it in records if it["launches"] and it["outcome"] != "skipped"}
    failed = {it["test"]: it["why"] for it in records if it["outcome"] == "failed" and it["test"] in launching}
    known = known_failures(options.device)
    for test, why in failed.items():
        print("known:" if test in known else "FAILED:", test, why.partition("\n")[0][:200])
    print(f"{len(launching) - len(failed)} of {len(launching)} tests that launch a kernel pass on {options.device}")
    return int(done.returncode not in (0, 1) or not launching or bool(failed.keys() - known))


if __name__ == "__main__":
    sys.exit(main())
