// One work-item throws inside a recursive call, while the others loop around a barrier for ever.
// RUN: not kopt-run %s --launch=%S/Inputs/launch.toml --device=interp 2>&1 | FileCheck %s
// RUN: not kopt-run %s --launch=%S/Inputs/launch.toml --device=host 2>&1 | FileCheck %s
// CHECK: raised an exception: depth: too deep
// CHECK: work-item [5, 0, 0]
// CHECK: walk.py:7

func.func private @descend(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %more = arith.cmpi ne, %n, %zero : index
  debug.assert %more, "depth" "too deep" loc("walk.py":7:1)
  %less = arith.subi %n, %one : index
  call @descend(%less) : (index) -> ()
  return
}

func.func @k() attributes {gpu.kernel} {
  %five = arith.constant 5 : index
  %item = gpu.thread_id x
  %is_chosen = arith.cmpi eq, %item, %five : index
  cf.cond_br %is_chosen, ^chosen, ^wait
^chosen:
  call @descend(%item) : (index) -> ()
  cf.br ^wait
^wait:
  gpu.barrier
  cf.br ^wait
}
