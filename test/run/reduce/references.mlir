// A stand-in for kopt-run makes `wrong` a device that computes 3 - 2 for 3 + 2. An input that stores an address
// differs on it too, but then the references do not agree.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: kopt-reduce %s --launch=%S/Inputs/launch.toml --runner=%S/Inputs/wrong-device.sh --device=wrong -o kept.mlir
// RUN: FileCheck %s < kept.mlir
// CHECK: arith.addi

// Results that hold an address are refused from the start, also if the suspect is the second reference.

// RUN: sed 's/store %%sum/store %%address/' %s > address.mlir
// RUN: not kopt-reduce address.mlir --launch=%S/Inputs/launch.toml --device=host 2>&1 | FileCheck %s --check-prefix=OWN
// OWN: there is nothing to reduce: host does not agree with its own last run either, {{.*}} --reference=interp

// With the interpreter alone, nothing keeps them out.

// RUN: kopt-reduce address.mlir --launch=%S/Inputs/launch.toml --device=host --reference=interp -o drifted.mlir
// RUN: FileCheck %s --check-prefix=DRIFTED < drifted.mlir
// DRIFTED: mem.to_int

// No input is replaced, but for an earlier result.

// RUN: cp %S/Inputs/launch.toml launch.toml
// RUN: not kopt-reduce %s --launch=launch.toml -o launch.toml 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: diff launch.toml %S/Inputs/launch.toml
// INPUT: error: the output would replace the input launch.toml

func.func @k(%out: !mem.ptr<global>, %n: i64) attributes {gpu.kernel} {
  %address = mem.to_int %out : !mem.ptr<global>
  %two = arith.constant 2 : i64
  %sum = arith.addi %n, %two : i64
  mem.store %sum, %out align 8 : i64, !mem.ptr<global>
  return
}
