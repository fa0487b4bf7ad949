// A failure shows the line, and leaves an existing output file as it was.
// RUN: echo precious > %t.out
// RUN: not kopt %s --lower-printf -o %t.out 2>&1 | FileCheck %s --strict-whitespace
// RUN: grep precious %t.out

// RUN: not kopt %s --lower-printf --diagnostics-format=json 2>&1 | FileCheck %s --check-prefix=JSON
// JSON: {"severity":"error",{{.*}}"message":"this printf's format takes 1 arguments{{.*}}"frames":[{"function":"","file":"{{.*}}failure.mlir","line":22,"column":3}]

// RUN: not kopt %s --lower-printf --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: IR Dump After LowerPrintf Failed (lower-printf)

// RUN: not kopt %s --cse --lower-printf --mlir-pass-pipeline-crash-reproducer=%t.mlir
// RUN: FileCheck %s --check-prefix=SAVED < %t.mlir
// RUN: not kopt %t.mlir --run-reproducer 2>&1 | FileCheck %s --check-prefix=REPLAY
// SAVED: // kopt-reproducer 1: "any(lower-printf)"
// REPLAY: failure.mlir:22:3: error: this printf's format

// CHECK:      failure.mlir:22:3: error: this printf's format
// CHECK-NEXT: {{^}}22 |   gpu.printf "%d"
// CHECK-NEXT: {{^}}   |   ^
func.func @k() attributes {gpu.kernel} {
  gpu.printf "%d"
  return
}
