"""Numba's CUDA programs on kopt. A process has one device for Numba, so each runs numba_kernels.py in a new one."""

import os
from pathlib import Path

import kopt
import pytest
from conftest import HERE, python

FAULTS = """\
import sys
import numpy as np
from numba import cuda

@cuda.jit
def fetch(a, i):
    return a[i]

@cuda.jit
def shift(a, by):
    a[cuda.grid(1)] = fetch(a, cuda.grid(1) + by)

shift[1, int(sys.argv[1])](cuda.to_device(np.zeros(4)), int(sys.argv[2]))
"""


def test_kernels(device: kopt.Device) -> None:
    python("-m", "kopt.numba", f"--device={device}", "-m", "pytest", "-q", "--noconftest", HERE / "numba_kernels.py")


@pytest.mark.parametrize(("args", "fault"), [((2, 1), "data race"), ((1, 4), "out-of-bounds read")])
def test_the_interpreter_names_the_python_lines(tmp_path: Path, args: tuple[int, int], fault: str) -> None:
    (tmp_path / "faults.py").write_text(FAULTS)
    said = python("-m", "kopt.numba", "--device=interp", tmp_path / "faults.py", *args, status=3).stderr
    for wanted in (fault, "in fetch at faults.py:7", "in shift at faults.py:11", 'faults.py", line 13'):
        assert wanted in said


def test_one_call_enables_a_program_and_its_children(tmp_path: Path) -> None:
    (tmp_path / "child.py").write_text(FAULTS + "print(cuda.get_current_device().name)")
    script = """if True:
        import kopt.numba, subprocess, sys
        assert kopt.numba.enable("host") is kopt.numba.enable()
        subprocess.run([sys.executable, sys.argv[1], "1", "0"], check=True)"""
    assert python("-c", script, tmp_path / "child.py").stdout.endswith("(kopt host:0)\n")


def test_an_untested_version_is_refused(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "numba_cuda-9.1.dist-info").mkdir()
    (tmp_path / "numba_cuda-9.1.dist-info" / "METADATA").write_text("Name: numba-cuda\nVersion: 9.1\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    said = python("-m", "kopt.numba", __file__, status=1).stderr
    assert "has not been tested with version 9.1" in said
    assert "Traceback" not in said


def test_the_command_line() -> None:
    assert "no file absent.py" in python("-m", "kopt.numba", "absent.py", status=2).stderr
    assert "no device 'metal'" in python("-m", "kopt.numba", "--device=metal", __file__, status=4).stderr
