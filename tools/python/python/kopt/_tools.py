"""The entry points of the command-line tools. What they import counts for every line of a test suite."""

import os
import signal
import sys

from . import _native


def script(name: str) -> str:
    """The path of the tool `name` that was installed with this package."""
    from importlib.metadata import files

    for file in files("kopt") or []:
        if file.name == name and (path := os.path.abspath(str(file.locate()))) and os.path.isfile(path):
            return path
    raise FileNotFoundError(f"the tool {name} was not installed with this package")


def _run(name: str, *flags: str) -> int:
    # Python's own handler would wait for the tool to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_tool(name, [sys.argv[0], *flags, *sys.argv[1:]])


def kopt() -> int:
    return _run("kopt")


def kopt_run() -> int:
    return _run("kopt-run")


def kopt_reduce() -> int:
    has_runner = any(word.startswith("--runner") for word in sys.argv)
    return _run("kopt-reduce", *([] if has_runner else [f"--runner={script('kopt-run')}"]))


def kopt_lsp() -> int:
    return _run("kopt-lsp")


def kopt_update_checks() -> int:
    # It looks for the other tools beside itself first.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(os.path.abspath(sys.argv[0])), *os.get_exec_path()])
    return _run("kopt-update-checks")


def file_check() -> None:
    """Is LLVM's FileCheck if that is on the path, which this one must not hide, and else its port to Python."""
    for folder in os.get_exec_path():
        other = os.path.join(folder, "FileCheck")
        if os.path.isfile(other) and os.access(other, os.X_OK):
            with open(other, "rb") as file:
                if file.read(2) != b"#!":
                    os.execv(other, [other, *sys.argv[1:]])
    from filecheck.main import main

    sys.exit(main())
