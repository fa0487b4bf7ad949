"""Runs a program that uses `numba.cuda` on one of kopt's devices, unchanged."""

import argparse
import os
import runpy
import sys
import traceback

from ..errors import DeviceError, Error, FaultError, KernelError
from . import enable

_STATUSES = {KernelError: 3, FaultError: 3, DeviceError: 4}
_OWN_FRAMES = (os.path.dirname(os.path.dirname(__file__)) + os.sep, "<frozen runpy>")


def _report(error: Error) -> None:
    """Prints the traceback without kopt's own frames."""
    shown = traceback.TracebackException.from_exception(error)
    shown.stack[:] = [frame for frame in shown.stack if not frame.filename.startswith(_OWN_FRAMES)]
    print(*shown.format(), sep="", end="", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kopt.numba", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--device",
        help="host, cuda, opencl or vulkan, perhaps as KIND:INDEX; or interp, which finds races and accesses out of "
        "bounds (default: cuda if there is one, else host)",
    )
    parser.add_argument("-m", dest="is_module", action="store_true", help="SCRIPT names a module, as for python -m")
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="SCRIPT [ARG...]")
    options = parser.parse_args()
    if not options.command:
        parser.error("there is no SCRIPT to run")
    script = options.command[0]
    if not options.is_module and not os.path.exists(script):
        parser.error(f"there is no file {script}")
    try:
        device = enable(options.device)
        sys.argv[:] = options.command
        try:
            if options.is_module:
                runpy.run_module(script, run_name="__main__", alter_sys=True)
            else:
                if not sys.flags.safe_path:
                    sys.path[0] = os.path.dirname(os.path.realpath(script))
                runpy.run_path(script, run_name="__main__")
        except SystemExit:
            device.synchronize()
            raise
        device.synchronize()
    except Error as error:
        _report(error)
        return _STATUSES.get(type(error), 1)
    return 0


if __name__ == "__main__":
    sys.exit(main())
