// A whole program: `kopt-run examples/program.mlir` runs @main, which launches a kernel and prints what it wrote.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %squares = memref.alloc() : memref<4xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %square = arith.muli %x, %x : index
    memref.store %square, %squares[%x] : memref<4xindex>
    gpu.terminator
  }
  %all = vector.load %squares[%c0] : memref<4xindex>, vector<4xindex>
  vector.print %all : vector<4xindex>
  memref.dealloc %squares : memref<4xindex>
  return
}
