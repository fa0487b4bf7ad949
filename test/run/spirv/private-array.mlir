// Each work-item keeps its own array, although only a pointer into it crosses the barrier.

// REQUIRES: opencl
// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=opencl --check-passes | FileCheck %s
// CHECK: x: i32[8] = [0, 1, 2, 3, 4, 5, 6, 7]

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %own = arith.index_cast %id : index to i32
  %array = mem.alloca 64 align 4
  %zero = memref.load %x[%id] : memref<8xi32>
  %at = arith.extui %zero : i32 to i64
  %place = mem.offset inbounds %array, %at : !mem.ptr<private>
  mem.store %own, %place align 4 flags<volatile> : i32, !mem.ptr<private>
  gpu.barrier
  %kept = mem.load %place align 4 flags<volatile> : !mem.ptr<private> -> i32
  memref.store %kept, %x[%id] : memref<8xi32>
  return
}
