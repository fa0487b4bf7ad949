// A buffer that the workgroup shares is no slot, however its space is spelled.
// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --allow-unregistered-dialect --launch=%t.toml --device=interp -p 'builtin.module(sroa,mem2reg)' | FileCheck %s
// CHECK: x: i32[8] = [45, 45, 45, 45, 45, 45, 45, 45]

!shared = memref<2xi32, #spirv.storage_class<Workgroup>>

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c45 = arith.constant 45 : i32
  %shared = memref.alloca() : !shared
  %own = gpu.thread_id x
  %is_first = arith.cmpi eq, %own, %c0 : index
  cf.cond_br %is_first, ^write, ^read
^write:
  memref.store %c45, %shared[%c0] : !shared
  cf.br ^read
^read:
  gpu.barrier
  %0 = memref.load %shared[%c0] : !shared
  %id = gpu.global_id x
  memref.store %0, %x[%id] : memref<8xi32>
  return
}
