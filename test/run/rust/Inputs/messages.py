"""Holds each panic of messages.rs against the native one: messages.py NATIVE DEVICE MODULE..."""

import subprocess
import sys
from pathlib import Path

native, device, *modules = sys.argv[1:]
messages = subprocess.run([native], capture_output=True, text=True, check=True).stdout.split("\0")[:-1]
complaints = [] if messages else ["there are no panics"]
launch = Path(native).with_suffix(".toml")
for which, message in enumerate(messages):
    args = f"{{ u32 = {which} }}, {{ u32 = 7 }}, {{ f32 = 2.5 }}"
    launch.write_text(f'launch = [{{ kernel = "fail", grid = [1], block = [2], args = [{args}] }}]')
    for module in modules:
        command = ["kopt-run", module, "--kernel=fail", f"--launch={launch}", f"--device={device}"]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        if f": {message}\n  by work-item" not in said or "messages.rs:" not in said:
            complaints.append(f"{module} should say {message!r}, but says {said}")
sys.exit("\n".join(complaints) or 0)
