// RUN: kopt %s --create-kernels --split-input-file | FileCheck %s

// The fill only starts the sums, so the function has one step, and gives it its name.
// CHECK-LABEL: func.func @matvec(
// CHECK-NOT:     linalg
// CHECK:         gpu.launch_func @matvec_kernels::@matvec blocks
// CHECK-NEXT:    return
// CHECK:       gpu.func @matvec(%arg0: memref<?x8xf32>, %arg1: memref<8xf32>, %arg2: memref<?xf32>) kernel
// CHECK:         %[[SUM:.*]] = scf.for {{.*}} iter_args(%{{.*}} = %cst)
// CHECK:           arith.mulf {{.*}} fastmath<contract>
// CHECK:         memref.store %[[SUM]], %arg2
func.func @matvec(%a: memref<?x8xf32>, %x: memref<8xf32>, %y: memref<?xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%y : memref<?xf32>)
  linalg.matvec ins(%a, %x : memref<?x8xf32>, memref<8xf32>) outs(%y : memref<?xf32>)
  return
}

// -----

// CHECK-LABEL: func.func @two_steps(
// CHECK:         %[[TEMPORARY:.*]] = memref.alloc()
// CHECK:         gpu.launch_func @two_steps_kernels::@two_steps_0 {{.*}} args(%arg0 : memref<8xf32>, %[[TEMPORARY]] :
// CHECK:         scf.for
// CHECK:           gpu.launch_func @two_steps_kernels::@two_steps_1
func.func @two_steps(%x: memref<8xf32>) {
  %temporary = memref.alloc() : memref<8xf32>
  linalg.exp ins(%x : memref<8xf32>) outs(%temporary : memref<8xf32>)
  affine.for %time = 0 to 3 {
    linalg.add ins(%x, %temporary : memref<8xf32>, memref<8xf32>) outs(%x : memref<8xf32>)
  }
  return
}

// -----

// What a step calls runs in each of its work-items.
// CHECK-LABEL: func.func private @clear(
// CHECK-NEXT:    linalg.fill
// CHECK:       gpu.func @rows(
// CHECK:         func.call @clear
func.func private @clear(%row: memref<4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%row : memref<4xf32>)
  return
}

func.func @rows(%y: memref<8xf32>, %x: f32) {
  scf.forall (%i) in (8) {
    %row = memref.alloca() : memref<4xf32>
    func.call @clear(%row, %x) : (memref<4xf32>, f32) -> ()
    %first = affine.load %row[0] : memref<4xf32>
    memref.store %first, %y[%i] : memref<8xf32>
  }
  return
}

// -----

// CHECK-LABEL: func.func @explicit(
// CHECK-NEXT:    linalg.fill
// CHECK-NOT:   gpu.module
func.func @explicit(%y: memref<8xf32>, %x: f32) attributes {gpu.kernel} {
  linalg.fill ins(%x : f32) outs(%y : memref<8xf32>)
  return
}
