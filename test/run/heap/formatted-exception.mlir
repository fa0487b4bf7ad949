// The values in the message are those of the work-item that threw.
//
// DEFINE: %{args} = %s --launch=%S/Inputs/eight.toml 2>&1
// RUN: not kopt-run %{args} --device=interp | FileCheck %s
// RUN: not kopt-run %{args} --device=host | FileCheck %s
// RUN: %if opencl %{ not kopt-run %{args} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ not kopt-run %{args} --device=vulkan | FileCheck %s %}
// CHECK:      raised an exception: level: {6} is 0x06, or **-6
// CHECK-NEXT: by work-item [2, 0, 0] of workgroup [1, 0, 0]

func.func @count(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i64
  %c6 = arith.constant 6 : i64
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %is_bad = arith.cmpi eq, %i, %c6 : i64
  cf.cond_br %is_bad, ^throw, ^done
^throw:
  %negated = arith.subi %c0, %i : i64
  debug.throw_formatted "level" "{{{u}}} is {x:#04}, or {i:*>4}"(%i, %i, %negated)
  debug.throw "level" ""
^done:
  return
}
