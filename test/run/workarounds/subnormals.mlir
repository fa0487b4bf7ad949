// Each op on all pairs of some subnormal numbers and their neighbours gives the interpreter's bits.

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/subnormals.toml
// DEFINE: %{same} = diff -r %t.expected %t.actual
// RUN: %{run} --device=interp --out-dir=%t.expected
// RUN: %if vulkan %{ %{run} --device=vulkan --out-dir=%t.actual && %{same} %}
// RUN: %if opencl %{ %{run} --device=opencl --out-dir=%t.actual && %{same} %}

// What is compiled for a device that may flush is also right on one that does not.
// RUN: %{run} --device=host --features=-denormals-f32,-denormals-f64 --out-dir=%t.actual && %{same}

func.func @f32(%x: memref<8xi32>, %out: memref<8x8x13xi32>, %other: memref<8xi64>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %j = gpu.thread_id y
  %first = memref.load %x[%i] : memref<8xi32>
  %second = memref.load %x[%j] : memref<8xi32>
  %a = arith.bitcast %first : i32 to f32
  %b = arith.bitcast %second : i32 to f32
  %r0 = arith.addf %a, %b : f32
  %r1 = arith.subf %a, %b : f32
  %r2 = arith.mulf %a, %b : f32
  %r3 = arith.divf %a, %b : f32
  %r4 = math.fma %a, %b, %a : f32
  %r5 = arith.negf %a : f32
  %r6 = math.absf %a : f32
  %r7 = math.floor %a : f32
  %r8 = math.ceil %a : f32
  %r9 = arith.minnumf %a, %b : f32
  %r10 = arith.maximumf %a, %b : f32
  %is_equal = arith.cmpf oeq, %a, %b : f32
  %r11 = arith.uitofp %is_equal : i1 to f32
  %is_less = arith.cmpf ult, %a, %b : f32
  %r12 = arith.uitofp %is_less : i1 to f32
  %all = vector.from_elements %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12 : vector<13xf32>
  %bits = arith.bitcast %all : vector<13xf32> to vector<13xi32>
  %c0 = arith.constant 0 : index
  vector.store %bits, %out[%i, %j, %c0] : memref<8x8x13xi32>, vector<13xi32>
  %is_diagonal = arith.cmpi eq, %i, %j : index
  scf.if %is_diagonal {
    %converted = arith.extf %a : f32 to f64
    %converted_bits = arith.bitcast %converted : f64 to i64
    memref.store %converted_bits, %other[%i] : memref<8xi64>
  }
  return
}

func.func @f64(%x: memref<8xi64>, %out: memref<8x8x13xi64>, %other: memref<8xi32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %j = gpu.thread_id y
  %first = memref.load %x[%i] : memref<8xi64>
  %second = memref.load %x[%j] : memref<8xi64>
  %a = arith.bitcast %first : i64 to f64
  %b = arith.bitcast %second : i64 to f64
  %r0 = arith.addf %a, %b : f64
  %r1 = arith.subf %a, %b : f64
  %r2 = arith.mulf %a, %b : f64
  %r3 = arith.divf %a, %b : f64
  %r4 = math.fma %a, %b, %a : f64
  %r5 = arith.negf %a : f64
  %r6 = math.absf %a : f64
  %r7 = math.floor %a : f64
  %r8 = math.ceil %a : f64
  %r9 = arith.minnumf %a, %b : f64
  %r10 = arith.maximumf %a, %b : f64
  %is_equal = arith.cmpf oeq, %a, %b : f64
  %r11 = arith.uitofp %is_equal : i1 to f64
  %is_less = arith.cmpf ult, %a, %b : f64
  %r12 = arith.uitofp %is_less : i1 to f64
  %all = vector.from_elements %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12 : vector<13xf64>
  %bits = arith.bitcast %all : vector<13xf64> to vector<13xi64>
  %c0 = arith.constant 0 : index
  vector.store %bits, %out[%i, %j, %c0] : memref<8x8x13xi64>, vector<13xi64>
  %is_diagonal = arith.cmpi eq, %i, %j : index
  scf.if %is_diagonal {
    %converted = arith.truncf %a : f64 to f32
    %converted_bits = arith.bitcast %converted : f32 to i32
    memref.store %converted_bits, %other[%i] : memref<8xi32>
  }
  return
}
