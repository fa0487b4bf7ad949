"""What the package adds to numba-cuda, held against NumPy. test_numba.py runs it under `python -m kopt.numba`."""

# mypy: allow-untyped-decorators

import io
import math
from typing import Any

import kopt
import kopt.numba
import ml_dtypes
import numpy as np
import pytest
from numba import cuda
from numba.cuda import bf16, fp16, random
from numba.cuda._internal.cuda_fp8 import fp8_e4m3, fp8_e5m2
from numba.cuda.core import config

pytestmark = pytest.mark.filterwarnings("ignore::numba.cuda.core.errors.NumbaPerformanceWarning")


@cuda.jit
def axpy(a: Any, x: Any, y: Any) -> None:
    i = cuda.grid(1)
    if i < y.size:
        y[i] += a * x[i]


def test_views_streams_and_host_arrays() -> None:
    stream = cuda.stream()
    start, end = cuda.event(), cuda.event()
    host = np.arange(8.0)
    start.record(stream)
    array = cuda.to_device(host, stream)
    axpy[1, 8, stream](2, array[1::2], array[::2])
    end.record(stream)
    stream.synchronize()
    host[::2] += 2 * host[1::2]
    assert array.copy_to_host().tolist() == host.tolist()
    assert start.elapsed_time(end) >= 0
    axpy.forall(8)(-1, array, host)
    assert not host.any()


def test_repeated_launches_see_their_arguments_types() -> None:
    @cuda.jit
    def put(out: Any, value: Any) -> None:
        out[0] = value

    narrow = cuda.jit("void(float64[:], int32)")(put.py_func)
    wide, single = cuda.device_array(1, np.float64), cuda.device_array(2, np.float32)[1:]
    for value in 2 * [3, -4, 0.5, True, np.uint8(200), np.float32(1.5), 1 << 40]:
        for out in (wide, single):
            put[1, 1](out, value)
            assert out[0] == value, value
    for value in 2 * [-5, 7 + (1 << 32)]:
        narrow[1, 1](wide, value)
        assert wide[0] == np.int64(value).astype(np.int32)


def test_half_floats_in_a_loop() -> None:
    @cuda.jit
    def total(x: Any) -> None:
        for i in range(1, x.size):
            x[0] += x[i] * np.float16(2)

    x = np.arange(5, dtype=np.float16)
    total[1, 1](x)
    assert x[0] == 20


def test_a_captured_array_and_mapped_memory() -> None:
    table = cuda.to_device(np.array([5, 6, 7]))

    @cuda.jit
    def look_up(out: Any) -> None:
        out[cuda.grid(1)] = table[2 - cuda.grid(1)]

    out = cuda.mapped_array(3, np.int64)
    look_up[1, 3](out)
    cuda.synchronize()
    assert out.tolist() == [7, 6, 5]


def test_half_floats_round_as_named() -> None:
    down, up, to_int = fp16.__float2half_rd, fp16.__float2half_ru, fp16.__half2int_rz

    @cuda.jit
    def rounding(x: Any, h: Any, out: Any) -> None:
        i = cuda.grid(1)
        out[0, i] = down(x[i])
        out[1, i] = up(x[i])
        out[2, i] = h[i] * h[i] - h[i]
        out[3, i] = to_int(h[i])
        out[4, i] = bf16.bfloat162float(bf16.float2bfloat16(x[i]))

    x = np.array([0.1, -0.1, 3, -77.77], np.float32)
    h = x.astype(np.float16)
    out = np.zeros((5, 4))
    rounding[1, 4](x, h, out)
    assert out[0].tolist() == np.where(h > x, np.nextafter(h, -np.inf), h).tolist()
    assert out[1].tolist() == np.where(h < x, np.nextafter(h, np.inf), h).tolist()
    assert out[2].tolist() == (h * h - h).tolist()
    assert out[3].tolist() == [0, 0, 3, -77]
    assert out[4].tolist() == x.astype(ml_dtypes.bfloat16).astype(float).tolist()


@pytest.mark.parametrize(("ours", "theirs"), [(fp8_e4m3, ml_dtypes.float8_e4m3fn), (fp8_e5m2, ml_dtypes.float8_e5m2)])
def test_every_8_bit_float_and_the_ties_between(ours: Any, theirs: Any) -> None:
    @cuda.jit
    def round_trip(x: Any) -> None:
        x[cuda.grid(1)] = cuda.float32(ours(x[cuda.grid(1)]))

    codes = np.arange(256, dtype=np.uint8).view(theirs).astype(np.float32)
    finite = np.sort(codes[np.isfinite(codes)])
    x = np.concatenate([codes, (finite[1:] + finite[:-1]) / 2, finite * np.float32(1.01)])
    wanted = np.clip(x, finite[0], finite[-1]).astype(theirs).astype(np.float32)
    round_trip[x.size, 1](x)
    np.testing.assert_array_equal(x, wanted)


