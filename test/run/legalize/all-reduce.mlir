// Workgroups of one work-item, with a partial subgroup, and with more work-items than the tree has slots.
// RUN: kopt-run %s --launch=%S/Inputs/reductions.toml --device=host | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/reductions.toml --device=interp \
// RUN:   -p 'builtin.module(set-target{name=cuda features=+subgroups-in-order},lower-collectives)' | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/reductions.toml --device=interp \
// RUN:   -p 'builtin.module(set-target{name=cuda features=-subgroups},lower-collectives)' | FileCheck %s
// RUN: %if opencl %{ kopt-run %s --launch=%S/Inputs/reductions.toml --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ kopt-run %s --launch=%S/Inputs/reductions.toml --device=vulkan | FileCheck %s %}

// Each of the 2 + 70 + 531 work-items counts itself if both of its results are right.
// CHECK: checked{{.*}}603
func.func @workgroup(%checked: !mem.ptr<global>) attributes {gpu.kernel} {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  %nx = gpu.block_dim x
  %ny = gpu.block_dim y
  %nz = gpu.block_dim z
  %plane = arith.muli %z, %ny : index
  %row = arith.addi %plane, %y : index
  %start = arith.muli %row, %nx : index
  %linear = arith.addi %start, %x : index
  %area = arith.muli %nx, %ny : index
  %volume = arith.muli %area, %nz : index
  %id = arith.index_cast %linear : index to i64
  %count = arith.index_cast %volume : index to i64

  %sum = gpu.all_reduce add %id uniform {} : (i64) -> i64
  %short = arith.trunci %id : i64 to i16
  %greatest = gpu.all_reduce %short uniform {
  ^bb0(%a: i16, %b: i16):
    %is_less = arith.cmpi slt, %a, %b : i16
    cf.cond_br %is_less, ^second, ^first
  ^first:
    gpu.yield %a : i16
  ^second:
    gpu.yield %b : i16
  } : (i16) -> i16

  %one = arith.constant 1 : i64
  %last = arith.subi %count, %one : i64
  %pairs = arith.muli %count, %last : i64
  %triangle = arith.shrui %pairs, %one : i64
  %sum_is_right = arith.cmpi eq, %sum, %triangle : i64
  %long = arith.extsi %greatest : i16 to i64
  %greatest_is_right = arith.cmpi eq, %long, %last : i64
  %is_right = arith.andi %sum_is_right, %greatest_is_right : i1
  %score = arith.extui %is_right : i1 to i32
  %old = atomic.rmw add %checked, %score relaxed device : !mem.ptr<global>, i32
  return
}
