// A launch shares the variables that it names with the host.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}

memref.global "private" @cell : memref<i32> = dense<1>

func.func @main() {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%x, %y, %z) in (%sx = %one, %sy = %one, %sz = %one) {
    %cell = memref.get_global @cell : memref<i32>
    memref.store %seven, %cell[] : memref<i32>
    gpu.terminator
  }
  // CHECK: 7
  %cell = memref.get_global @cell : memref<i32>
  %read = memref.load %cell[] : memref<i32>
  vector.print %read : i32
  return
}
