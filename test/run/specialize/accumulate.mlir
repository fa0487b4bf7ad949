// A specialized kernel loses its bounds check, gives the same result, and runs only as promised.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// RUN: kopt %s --target=cuda --specialize=%{launch} --emit=mlir | FileCheck %s --implicit-check-not=state
// CHECK-COUNT-4: mem.load {{.*}} flags<invariant>

// RUN: kopt-run %s --launch=%{launch} --specialize=%{launch} --check-passes | FileCheck %s --check-prefix=SUM
// RUN: kopt-run %s --launch=%{launch} --device=interp --pass-pipeline='builtin.module(convert-scf-to-cf)' | FileCheck %s --check-prefix=SUM
// SUM: 4, 4, 4
// SUM: 384

// RUN: kopt %s --target=host:x86-64 --specialize=%{launch} --emit=bundle -o %t.bundle
// RUN: sed 's/block = .8./block = [4]/' %{launch} > %t.toml
// RUN: not kopt-run %t.bundle --launch=%t.toml 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: sed 's/buffer = "y"/buffer = "x"/' %{launch} > %t.toml
// RUN: not kopt-run %t.bundle --launch=%t.toml 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: {{specialized|requires `block = .8, 1, 1.`}}

func.func @accumulate(%x: memref<?xi32>, %y: memref<?xi32>, %sum: memref<1xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %first = gpu.global_id x
  %width = gpu.block_dim x
  %groups = gpu.grid_dim x
  %stride = arith.muli %width, %groups : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  %m = memref.dim %y, %c0 : memref<?xi32>
  scf.for %i = %first to %n step %stride {
    %inside = arith.cmpi ult, %i, %m : index
    cf.assert %inside, "y is too short"
    %a = memref.load %x[%i] : memref<?xi32>
    %b = memref.load %y[%i] : memref<?xi32>
    %c = arith.addi %a, %b : i32
    memref.store %c, %y[%i] : memref<?xi32>
    %old = memref.atomic_rmw addi %a, %sum[%c0] : (i32, memref<1xi32>) -> i32
  }
  return
}
