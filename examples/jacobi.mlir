// One step of Jacobi's method for Laplace's equation. A work-item takes one inner point of the n x n grid, and raises
// `moved` if its point moves by more than `tolerance`. examples/c/jacobi.c launches it until none does.

func.func @relax(%next: memref<?x?xf32>, %last: memref<?x?xf32>, %moved: memref<i32>, %tolerance: f32)
    attributes {gpu.kernel} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = memref.dim %last, %zero : memref<?x?xf32>
  %left = gpu.global_id x
  %above = gpu.global_id y
  %x = arith.addi %left, %one : index
  %y = arith.addi %above, %one : index
  %right = arith.addi %x, %one : index
  %below = arith.addi %y, %one : index
  %in_row = arith.cmpi ult, %right, %n : index
  %in_column = arith.cmpi ult, %below, %n : index
  %is_inner = arith.andi %in_row, %in_column : i1
  scf.if %is_inner {
    %west = memref.load %last[%y, %left] : memref<?x?xf32>
    %east = memref.load %last[%y, %right] : memref<?x?xf32>
    %north = memref.load %last[%above, %x] : memref<?x?xf32>
    %south = memref.load %last[%below, %x] : memref<?x?xf32>
    %old = memref.load %last[%y, %x] : memref<?x?xf32>
    %across = arith.addf %west, %east : f32
    %down = arith.addf %north, %south : f32
    %sum = arith.addf %across, %down : f32
    %quarter = arith.constant 0.25 : f32
    %new = arith.mulf %sum, %quarter : f32
    memref.store %new, %next[%y, %x] : memref<?x?xf32>
    %change = arith.subf %new, %old : f32
    %distance = math.absf %change : f32
    %has_moved = arith.cmpf ogt, %distance, %tolerance : f32
    scf.if %has_moved {
      %yes = arith.constant 1 : i32
      %was = memref.atomic_rmw ori %yes, %moved[] : (i32, memref<i32>) -> i32
    }
  }
  return
}
