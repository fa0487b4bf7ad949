"""Kernels, their arguments, streams and what kernels report."""

import array
import ctypes
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import kopt
import numpy as np
import pytest
from conftest import HERE, python

STRUCT = """
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @put({float, ptr} %entry, ptr %maybe) {
  %value = extractvalue {float, ptr} %entry, 0
  %place = extractvalue {float, ptr} %entry, 1
  %is_null = icmp eq ptr %maybe, null
  %to = select i1 %is_null, ptr %place, ptr %maybe
  store float %value, ptr %to
  ret void
}
"""


class OnlyDLPack:
    def __init__(self, wrapped: Any) -> None:
        self.__dlpack_device__ = wrapped.__dlpack_device__
        # As a producer from before DLPack 1.0.
        self.__dlpack__ = lambda stream=None: wrapped.__dlpack__()


def test_strided_arrays_of_the_device(device: kopt.Device, program: kopt.Program) -> None:
    x = kopt.asarray(np.arange(8, dtype="f4"), device=device)
    y = kopt.zeros(4, "f4", device)
    program.kernel("saxpy", device)((1,), (32,), (2, x[::-2], y))
    assert y.get().tolist() == [14, 10, 6, 2]


@pytest.mark.parametrize("wrap", [np.asarray, OnlyDLPack, memoryview])
def test_arrays_of_the_host_that_overlap(device: kopt.Device, program: kopt.Program, wrap: Any) -> None:
    host = np.arange(6, dtype="f4")
    program.kernel("saxpy", device)(1, 32, (np.float32(10), wrap(host[::-2]), wrap(host[::2])))
    assert host.tolist() == [50, 1, 32, 3, 14, 5]


def test_read_only_and_plain_buffers(device: kopt.Device, program: kopt.Program) -> None:
    y = array.array("f", [1, 1])
    program.kernel("saxpy", device)(1, 2, [1, np.broadcast_to(np.float32(4), 2), y])
    assert y.tolist() == [5, 5]


def test_numbers_take_their_parameters_types(device: kopt.Device, program: kopt.Program) -> None:
    out = np.zeros(4)
    numbers = program.kernel("numbers", device)
    numbers(1, 1, (True, -3, -(1 << 40), 0.1, out))
    assert out.tolist() == [1, -3, -(1 << 40), float(np.float16(0.1))]
    numbers(1, 1, (np.False_, 255, np.int16(7), np.float16(2), out))
    assert out.tolist() == [0, -1, 7, 2]
    for byte in (256, -129, 1.5, 1 << 70):
        with pytest.raises(kopt.UsageError, match="i8"):
            numbers(1, 1, (True, byte, 0, 0, out))


def test_structs_and_pointers(device: kopt.Device) -> None:
    class Entry(ctypes.Structure):
        _fields_ = (("value", ctypes.c_float), ("place", ctypes.c_void_p))

    put = kopt.Program(STRUCT).kernel("put", device)
    out = kopt.zeros(3, "f4", device)
    put(1, 1, ((np.float32(1), out), None))
    put(1, 1, (Entry(2, out[1:].ptr), None))
    put(1, 1, ((np.float32(3), None), out[2].ptr))
    assert out.get().tolist() == [1, 2, 3]
    with pytest.raises(TypeError, match="argument 1.*NumPy scalar"):
        put(1, 1, ((1.0, out), None))
    with pytest.raises(kopt.UsageError, match="no live buffer"):
        put(1, 1, ((np.float32(1), out), 8))


def test_launches_that_are_refused(device: kopt.Device, program: kopt.Program) -> None:
    saxpy = program.kernel("saxpy", device)
    x = kopt.zeros(4, "f4", device)
    with pytest.raises(kopt.UsageError, match="takes 3 arguments"):
        saxpy(1, 1, (1, x))
    with pytest.raises(kopt.UsageError, match="argument 3.*f64"):
        saxpy(1, 1, (1, x, np.zeros(4)))
    with pytest.raises(TypeError, match="argument 2.*str"):
        saxpy(1, 1, (1, "x", x))
    with pytest.raises(TypeError, match="grid"):
        saxpy((1, 1, 1, 1), 1, (1, x, x))
    with pytest.raises(kopt.UsageError, match="another device"):
        saxpy(1, 1, (1, x, kopt.zeros(4, "f4", "interp" if device.kind == "host" else "host")))
    with pytest.raises(kopt.UsageError, match="saxpy"):
        program.kernel("saxyp", device)
    with pytest.raises(kopt.DeviceError, match="the kinds are"):
        kopt.Device("metal")


def test_a_variable_counts_the_launches_of_threads(device: kopt.Device, program: kopt.Program) -> None:
    count = program.kernel("count", device)
    total = program.variable("total", "i4", device)
    total.fill(0)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: count(1, 2, (3,)), range(2000)))
    assert total.item() == 2000 * 2 * 3


