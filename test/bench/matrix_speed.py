#!/usr/bin/env python3
"""Times kernels for tensor cores on an H100, as kopt builds them and as their own compilers do.

    matrix_speed.py build FOLDER CUDA_PATH    needs kopt, clang and Triton, and no GPU
    matrix_speed.py run FOLDER                needs kopt-run, nvcc and CuPy

Both builds of a kernel go through the same ptxas and launcher, in turns, and their results are compared.
"""

import importlib
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).resolve().parent / "matrices"
SIZE, HEADS, FEATURES = 4096, 32, 64
VULKAN = {"vulkan": "+f16,+cooperative-matrix", "vulkan-shuffles": "+f16"}


def call(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def build(folder: Path, cuda: str) -> None:
    sys.path.insert(0, str(SOURCES))
    triton, kernels = map(importlib.import_module, ["triton", "triton_kernels"])
    hopper = triton.backends.compiler.GPUTarget("cuda", 90, 32)
    square, heads = [SIZE, SIZE], [HEADS, SIZE, FEATURES]
    launches: dict[str, Any] = {
        "gemm": {"grid": [SIZE // 128] * 2, "block": 256, "shared": 0, "shape": square, "inputs": 2}
    }
    for name, tiles, grid, shape, inputs in [
        ("matmul", {"M": 128, "N": 256, "K": 64}, [SIZE // 256, SIZE // 128], square, 2),
        ("attention", {"M": 128, "N": 64, "D": FEATURES}, [SIZE // 128, HEADS], heads, 3),
    ]:
        kernel = getattr(kernels, name)
        types = ["*fp16"] * inputs + ["*fp32", "i32"] + ["constexpr"] * len(tiles)
        hints = {(position,): [["tt.divisibility", 16]] for position in range(inputs + 2)}
        source = triton.compiler.ASTSource(kernel, dict(zip(kernel.arg_names, types, strict=True)), tiles, hints)
        compiled = triton.compile(source, target=hopper, options={"num_warps": 8, "num_stages": 3})
        # Triton lets its back end fuse products and sums, by an option that its IR does not show.
        (folder / f"{name}.ll").write_text(re.sub(r"= (fadd|fsub|fmul) ", r"= \1 contract ", compiled.asm["llir"]))
        (folder / f"{name}.own.ptx").write_text(compiled.asm["ptx"])
        launches[name] = {
            "grid": grid,
            "block": 256,
            "shared": compiled.metadata.shared,
            "shape": shape,
            "inputs": inputs,
        }
    flags = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudalib -Xclang -target-sdk-version=12.9 -w -O3"
    call(
        "clang",
        *flags.split(),
        f"--cuda-path={cuda}",
        "-emit-llvm",
        "-S",
        SOURCES / "wmma.cu",
        "-o",
        folder / "gemm.ll",
    )
    for name in launches:
        call("kopt", folder / f"{name}.ll", "--target=cuda:sm_90a", "-o", folder / f"{name}.kopt.ptx")
    for name, features in VULKAN.items():
        target = ["--target=vulkan", f"--features={features}", "--allow-flushing", "--emit=bundle"]
        call("kopt", folder / "gemm.ll", *target, "-o", folder / f"{name}.kopt")
    (folder / "launches.json").write_text(json.dumps(launches))


def run(folder: Path) -> None:
    cupy, numpy = map(importlib.import_module, ["cupy", "numpy"])
    call("nvcc", "-arch=sm_90a", "-ptx", SOURCES / "wmma.cu", "-o", folder / "gemm.own.ptx")
    random = numpy.random.default_rng(0)
    for name, launch in json.loads((folder / "launches.json").read_text()).items():
        inputs = [random.standard_normal(launch["shape"], "f4").astype("f2") for _ in range(launch["inputs"])]
        on_device = list(map(cupy.asarray, inputs))
        # Triton's kernels end in two pointers to scratch memory.
        rest = [numpy.int32(SIZE)] + [numpy.uint64(0)] * (0 if name == "gemm" else 2)
        builds = []
        for compiler in ["own", "kopt"]:
            cubin = folder / f"{name}.{compiler}.cubin"
            ptx = cubin.with_suffix(".ptx")
            # This ptxas may be older than the one that the compiler has in mind.
            ptx.write_text(re.sub(r"\.version \S+", ".version 8.4", ptx.read_text()))
            call("ptxas", "-arch=sm_90a", ptx, "-o", cubin)
            kernel = cupy.RawModule(path=str(cubin)).get_function(name)
            kernel.max_dynamic_shared_size_bytes = launch["shared"]
            builds.append((kernel, cupy.zeros(launch["shape"], "f4"), list[float]()))
        for kernel, out, times in builds * 100:
            start, end = cupy.cuda.Event(), cupy.cuda.Event()
            for event in (start, end):
                kernel(tuple(launch["grid"]), (launch["block"],), (*on_device, out, *rest), shared_mem=launch["shared"])
                event.record()
            end.synchronize()
            times.append(cupy.cuda.get_elapsed_time(start, end))
        own, ours = (statistics.median(times) for _, _, times in builds)
        expected, result = (out.get() for _, out, _ in builds)
        assert expected.any() and numpy.allclose(result, expected, atol=1e-3), name
        print(f"{name}: own {own:.4f} ms, kopt {ours:.4f} ms, ratio {ours / own:.3f}", flush=True)
        if name == "gemm":
            on_vulkan(folder, inputs, expected)


def on_vulkan(folder: Path, inputs: list[Any], expected: Any) -> None:
    numpy = importlib.import_module("numpy")
    for name, contents in zip("ab", inputs, strict=True):
        numpy.save(folder / f"{name}.npy", contents)
    (folder / "gemm.toml").write_text(f"""
        [buffers]
        a = {{ file = "a.npy" }}
        b = {{ file = "b.npy" }}
        c = {{ type = "f32", shape = [{SIZE}, {SIZE}] }}
        [[launch]]
        kernel = "gemm"
        grid = [{SIZE // 128}, {SIZE // 128}]
        block = [256]
        args = [{{ buffer = "a" }}, {{ buffer = "b" }}, {{ buffer = "c" }}, {{ i32 = {SIZE} }}]
    """)
    for name in VULKAN:
        options = [f"--launch={folder}/gemm.toml", f"--out-dir={folder}/out", "--time=9"]
        time = call("kopt-run", folder / f"{name}.kopt", *options).strip()
        error = abs(numpy.load(folder / "out" / "c.npy") - expected).max()
        print(f"gemm, {name}: {time}, largest difference {error:.2g}", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", folder, cuda]:
            Path(folder).mkdir(parents=True, exist_ok=True)
            build(Path(folder), cuda)
        case ["run", folder]:
            run(Path(folder))
        case _:
            sys.exit(__doc__)
