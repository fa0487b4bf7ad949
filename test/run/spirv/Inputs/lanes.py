"""Runs each kernel of subgroups.mlir on a device and on the interpreter, and compares what they write.

Usage: lanes.py SOURCE DEVICE SIZE,... [OPTION...]
"""

import pathlib
import subprocess
import sys
import tempfile

# Whole subgroups in rows that are narrower than they are, and a partial one.
SHAPES = ["4, 16, 2", "7, 5, 3"]
KERNELS = ["together", "apart"]


def run(source: str, launch: pathlib.Path, options: list[str]) -> bytes:
    out = launch.parent
    subprocess.run(["kopt-run", source, f"--launch={launch}", f"--out-dir={out}", *options], check=True)
    return (out / "out.npy").read_bytes()


def main(source: str, device: str, sizes: str, *options: str) -> None:
    template = pathlib.Path(__file__).with_suffix(".toml").read_text()
    with tempfile.TemporaryDirectory() as folder:
        launch = pathlib.Path(folder, "launch.toml")
        for size in sizes.split(","):
            for kernel in KERNELS:
                for shape in SHAPES:
                    launch.write_text(template.replace("KERNEL", kernel).replace("SHAPE", shape))
                    wanted = run(source, launch, ["--device=interp", f"--subgroup-size={size}"])
                    found = run(source, launch, [f"--device={device}", f"--subgroup-size={size}", *options])
                    if found != wanted:
                        sys.exit(f"@{kernel} differs with subgroups of {size} in a workgroup of {shape}")


if __name__ == "__main__":
    main(*sys.argv[1:])
