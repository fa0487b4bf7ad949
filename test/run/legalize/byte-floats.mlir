// Floats of 8 bits give on each device what they give in the interpreter, which computes them in another way.
//
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/byte-floats.toml
// RUN: %{run} --device=interp > %t && FileCheck %s < %t
// RUN: %{run} --device=host | diff %t -
// RUN: %if opencl %{ %{run} --device=opencl | diff %t - %}
// RUN: %if vulkan %{ %{run} --device=vulkan | diff %t - %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | diff %t - %}
// RUN: kopt %s --target=cuda -o %t.ptx && kopt %s --target=amdgpu -o %t.o

// Adds a result to a hash, with all NaNs alike.
func.func private @mix(%hashes: memref<4xi32>, %slot: index, %x: f32, %weight: i32) {
  %zero = arith.constant 0 : i32
  %bits = arith.bitcast %x : f32 to i32
  %shift = arith.constant 16 : i32
  %high = arith.shrui %bits, %shift : i32
  %is_nan = arith.cmpf uno, %x, %x : f32
  %kept = arith.select %is_nan, %zero, %high : i32
  %term = arith.muli %kept, %weight : i32
  memref.atomic_rmw addi %term, %hashes[%slot] : (i32, memref<4xi32>) -> i32
  return
}

func.func @pairs(%hashes: memref<4xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %stride = arith.constant 17 : index
  %i = gpu.thread_id x
  %block = gpu.block_id x
  %j = arith.muli %block, %stride : index
  %id = gpu.global_id x
  %weight = arith.index_cast %id : index to i32
  %p = arith.index_cast %i : index to i8
  %q = arith.index_cast %j : index to i8
  %a = arith.bitcast %p : i8 to f8E4M3FN
  %b = arith.bitcast %q : i8 to f8E4M3FN
  %sum = arith.addf %a, %b : f8E4M3FN
  %0 = arith.extf %sum : f8E4M3FN to f32
  func.call @mix(%hashes, %c0, %0, %weight) : (memref<4xi32>, index, f32, i32) -> ()
  %product = arith.mulf %a, %b : f8E4M3FN
  %1 = arith.extf %product : f8E4M3FN to f32
  func.call @mix(%hashes, %c1, %1, %weight) : (memref<4xi32>, index, f32, i32) -> ()
  %x = arith.bitcast %p : i8 to f8E5M2
  %y = arith.bitcast %q : i8 to f8E5M2
  %quotient = arith.divf %x, %y : f8E5M2
  %2 = arith.extf %quotient : f8E5M2 to f32
  func.call @mix(%hashes, %c2, %2, %weight) : (memref<4xi32>, index, f32, i32) -> ()
  %fused = math.fma %x, %y, %x : f8E5M2
  %3 = arith.extf %fused : f8E5M2 to f32
  func.call @mix(%hashes, %c3, %3, %weight) : (memref<4xi32>, index, f32, i32) -> ()
  return
}

// A tie at the largest number, overflow, a tie between subnormal numbers, and a tie with infinity.
// CHECK: known: u8[8] = [126, 127, 2, 255, 95, 95, 26, 252]
func.func @round(%known: memref<8xi8>, %a: f32, %b: f32, %c: f32, %d: f32) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %wide = vector.from_elements %a, %b, %c, %d : vector<4xf32>
  %precise = arith.truncf %wide : vector<4xf32> to vector<4xf8E4M3FN>
  %0 = arith.bitcast %precise : vector<4xf8E4M3FN> to vector<4xi8>
  vector.store %0, %known[%c0] : memref<8xi8>, vector<4xi8>
  %ranging = arith.truncf %wide : vector<4xf32> to vector<4xf8E5M2>
  %1 = arith.bitcast %ranging : vector<4xf8E5M2> to vector<4xi8>
  vector.store %1, %known[%c4] : memref<8xi8>, vector<4xi8>
  return
}
