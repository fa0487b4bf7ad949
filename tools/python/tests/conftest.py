"""The devices under test: `--device`, by default those that need no driver."""

import subprocess
import sys
from pathlib import Path

import kopt
import pytest

HERE = Path(__file__).parent


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--device", action="append", help="repeatable; PoCL and lavapipe cannot share a run")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "device" in metafunc.fixturenames:
        metafunc.parametrize("device", metafunc.config.getoption("device") or ["interp", "host"], indirect=True)


@pytest.fixture
def device(request: pytest.FixtureRequest) -> kopt.Device:
    return kopt.Device(request.param)


@pytest.fixture(scope="session")
def program() -> kopt.Program:
    return kopt.Program(HERE / "kernels.mlir")


def python(*words: object, status: int = 0) -> subprocess.CompletedProcess[str]:
    """Runs this Python, which has to exit with `status`."""
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, check=False, timeout=280)
    assert done.returncode == status, done.stdout + done.stderr
    return done
