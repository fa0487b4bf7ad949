"""Programs, their code, their diagnostics and the cache."""

import pickle
import re
import threading
import time
from pathlib import Path

import kopt
import pytest
from conftest import HERE, python

LLVM = """
target triple = "nvptx64-nvidia-cuda"
define void @answer(ptr %out) {
  %value = call i32 @value()
  store i32 %value, ptr %out
  ret void
}
declare i32 @value()
"""
VALUE = 'target triple = "nvptx64-nvidia-cuda"\ndefine i32 @value() { ret i32 42 }'


@pytest.mark.parametrize(
    ("target", "word"),
    [
        ("cuda:sm_90", ".entry answer"),
        ("amdgpu", "s_endpgm"),
        ("opencl", "Kernel"),
        ("vulkan", "GLCompute"),
        ("host", "ret"),
    ],
)
def test_llvm_sources_link_for_every_target(target: str, word: str) -> None:
    assert word in kopt.Program(LLVM, VALUE, kernels="answer").emit(target, "asm")


def test_forms_of_code(program: kopt.Program) -> None:
    assert program.emit("vulkan").startswith(b"\x03\x02\x23\x07")
    assert "memref." not in program.emit("vulkan", "mlir")
    with pytest.raises(ValueError, match="none of code"):
        program.emit("cuda", "sass")  # type: ignore[call-overload]
    with pytest.raises(kopt.CompileError, match="cuda"):
        program.emit("cdua")


def test_a_bundle_is_a_source() -> None:
    bundle = kopt.Program(LLVM, VALUE, kernels=["answer"]).emit("host", "bundle")
    out = kopt.zeros(1, "i4", "host")
    kopt.Program(bundle).kernel("answer", "host")(1, 1, (out,))
    assert out.item() == 42


def test_an_error_has_its_place_and_pickles() -> None:
    source = kopt.Source("bad.mlir", b"func.func @f() {\n  arith.adi\n}")
    with pytest.raises(kopt.CompileError, match="arith.addi") as caught:
        kopt.Program(source).emit("cuda")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.frames[0].file, copy.frames[0].line) == ("bad.mlir", 2)
    assert str(copy) == str(caught.value)


@pytest.mark.parametrize("source", [b"\xff\xfe\x00", b"BC\xc0\xde junk", "define void @f( {"])
def test_junk_is_refused(source: str | bytes) -> None:
    with pytest.raises(kopt.CompileError):
        kopt.Program(source).emit("cuda")


def test_a_missing_file_is_named() -> None:
    with pytest.raises(FileNotFoundError, match="absent.mlir"):
        kopt.Program("absent.mlir")


def test_a_warning_is_issued() -> None:
    with pytest.warns(kopt.CompileWarning, match="has no kernel"):
        kopt.Program(VALUE).emit("cuda")


def test_the_report_stays_in_its_frame() -> None:
    report = kopt.Program(kopt.Source("<b>.mlir", (HERE / "kernels.mlir").read_bytes())).report("vulkan")
    assert "structurize" in report.html
    assert "OpEntryPoint" in report.html
    assert "<b>.mlir" not in report.html
    assert re.fullmatch("<iframe [^<>]*></iframe>", report._repr_html_())
    assert "error:" in kopt.Program("func.fun").report().html


def test_other_threads_run_during_a_compilation() -> None:
    thread = threading.Thread(
        target=kopt.Program(HERE / "kernels.mlir", compiler=kopt.Compiler()).emit, args=["amdgpu"]
    )
    turns = 0
    thread.start()
    while thread.is_alive():
        time.sleep(0.0005)
        turns += 1
    assert turns > 3


def test_processes_share_a_cache(tmp_path: Path) -> None:
    program = kopt.Program(LLVM, VALUE, kernels="answer", compiler=kopt.Compiler(tmp_path / "cache"))
    kernel = program.kernel("answer", "host")
    assert pickle.loads(pickle.dumps(kernel)) is kernel
    (tmp_path / "kernel").write_bytes(pickle.dumps(kernel))
    script = """if True:
        import kopt, pickle, sys
        kernel = pickle.load(open(sys.argv[1], "rb"))
        out = kopt.zeros(1, "i4", kernel.device)
        kernel(1, 1, (out,))
        print(out.item(), kernel.program.compiler.statistics.compiles)"""
    assert python("-c", script, tmp_path / "kernel").stdout == "42 0\n"