def test_events_order_streams(device: kopt.Device, program: kopt.Program) -> None:
    saxpy = program.kernel("saxpy", device)
    first, second = kopt.Stream(device), kopt.Stream(device)
    with first:
        assert device.current_stream is first
        x = kopt.full(64, 1, "f4")
        start = first.record()
        for _ in range(10):
            saxpy(1, 64, (1, x, x))
        end = first.record()
    assert device.current_stream is device.default_stream
    second.wait_event(end)
    assert x.get(second).tolist() == [1024] * 64
    assert end.done
    assert end.seconds_since(start) > 0


def test_a_with_statement_is_in_order_with_the_default_stream(device: kopt.Device, program: kopt.Program) -> None:
    saxpy = program.kernel("saxpy", device)
    stream = kopt.Stream(device)
    x = kopt.full(64, 1, "f4", device)
    for _ in range(10):
        saxpy(1, 64, (1, x, x))
        with stream:
            saxpy(1, 64, (1, x, x))
    assert x.get().tolist() == [1 << 20] * 64


def test_prints_and_exceptions(device: kopt.Device, program: kopt.Program, capsys: pytest.CaptureFixture[str]) -> None:
    speak = program.kernel("speak", device)
    speak(1, 1, (4,))
    speak(1, 1, (-1,))
    with pytest.raises(kopt.KernelError, match="n must be positive") as caught:
        device.synchronize()
    assert (caught.value.frames[0].file, caught.value.frames[0].line) == ("speak.py", 7)
    assert capsys.readouterr().out == "n = 4\nn = -1\n"
    device.synchronize()


def test_the_interpreter_finds_a_race(program: kopt.Program) -> None:
    with pytest.raises(kopt.FaultError, match="race.*`out`") as caught:
        out = kopt.zeros((), "i8", "interp", name="out")
        program.kernel("race", "interp")(1, 2, (out,))
        out.get()
    assert (caught.value.frames[0].file, caught.value.frames[0].line) == ("race.py", 3)


def test_prints_arrive_at_exit() -> None:
    script = "import kopt, sys; kopt.Program(sys.argv[1]).kernel('speak', 'host')(1, 1, (9,))"
    assert python("-c", script, HERE / "kernels.mlir").stdout == "n = 9\n"


def test_a_forked_child_opens_its_own_device() -> None:
    script = """if True:
        import kopt, os
        old = kopt.full(1, 3, device="host")
        if os.fork():
            os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
        try:
            old.get()
        except kopt.UsageError as error:
            print(error, kopt.full(1, 4, device="host").item())"""
    assert python("-c", script).stdout.endswith("pass it by pickle 4\n")


@pytest.mark.parametrize(("kind", "launches"), [("host", 1), ("host", 5000), ("interp", 1)])
def test_ctrl_c_ends_a_wait_for_an_endless_kernel(kind: str, launches: int) -> None:
    script = f"""if True:
        import kopt, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        slow = kopt.Program(sys.argv[1]).kernel("slow", "{kind}")
        out = kopt.full((), 3, device="{kind}")
        print(flush=True)
        for _ in range({launches}):
            slow(1, 1, (1 << 60, out))
        out.get()"""
    command = [sys.executable, "-c", script, str(HERE / "kernels.mlir")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout and child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_arrays_of_gpu_libraries(device: kopt.Device, program: kopt.Program, library: str) -> None:
    if library == "cupy" and device.kind != "cuda":
        pytest.skip("CuPy needs an NVIDIA GPU")
    xp = pytest.importorskip(library)
    where = {"device": "cuda" if device.kind == "cuda" else "cpu"} if library == "torch" else {}
    saxpy = program.kernel("saxpy", device)
    x = xp.arange(6, dtype=xp.float32, **where)
    saxpy(1, 32, (10, x[1::2], x[::2]))
    assert x.tolist() == [10, 1, 32, 3, 54, 5]
    if device.kind == "cuda":
        stream = xp.cuda.Stream() if library == "torch" else xp.cuda.Stream(non_blocking=True)
        with xp.cuda.stream(stream) if library == "torch" else stream:
            big = xp.ones(1 << 24, dtype=xp.float32, **where)
            saxpy(1 << 16, 256, (1, big, big))
            with kopt.Stream.from_external(stream):
                saxpy(1 << 16, 256, (1, big, big))
            assert float(big.min()) == 4
        assert xp.asarray(kopt.asarray(x[::2])).tolist() == [10, 32, 54]
    if device.kind in ("cuda", "host"):
        xp.from_dlpack(kopt.asarray(x, device=device, copy=False)[1::2])[:] = 0
        assert x.tolist() == [10, 0, 32, 0, 54, 0]
