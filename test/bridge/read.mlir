// REQUIRES: bridge, mlir-opt
// RUN: kopt %s | FileCheck %s
// RUN: mlir-opt %s --emit-bytecode -o %t.mlirbc && kopt %t.mlirbc | FileCheck %s
// CHECK: "affine.apply"(%arg0) <{map = affine_map<(d0) -> (d0 * 2)>}>

// RUN: sed 's/affine.apply/affine.aply/' %s > %t.mlir && not kopt %t.mlir 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: .mlir:13:8: error: custom op 'affine.aply' is unknown

// RUN: not kopt %s --run-upstream=pipeline=no-such-pass 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: error: upstream MLIR:

func.func @twice(%i: index) -> index {
  %j = affine.apply affine_map<(d) -> (d * 2)>(%i)
  return %j : index
}
