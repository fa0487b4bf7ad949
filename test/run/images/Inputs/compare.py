"""Runs the kernels of images.cl or textures.cu, and holds their results against a model in NumPy.

compare.py images|textures ARGUMENTS_OF_KOPT_RUN...
"""

import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
random = np.random.default_rng(1)

# The sizes of each shape, the width last. Powers of two keep normalized coordinates exact.
SHAPES = {"1d": [8], "1d_array": [3, 8], "2d": [4, 8], "2d_array": [3, 4, 8], "3d": [2, 4, 8]}
CHANNELS = {"r": 1, "rg": 2, "rgba": 4, "bgra": 4}
MODES = ["clamp", "border", "repeat", "mirror"]


class Run:
    """A launch file that is being written, and what its buffers must end as."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.buffers: list[str] = []
        self.images: list[str] = []
        self.launches: list[str] = []
        self.expected: list[tuple[str, Array, float, str]] = []

    def buffer(self, contents: Array) -> str:
        name = f"b{len(self.buffers)}"
        np.save(self.folder / f"{name}.npy", contents)
        self.buffers.append(f'{name} = {{ file = "{name}.npy" }}')
        return name

    def image(self, contents: Array, kind: str, channels: str, normalized: bool = False) -> str:
        """`contents` has the channels as its last dimension."""
        name = self.buffer(contents[..., 0] if channels == "r" else contents)
        keys = f'kind = "{kind}", channels = "{channels}", normalized = {json.dumps(normalized)}'
        self.images.append(f'{name} = {{ buffer = "{name}", {keys} }}')
        return name

    def expect(self, name: str, values: Array, about: str, tolerance: float = 0) -> None:
        self.expected.append((name, values, tolerance, about))

    def output(self, values: Array, about: str, tolerance: float = 0) -> str:
        name = self.buffer(np.zeros_like(values))
        self.expect(name, values, about, tolerance)
        return f'buffer = "{name}"'

    def launch(self, kernel: str, block: list[int], *args: str) -> None:
        listed = ", ".join(f"{{ {arg} }}" for arg in args)
        self.launches.append(f'[[launch]]\nkernel = "{kernel}"\ngrid = [1]\nblock = {block}\nargs = [{listed}]')

    def finish(self, arguments: list[str]) -> int:
        file, out = self.folder / "launch.toml", self.folder / "out"
        file.write_text("\n".join(["[buffers]", *self.buffers, "[images]", *self.images, *self.launches]))
        subprocess.run(["kopt-run", *arguments, f"--launch={file}", f"--out-dir={out}"], check=True)
        failures = 0
        for name, values, tolerance, about in self.expected:
            got = np.load(out / f"{name}.npy").astype(np.float64).ravel()
            errors = np.abs(got - values.ravel())
            if not (errors <= tolerance).all():
                worst = errors.argmax()
                print(f"{about}: element {worst} is {got[worst]}, not {values.ravel()[worst]}")
                failures += 1
        print(f"{len(self.expected) - failures} of {len(self.expected)} results are right")
        return failures


def texel(image: Array, index: list[int], modes: list[str]) -> Array:
    """The texel at `index`, x first, of an image with four channels."""
    moved = []
    for i, size, mode in zip(index, image.shape[-2::-1], modes):
        if mode == "border" and not 0 <= i < size:
            return np.zeros(4)
        mirrored = min(i % (2 * size), 2 * size - 1 - i % (2 * size))
        moved.append({"repeat": i % size, "mirror": mirrored}.get(mode, min(max(i, 0), size - 1)))
    return np.asarray(image[tuple(moved[::-1])])


def sample(image: Array, kind: str, point: Array, linear: bool, normalized: bool, modes: list[str]) -> Array:
    dimensions = int(kind[0])
    if kind.endswith("array"):
        image = image[int(np.clip(point[dimensions], 0, len(image) - 1))]
    at = point[:dimensions] * (np.array(image.shape[-2::-1]) if normalized else 1) - (0.5 if linear else 0)
    first = np.floor(at).astype(int)
    total = np.zeros(4)
    for corner in map(np.array, itertools.product([0, 1] if linear else [0], repeat=dimensions)):
        weight = np.where(corner, at - first, 1 - (at - first)).prod() if linear else 1
        total += weight * texel(image, list(first + corner), modes)
    return total


def points(kind: str, normalized: bool) -> Array:
    """Points in and around an image, on no edge of a texel, where eight bits hold the weights."""
    dimensions = int(kind[0])
    sizes = np.array(SHAPES[kind][::-1][:dimensions])
    at = np.zeros((32, 4), np.float32)
    eighths = random.integers(-6 * sizes, 10 * sizes, (32, dimensions)) * 2 + 1
    eighths[16:] = random.integers(-4, 4 * sizes + 4, (16, dimensions)) * 2 + 1
    at[:, :dimensions] = eighths / 8 / (sizes if normalized else 1)
    at[:, dimensions] = random.integers(0, 5, 32)
    return at


def samplers(run: Run, as_texture: bool) -> None:
    for kind, sizes in SHAPES.items():
        contents = random.integers(-99, 99, [*sizes, 4]).astype(np.float32)
        image = run.image(contents, kind, "rgba")
        for linear, normalized, mode in itertools.product([False, True], [False, True], range(4)):
            if mode > 1 and not normalized:
                continue
            # A texture has a mode for each axis.
            modes = [MODES[(mode + axis * as_texture) % (4 if normalized else 2)] for axis in range(3)]
            keys = f'filter = "{"linear" if linear else "nearest"}", address = {json.dumps(modes)}'
            keys += f', coordinates = "{"normalized" if normalized else "texels"}"'
            at = points(kind, normalized)
            expected = np.array([sample(contents, kind, point, linear, normalized, modes) for point in at], np.float32)
            source = [f'image = "{image}"', f"sampler = {{ {keys} }}"]
            if as_texture:
                source = [f'texture = {{ image = "{image}", {keys} }}']
            # NVIDIA's hardware also rounds the product of three weights to eight bits.
            tolerance = 1.0 if as_texture and linear and kind == "3d" else 1e-4
            out = run.output(expected, f"{kind}, {keys}", tolerance)
            run.launch(f"sample_{kind}", [32], *source, f'buffer = "{run.buffer(at)}"', out)


def formats() -> list[tuple[str, Any, bool]]:
    plain = [(np.dtype(code), False) for code in ["i1", "i2", "i4", "u1", "u2", "u4", "f2", "f4"]]
    normalized = [(np.dtype(code), True) for code in ["i1", "i2", "u1", "u2"]]
    usual = [(channels, *rest) for channels in ["r", "rg", "rgba"] for rest in plain + normalized]
    return [*usual, ("bgra", np.dtype("u1"), True)]


def stored_texels(channels: str, dtype: Any) -> Array:
    shape = (3, 5, CHANNELS[channels])
    if dtype.kind == "f":
        return np.asarray((random.integers(-999, 999, shape) / 8).astype(dtype))
    contents = random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype)
    contents[0, :2] = [[np.iinfo(dtype).min], [np.iinfo(dtype).max]]
    return np.asarray(contents)


def as_read(contents: Array, channels: str, normalized: bool) -> Array:
    wide = np.zeros((*contents.shape[:-1], 4), f"{'f' if normalized else contents.dtype.kind}4")
    wide[..., 3] = 1
    values = np.maximum(contents / np.iinfo(contents.dtype).max, -1) if normalized else contents
    wide[..., : CHANNELS[channels]] = values
    return wide[..., [2, 1, 0, 3]] if channels == "bgra" else wide


def conversions(run: Run) -> None:
    for channels, dtype, normalized in formats():
        about = f"{channels} {dtype}{' normalized' * normalized}"
        contents = stored_texels(channels, dtype)
        read = as_read(np.pad(contents, [(1, 1), (1, 1), (0, 0)]), channels, normalized)
        written = as_read(contents, channels, normalized)
        stored = contents.copy()
        if normalized:
            # Past the range, a value saturates.
            written[2, 4], stored[2, 4] = 1.5, np.iinfo(dtype).max
            stored[stored == np.iinfo(dtype).min] = -np.iinfo(dtype).max if dtype.kind == "i" else 0
        elif dtype.kind != "f" and dtype.itemsize < 4:
            written[2, 4], stored[2, 4] = 70000, np.iinfo(dtype).max
        source = run.image(contents, "2d", channels, normalized)
        target = run.image(np.zeros_like(contents), "2d", channels, normalized)
        run.expect(target, stored, f"writing {about}")
        out = run.output(read, f"reading {about}", 2e-7 * normalized)
        suffix = {"f": "f", "i": "i", "u": "ui"}[read.dtype.kind]
        args = [f'image = "{source}"', out, f'image = "{target}"', f'buffer = "{run.buffer(written)}"']
        run.launch(f"convert_{suffix}", [7, 5], *args)


def images(run: Run) -> None:
    samplers(run, as_texture=False)
    conversions(run)

    volume = run.image(np.zeros((2, 3, 5, 2), np.int16), "3d", "rg", normalized=True)
    lines = run.image(np.zeros((6, 4, 1), np.uint8), "1d_array", "r")
    line = run.image(np.zeros((9, 1), np.float32), "1d_buffer", "r")
    out = run.output(np.array([5, 3, 2, 0, 6, 9, 1, 1], np.int32), "queries")
    run.launch("describe", [1], *(f'image = "{name}"' for name in (volume, lines, line)), out)

    contents = random.integers(0, 99, (3, 5, 4)).astype(np.float32)
    gains = np.array([[1], [2], [4]], np.float32)
    padded = np.pad(contents, [(0, 0), (1, 1), (0, 0)], mode="edge")
    names = [run.image(contents, "2d", "rgba"), run.image(contents * 0, "2d", "rgba")]
    run.expect(names[1], gains[:, None] * (2 * contents - padded[:, :-2] - padded[:, 2:]), "sharpening")
    names.append(run.image(gains, "1d_buffer", "r"))
    run.launch("sharpen", [5, 3], *(f'image = "{name}"' for name in names))

    layers = random.integers(0, 255, (4, 2, 3, 1), np.uint8)
    name = run.image(layers, "2d_array", "r")
    run.expect(name, layers[::-1], "mirroring")
    run.launch("mirror", [3, 2, 4], f'image = "{name}"')


def textures(run: Run) -> None:
    samplers(run, as_texture=True)
    centres = np.array([[x + 0.5, y + 0.5, 0, 0] for y in range(3) for x in range(5)], np.float32)
    for channels, dtype, normalized in formats():
        if channels == "rgba" and (normalized or dtype.kind == "f"):
            contents = stored_texels(channels, dtype)
            texture = f'texture = "{run.image(contents, "2d", channels, normalized)}"'
            out = run.output(as_read(contents, channels, normalized), f"a texture of {dtype}", 2e-7 * normalized)
            run.launch("sample_2d", [15], texture, f'buffer = "{run.buffer(centres)}"', out)

    ramp = np.array([[0] * 4, [256] * 4], np.float32)
    at = np.zeros((32, 4), np.float32)
    at[:, 0] = random.uniform(0.5, 1.5, 32)
    out = run.output(np.repeat(np.round((at[:, :1] - 0.5) * 256), 4, axis=1), "the eight bits of a weight")
    texture = f'texture = {{ image = "{run.image(ramp, "1d", "rgba")}", filter = "linear" }}'
    run.launch("sample_1d", [32], texture, f'buffer = "{run.buffer(at)}"', out)

    contents = random.integers(-99, 99, (4, 8, 4)).astype(np.float32)
    at = points("2d", normalized=False)
    corners = np.floor(at[:, None, :2] - 0.5).astype(int) + [[0, 1], [1, 1], [1, 0], [0, 0]]
    green = [[texel(contents, list(corner), ["clamp"] * 2)[1] for corner in four] for four in corners]
    out = run.output(np.array(green, np.float32), "gathering")
    texture = f'texture = "{run.image(contents, "2d", "rgba")}"'
    run.launch("gather_green", [32], texture, f'buffer = "{run.buffer(at)}"', out)

    table = random.integers(-999, 999, (6, 2), np.int16)
    fields = f'struct = [{{ i32 = -2 }}, {{ texture = "{run.image(table, "1d_buffer", "rg")}" }}]'
    run.launch("fetch", [10], fields, run.output(np.pad(table, [(2, 2), (0, 0)]).astype(np.int32), "fetching"))

    words = random.integers(0, 60000, (3, 5), np.int32)
    bytes_after = np.zeros((2, 3, 5, 2), np.uint8)
    volume = run.image(bytes_after, "3d", "rg")
    bytes_after[1] = np.stack([words % 256, words // 256], axis=-1)
    run.expect(volume, bytes_after, "writing a surface")
    out = run.output(np.pad(words, 1, mode="edge") + np.pad(words, 1), "reading a surface")
    plane = run.image(words[..., None], "2d", "r")
    run.launch("surfaces", [7, 5], f'surface = "{plane}"', f'surface = "{volume}"', out)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        whole = Run(Path(folder))
        {"images": images, "textures": textures}[sys.argv[1]](whole)
        sys.exit(whole.finish(sys.argv[2:]) > 0)
