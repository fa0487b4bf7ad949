"""Holds each kernel of library.rs against its native results: library.py NATIVE MODULE DEVICE..."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

native, module, *devices = sys.argv[1:]


def complaint(kernel: str, values: str, expected: str, device: str) -> str | None:
    """What is wrong with the run of one kernel, if anything."""
    launch = Path(f"{native}.{kernel}.{device}.toml")
    launch.write_text(f"""
        buffers.out = {{ type = "u32", shape = [8] }}
        buffers.x = {{ type = "u32", shape = [16], values = {values} }}
        launch = [{{ kernel = "{kernel}", grid = [1], block = [8], args = [{{ buffer = "out" }}, {{ buffer = "x" }}] }}]
    """)
    command = ["kopt-run", module, f"--kernel={kernel}", f"--launch={launch}", f"--device={device}"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return None if expected in run.stdout else f"{kernel} on {device} should give {expected}: {run.stdout}{run.stderr}"


listed = subprocess.run([native], capture_output=True, text=True, check=True).stdout
kernels = re.findall(r"(\w+) (\[.*?\]) (\[.*\])", listed)
with ThreadPoolExecutor() as pool:
    outcomes = [pool.submit(complaint, name, x, out, device) for name, x, out in kernels for device in devices]
complaints = [text for outcome in outcomes if (text := outcome.result())]
sys.exit("\n".join(complaints) if complaints else 0 if kernels else "there are no kernels")
