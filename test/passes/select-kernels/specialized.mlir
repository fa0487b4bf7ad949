// The launch file of --specialize may launch kernels that --only leaves out, but not those alone.

// DEFINE: %{kopt} = kopt %s --target=cuda --specialize=%S/Inputs/both.toml --emit=mlir
// RUN: %{kopt} --only=second | FileCheck %s --implicit-check-not=func.func
// RUN: not %{kopt} --only=third 2>&1 | FileCheck %s --check-prefix=NONE

// NONE: both.toml:{{.*}} unknown kernel `first`

func.func @first(%out: !mem.ptr<global>, %value: i32) attributes {gpu.kernel} {
  mem.store %value, %out align 4 : i32, !mem.ptr<global>
  return
}

// CHECK: func.func @second
// CHECK:   arith.constant 5678 : i32
func.func @second(%out: !mem.ptr<global>, %value: i32) attributes {gpu.kernel} {
  mem.store %value, %out align 4 : i32, !mem.ptr<global>
  return
}

func.func @third() attributes {gpu.kernel} {
  return
}
