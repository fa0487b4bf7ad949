// The kernels of surroundings.c.

func.func @constants(%out: memref<3xf32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rounded = arith.constant 0.7 : f32
  %subnormal = arith.constant 1.0e-40 : f32
  %two = arith.constant 2.0 : f32
  %folded = math.sqrt %two : f32
  memref.store %rounded, %out[%c0] : memref<3xf32>
  memref.store %subnormal, %out[%c1] : memref<3xf32>
  memref.store %folded, %out[%c2] : memref<3xf32>
  return
}

// Frees the object in `cell`, and leaves a new one there that takes most of the heap.
func.func @renew(%cell: !mem.ptr<global>) attributes {gpu.kernel} {
  %old = mem.load %cell align 8 : !mem.ptr<global> -> !mem.ptr<generic>
  mem.free %old
  %size = arith.constant 64 : i64
  %new = mem.new %size {untyped}
  mem.store %new, %cell align 8 : !mem.ptr<generic>, !mem.ptr<global>
  return
}