def test_reshaping_agrees_with_numpy() -> None:
    from kopt.numba._library import _IN_PYTHON

    reshape = _IN_PYTHON["numba_attempt_nocopy_reshape"][0]
    base = np.zeros((4, 6, 2))
    for old in (base, base.T, base[::2], base[:, :3], base[:, ::2], base[:, :1], base[..., 0], base[:, :0]):
        divisors = [size for size in range(1, old.size + 1) if old.size % size == 0] or [1]
        for shape in [(a, b, old.size // (a * b)) for a in divisors for b in divisors if old.size % (a * b) == 0]:
            for order in ("C", "F"):
                strides = [0, 0, 0]
                found = reshape(old.ndim, old.shape, old.strides, 3, shape, strides, 8, order == "F")
                new = old.reshape(shape, order=order)
                assert found == (np.shares_memory(new, old) or not old.size)
                if found and old.size:
                    assert all(a == b or size == 1 for a, b, size in zip(strides, new.strides, shape, strict=True))


def test_warps_and_random_numbers() -> None:
    @cuda.jit
    def mean_of_warp(states: Any, draws: Any, mean: Any) -> None:
        total = draws[cuda.laneid] = random.xoroshiro128p_uniform_float32(states, cuda.laneid)
        for distance in (16, 8, 4, 2, 1):
            total += cuda.shfl_xor_sync(0xFFFFFFFF, total, distance)
        if cuda.laneid == 0:
            mean[0] = total / 32

    draws, mean = np.zeros(32), np.zeros(1)
    mean_of_warp[1, 32](random.create_xoroshiro128p_states(32, seed=1), draws, mean)
    assert len(set(draws)) == 32
    assert mean[0] == pytest.approx(draws.mean(), rel=1e-5)


def test_a_print_and_an_exception(monkeypatch: pytest.MonkeyPatch) -> None:
    @cuda.jit(debug=True, opt=False)
    def check(x: Any) -> None:
        print("x is", x)
        if x < 0:
            raise ValueError("negative")

    monkeypatch.setattr("sys.stdout", output := io.StringIO())
    with pytest.raises(ValueError, match=r"numba_kernels.py, line \d+, tid=\[0, 0, 0\].*negative"):
        check[1, 1](-2)
    check[1, 1](3)
    assert output.getvalue() == "x is -2\nx is 3\n"


def test_a_grid_synchronizes_or_is_refused() -> None:
    @cuda.jit("void(int64[::1], int64[::1])")
    def reverse(a: Any, b: Any) -> None:
        i = cuda.grid(1)
        a[i] = i
        cuda.cg.this_grid().sync()
        b[i] = a[a.size - 1 - i]

    most = next(iter(reverse.overloads.values())).max_cooperative_grid_blocks(32)
    a, b = np.zeros((2, 32 * min(most, 3)), np.int64)
    reverse[min(most, 3), 32](a, b)
    assert b.tolist() == a[::-1].tolist() == [*range(a.size)][::-1]
    with pytest.raises(kopt.Error, match="at once"):
        reverse[most + 1, 32](a, b)


def test_arrays_made_in_a_kernel(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(config, "CUDA_ENABLE_NRT", True)

    @cuda.jit
    def factorial(out: Any) -> None:
        factors = np.empty(out[0])
        for i in range(out[0]):
            factors[i] = i + 1
        out[0] = factors.prod()

    out = np.array([6])
    factorial[1, 1](out)
    assert out[0] == math.factorial(6)


def test_a_refusal_has_the_python_line() -> None:
    absent = cuda.declare_device("absent", "int32()")

    @cuda.jit
    def call(out: Any) -> None:
        out[0] = absent()

    with pytest.raises(kopt.Error, match="absent") as caught:
        call[1, 1](np.zeros(1))
    assert caught.value.frames[0].line == call.py_func.__code__.co_firstlineno + 2


def test_ptx_is_kopts() -> None:
    assert ".entry" in cuda.compile_ptx(axpy.py_func, "void(f4, f4[:], f4[:])", cc=(8, 0))[0]
