// RUN: kopt %s --pass-pipeline='builtin.module(lower-launch-values)' | FileCheck %s
// RUN: kopt %s --pass-pipeline='builtin.module(set-target{name=cuda},lower-launch-values)' \
// RUN:   | FileCheck %s --check-prefix=CUDA

// CHECK-LABEL: func.func private @size
// CHECK-SAME:    %[[SIZE:.*]]: i32 {launch.from = #launch.from<dynamic_workgroup_size
// CHECK-NEXT:    return %[[SIZE]]
// CUDA-LABEL:  func.func private @size()
// CUDA-NEXT:     target.intrinsic cuda "llvm.nvvm.read.ptx.sreg.dynamic_smem_size"
func.func private @size() -> i32 {
  %size = mem.dynamic_workgroup_size
  return %size : i32
}

// CHECK-LABEL: func.func @caller_passes_it_on
// CHECK-SAME:    %arg1: i32 {launch.from = #launch.from<dynamic_workgroup_size
// CHECK-NOT:     launch.cooperative
// CHECK:         call @size(%arg1)
func.func @caller_passes_it_on(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %size = func.call @size() : () -> i32
  mem.store %size, %out align 4 : i32, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @workspace_makes_it_cooperative
// CHECK-SAME:    %arg1: i64 {launch.from = #launch.from<grid_workspace
// CHECK-SAME:    launch.cooperative
// CUDA-LABEL:  func.func @workspace_makes_it_cooperative(%arg0: !mem.ptr<global>)
// CUDA-SAME:     launch.cooperative
// CUDA:          "llvm.nvvm.read.ptx.sreg.envreg1"
// CUDA:          "llvm.nvvm.read.ptx.sreg.envreg2"
func.func @workspace_makes_it_cooperative(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %address = mem.grid_workspace
  mem.store %address, %out align 8 : i64, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @neither_gets_nothing() attributes {gpu.kernel}
func.func @neither_gets_nothing() attributes {gpu.kernel} {
  return
}
