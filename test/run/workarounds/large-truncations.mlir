// Large numbers that still have a fraction.

// REQUIRES: vulkan
// RUN: kopt-run %s --launch=%S/Inputs/fractions.toml --device=interp --out-dir=%t.expected
// RUN: kopt-run %s --launch=%S/Inputs/fractions.toml --device=vulkan --features=+large-truncations --out-dir=%t.actual
// RUN: diff -r %t.expected %t.actual

func.func @k(%x: memref<10xf64>, %out: memref<10x5xf64>) attributes {gpu.kernel} {
  %first = arith.constant 0 : index
  %i = gpu.thread_id x
  %value = memref.load %x[%i] : memref<10xf64>
  %0 = math.trunc %value : f64
  %1 = math.floor %value : f64
  %2 = math.ceil %value : f64
  %3 = math.roundeven %value : f64
  %4 = math.round %value : f64
  %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xf64>
  vector.store %all, %out[%i, %first] : memref<10x5xf64>, vector<5xf64>
  return
}
