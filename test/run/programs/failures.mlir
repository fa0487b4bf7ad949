// RUN: not kopt-run %s 2>&1 | FileCheck %s --check-prefix=MAIN
// MAIN: the input has no host function 'main' to run
// MAIN: --launch=FILE

// RUN: not kopt-run %s -e takes 2>&1 | FileCheck %s --check-prefix=TAKES
// TAKES: an entry point has no parameters
func.func @takes(%x: i32) {
  return
}

// RUN: not kopt-run %s -e throws 2>&1 | FileCheck %s --check-prefix=THROWS --implicit-check-not=after
// THROWS: in the kernel
func.func @throws() {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %false = arith.constant false
    cf.assert %false, "in the kernel"
    gpu.terminator
  }
  vector.print str "after\n"
  return
}

// RUN: not kopt-run %s -e copies 2>&1 | FileCheck %s --check-prefix=COPIES
func.func @copies() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%c1) : memref<?xf32>
  %b = gpu.alloc(%c2) : memref<?xf32>
  // COPIES: failures.mlir:[[@LINE+1]]:3: error: a memref of the shape [2] is copied to one of [1]
  gpu.memcpy %a, %b : memref<?xf32>, memref<?xf32>
  return
}

// RUN: not kopt-run %s -e calls 2>&1 | FileCheck %s --check-prefix=CALLS
// CALLS: error: {{.*}}elsewhere
func.func private @elsewhere()
func.func @calls() {
  call @elsewhere() : () -> ()
  return
}
