// REQUIRES: bridge, mlir-opt
// RUN: kopt %s | FileCheck %s
// RUN: mlir-opt %s --emit-bytecode -o %t.mlirbc && kopt %t.mlirbc | FileCheck %s
// CHECK: "shape.size_to_index"(%arg0) : (index) -> index

// RUN: sed 's/shape.size_to/shape.sise_to/' %s > %t.mlir && not kopt %t.mlir 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: .mlir:16:8: error: custom op 'shape.sise_to_index' is unknown

// RUN: not kopt %s --run-upstream=pipeline=no-such-pass 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: error: upstream MLIR:

// RUN: mlir-opt %root/examples/program.mlir --emit-bytecode -o %t.program && kopt-run %t.program | FileCheck %s --check-prefix=RUNS
// RUNS: ( 0, 1, 4, 9 )

func.func @same(%i: index) -> index {
  %j = shape.size_to_index %i : index
  return %j : index
}
