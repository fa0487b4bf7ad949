// RUN: kopt-run %s %S/Inputs/library.ll --launch=%S/Inputs/launch.toml --device=interp | FileCheck %s
// RUN: kopt-run %s %S/Inputs/library.ll --launch=%S/Inputs/launch.toml --device=host | FileCheck %s
// CHECK: [21]

// RUN: echo 'gpu.module @m { func.func @triple(%%x: i32) -> i32 { return %%x : i32 } }' > %t.library.mlir
// RUN: echo 'declare i32 @triple(i32) define ptx_kernel void @run(ptr %%p) { %%x = call i32 @triple(i32 4) store i32 %%x, ptr %%p ret void }' > %t.ll
// RUN: kopt-run %t.ll %t.library.mlir --launch=%S/Inputs/launch.toml --device=host | FileCheck %s --check-prefix=REVERSE
// REVERSE: [4]

// An overlay replaces a kernel of a gpu.module too.
// RUN: echo 'func.func @run(%%out: memref<1xi32>) { %%i = arith.constant 0 : index %%x = arith.constant 4 : i32 memref.store %%x, %%out[%%i] : memref<1xi32> return }' > %t.overlay.mlir
// RUN: kopt-run %s --overlay=%t.overlay.mlir --launch=%S/Inputs/launch.toml --device=host | FileCheck %s --check-prefix=REVERSE
gpu.module @kernels {
  func.func private @triple(i32) -> i32
  gpu.func @run(%out: memref<1xi32>) kernel {
    %first = arith.constant 0 : index
    %seven = arith.constant 7 : i32
    %x = func.call @triple(%seven) : (i32) -> i32
    memref.store %x, %out[%first] : memref<1xi32>
    gpu.return
  }
}
