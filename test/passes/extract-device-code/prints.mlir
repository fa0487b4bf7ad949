// RUN: not kopt %s --target=cuda 2>&1 | FileCheck %s

func.func @kernel(%v: vector<2xf32>) attributes {gpu.kernel} {
  // CHECK: prints.mlir:[[@LINE+2]]:3: error: a kernel cannot use 'vector.print', which is for host code
  // CHECK: help: print with 'gpu.printf'
  vector.print %v : vector<2xf32>
  return
}
