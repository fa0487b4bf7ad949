"""The installed package as a whole: its tools, its examples and its manual."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import kopt
import pytest
from conftest import HERE, python

ROOT = HERE.parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
SAXPY = ROOT / "examples" / "saxpy.mlir"


def tool(name: str, *words: object, status: int = 0) -> str:
    """What an installed tool says, with no other program on the path."""
    command = [str(word) for word in (SCRIPTS / name, *words)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | {"PATH": str(SCRIPTS)})
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_tools(tmp_path: Path) -> None:
    assert "kopt-llvm/libLLVM" in tool("kopt", "--version")
    assert "[2.5, 4.5, 6.5, 8.5, 10.5]" in tool("kopt-run", SAXPY, f"--launch={SAXPY.with_suffix('.toml')}")
    assert "host 0:" in tool("kopt-run", "--list-devices")
    assert "Usage: kopt-lsp" in tool("kopt-lsp", "--help")
    assert "Usage: kopt-update-checks" in tool("kopt-update-checks", "--help")
    assert "unexpected argument" in tool("kopt", "--nonsense", status=2)
    assert "cannot read" in tool("kopt", "absent.mlir", status=1)
    fails_on_fma = ["/bin/sh", "-c", '! /bin/grep -q math.fma "$0"']
    tool("kopt-reduce", SAXPY, "-o", tmp_path / "small.mlir", "--", *fails_on_fma)
    assert "scf.if" not in (tmp_path / "small.mlir").read_text()


def test_a_filecheck_suite_needs_only_lit(tmp_path: Path) -> None:
    config = "import lit.formats\nconfig.test_format = lit.formats.ShTest()\nconfig.suffixes = ['.mlir']\n"
    (tmp_path / "lit.cfg.py").write_text(config)
    for name, word in [("right", ".entry saxpy"), ("wrong", ".entry daxpy")]:
        (tmp_path / f"{name}.mlir").write_text(f"// RUN: kopt {SAXPY} --target=cuda | FileCheck %s\n// CHECK: {word}\n")
    said = tool("lit", tmp_path, status=1)
    assert re.search(r"PASS: .* right\.mlir", said)
    assert re.search(r"FAIL: .* wrong\.mlir", said)


def test_an_isolated_compiler() -> None:
    assert ".entry saxpy" in kopt.Program(SAXPY, compiler=kopt.Compiler(isolated=True)).emit("cuda", "asm")


def test_dask_workers_share_the_cache(tmp_path: Path) -> None:
    error, compiles = python(ROOT / "examples" / "python" / "cluster.py", tmp_path).stdout.splitlines()
    assert float(error.split()[-1]) < 1e-14
    assert compiles.endswith("[0, 1]")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_manual(page: str, tmp_path: Path) -> None:
    """The examples of a page are one program, and a comment after `print` is what that prints."""
    program = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    (tmp_path / "page.py").write_text(program)
    done = subprocess.run([sys.executable, tmp_path / "page.py"], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", program) != []


def test_all_that_is_public_has_a_docstring() -> None:
    for module in (kopt, kopt.ir):
        for name in set(module.__all__) - {"__version__", "Pass", "Pipeline"}:
            item = getattr(module, name)
            members = [it for key, it in vars(item).items() if key[0] != "_"] if isinstance(item, type) else []
            assert all(it.__doc__ for it in [item, *members] if callable(it) or hasattr(it, "__get__")), name
