"""Walking, building and rewriting IR, and passes in Python."""

import contextlib
import pickle
import random
from collections.abc import Callable
from typing import Any

import kopt
import numpy as np
import pytest
from conftest import HERE
from kopt import ir

DOUBLE = """
func.func @double(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32
  return %y : f32
}"""


def add_instead_of_doubling(module: ir.Module) -> None:
    for product in module.walk("arith.mulf"):
        x, factor = product.operands
        if isinstance(factor.owner, ir.Operation) and factor.owner.attributes["value"].value == 2:
            product.replace_with(ir.Builder.before(product).insert("arith.addf %x, %x : f32", x=x).result)


def test_walking() -> None:
    module = ir.parse(DOUBLE)
    _, function, constant, product, end = module.walk()
    assert [op.name for op in function.walk()] == ["func.func", "arith.constant", "arith.mulf", "func.return"]
    assert product.parent == function
    assert function.parent == module.operation
    assert product.operands[0] == function.regions[0].blocks[0].arguments[0]
    assert constant.result.users == [product]
    assert end.operands[0].type == "f32"
    assert product.location[0].line == 4
    assert str(product) == "%0 = arith.mulf %arg0, %cst : f32"
    assert str(pickle.loads(pickle.dumps(module))) == str(module)


def test_attributes() -> None:
    module = ir.parse(DOUBLE)
    _, function, constant, product, _ = module.walk()
    assert constant.attributes["value"] == ir.Attribute("2.0 : f32")
    function.attributes["sym_name"] = 'a "b"\n'
    function.attributes["extra"] = {"list": [1, 0.1, True, "é"]}
    product.attributes["fastmath"] = ir.Attribute("#arith.fastmath<nnan>")
    again = ir.parse(module).walk()
    assert again[1].attributes["sym_name"].value == 'a "b"\n'
    assert again[1].attributes["extra"].value == {"list": [1, 0.1, True, "é"]}
    assert "fastmath<nnan>" in str(again[3])
    with pytest.raises(kopt.UsageError, match="cannot be removed"):
        del constant.attributes["value"]
    with pytest.raises(kopt.UsageError, match="cannot be 1"):
        product.attributes["fastmath"] = 1


def test_a_built_kernel_runs() -> None:
    module = ir.parse()
    attributes = {
        "sym_name": "put",
        "function_type": ir.Attribute("(memref<i32>) -> ()"),
        "gpu.kernel": ir.Attribute("unit"),
    }
    body = ir.Builder.at_end(module.body).create("func.func", attributes=attributes, regions=1).regions[0]
    entry, end = body.add_block("memref<i32>"), body.add_block("i32")
    builder = ir.Builder.at_end(entry)
    seven = builder.create("arith.constant", results=["i32"], attributes={"value": ir.Attribute("7 : i32")})
    builder.create("cf.br", seven.results, successors=[end])
    ir.Builder.at_end(end).insert(
        "memref.store %x, %to[] : memref<i32>\nreturn", x=end.arguments[0], to=entry.arguments[0]
    )
    assert seven.location[0].file == __file__
    out = np.zeros((), "i4")
    kopt.Program(module).kernel("put", "interp")(1, 1, (out,))
    assert out == 7


def test_a_pass_in_python_stands_between_kopts() -> None:
    module = ir.parse(DOUBLE)
    module.run(["func.func(cse)", add_instead_of_doubling, "canonicalize"])
    assert [op.name for op in module.walk()][2:] == ["arith.addf", "func.return"]
    assert "add-instead-of-doubling" in kopt.Program(DOUBLE, pipeline=add_instead_of_doubling).report().html


def test_a_pass_in_python_changes_what_runs(device: kopt.Device) -> None:
    def swap_operands(module: ir.Module) -> None:
        (fma,) = module.walk("math.fma")
        _, x, y = fma.operands
        fma.set_operand(1, y)
        fma.set_operand(2, x)

    y = np.array([3], "f4")
    saxpy = kopt.Program(HERE / "kernels.mlir", pipeline=swap_operands).kernel("saxpy", device)
    saxpy(1, 1, (10, np.array([1], "f4"), y))
    assert y == 31


def test_a_failed_pipeline_loses_nothing() -> None:
    def breaks(module: ir.Module) -> None:
        module.walk("func.return")[0].erase()

    def raises(module: ir.Module) -> None:
        breaks(module)
        raise KeyError("mine")

    module = ir.parse(DOUBLE)
    before = str(module)
    product = module.walk()[3]
    with pytest.raises(KeyError, match="mine"):
        module.run(raises)
    with pytest.raises(kopt.CompileError, match="terminator"):
        module.run(breaks)
    with pytest.raises(kopt.CompileError, match="canonicalize"):
        module.run("canonicalise")
    assert (str(module), product.name) == (before, "arith.mulf")


def test_stale_handles() -> None:
    module = ir.parse(DOUBLE)
    _, function, constant, product, _ = module.walk()
    result = product.result
    with pytest.raises(kopt.UsageError, match="still uses"):
        constant.erase()
    add_instead_of_doubling(module)
    kept: list[ir.Module] = []
    uses: list[Callable[[], object]] = [
        lambda: product.name,
        lambda: result.type,
        lambda: constant.replace_with(result),
    ]
    for use in uses:
        pytest.raises(kopt.StaleHandleError, use).match("erased")
    module.run(kept.append)
    pytest.raises(kopt.StaleHandleError, function.walk).match("pipeline has run")
    pytest.raises(kopt.StaleHandleError, kept[0].walk).match("has returned")
    assert repr(function) == "<stale Operation>"


def test_changes_that_would_break_the_structure() -> None:
    module = ir.parse(HERE / "kernels.mlir")
    (branch,) = module.walk("scf.if")
    with pytest.raises(kopt.UsageError, match="inside itself"):
        branch.move_before(branch.walk()[1])
    with pytest.raises(kopt.UsageError, match="different functions"):
        branch.set_operand(0, module.walk("gpu.thread_id")[0].result)
    with pytest.raises(kopt.UsageError, match="in no block"):
        module.operation.erase()
    block = branch.regions[0].blocks[0]
    with pytest.raises(kopt.UsageError, match="nest at most"):
        while True:
            block = ir.Builder.at_end(block).create("scf.execute_region", regions=1).regions[0].add_block()


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_are_done_or_refused(seed: int) -> None:
    choose = random.Random(seed).choice
    module = ir.parse(HERE / "kernels.mlir")
    function = choose(module.walk("func.func"))
    ops = function.walk()
    values = [value for op in ops for value in op.results + op.operands]
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    edits: list[Callable[[ir.Operation], Any]] = [
        lambda _: choose(ops[1:]).erase(),
        lambda op: op.move_after(choose(ops)),
        lambda op: ops.append(op.clone_before(choose(ops))),
        lambda op: op.replace_with(choose(values)),
        lambda op: op.set_operand(0, choose(values)),
        lambda op: op.attributes.clear(),
        lambda op: ir.Builder.after(op).insert("cf.br ^to", to=choose(blocks)),
        lambda _: choose(values).replace_all_uses_with(choose(values)),
        lambda _: setattr(choose(values), "type", "i7"),
        lambda _: choose(blocks[1:] or blocks).erase(),
        lambda op: (str(op), str(module)),
        lambda _: module.clone().run("canonicalize"),
    ]
    for _ in range(150):
        with contextlib.suppress(kopt.UsageError, kopt.StaleHandleError, kopt.CompileError):
            choose(edits)(choose(ops))
    assert "module" in str(module)
