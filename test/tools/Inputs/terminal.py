"""What the tools do differently at a terminal, and at a pipe that nobody reads."""

import contextlib
import os
import pty
import select
import signal
import subprocess
import sys

ESCAPE = b"\x1b["
# Only keeps a broken tool from hanging the suite.
PATIENCE = 120


def at_terminal(*command: str, until: bytes | None = None, **variables: str) -> bytes:
    """What `command` shows before it ends, or has shown `until`."""
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", **variables}
    tool = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env, process_group=0)
    os.close(theirs)
    shown = b""
    # Reading fails once the tool has closed its side.
    with contextlib.suppress(OSError):
        while not (until and until in shown) and select.select([ours], [], [], PATIENCE)[0]:
            shown += os.read(ours, 4096)
    os.killpg(tool.pid, signal.SIGKILL)
    tool.wait()
    os.close(ours)
    return shown


def check_colour(saxpy: str) -> None:
    # Refused by the tool, by its supervised child, and for the command line.
    for command in (["kopt", "missing.mlir"], ["kopt", saxpy, "--target=none"], ["kopt", "--none"]):
        assert ESCAPE in at_terminal(*command), command
        plain = at_terminal(*command, NO_COLOR="1")
        assert b"error:" in plain and ESCAPE not in plain, plain
        piped = subprocess.run(command, capture_output=True, check=False).stderr
        assert b"error:" in piped and ESCAPE not in piped, piped


def check_closed_pipe(saxpy: str) -> None:
    launch = "--launch=" + saxpy.replace(".mlir", ".toml")
    for command in (["kopt", saxpy], ["kopt", saxpy, "--target=cuda"], ["kopt", "-h"], ["kopt-run", saxpy, launch]):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
        os.close(writer)
        assert (done.returncode, done.stderr) == (0, b""), done


def main(saxpy: str, inputs: str) -> None:
    check_colour(saxpy)
    check_closed_pipe(saxpy)
    assert b"Examples:" in at_terminal("kopt")
    assert b"the output is binary" in at_terminal("kopt", saxpy, "--target=vulkan")
    assert b"OpEntryPoint" in at_terminal("kopt", saxpy, "--target=vulkan", "--emit=asm")
    progress = b"running the kernels: "
    endless = ["kopt-run", f"{inputs}/endless.mlir", f"--launch={inputs}/endless.toml"]
    assert progress in at_terminal(*endless, until=progress)


if __name__ == "__main__":
    main(*sys.argv[1:])
