// Wide products and carries are right, by SPIR-V's instructions and without them.

// REQUIRES: vulkan
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/extended-arithmetic.toml
// RUN: rm -rf %t && %{run} --device=interp --out-dir=%t/interp
// RUN: %{run} --device=vulkan --features=+extended-arithmetic --out-dir=%t/with && diff -r %t/interp %t/with
// RUN: %{run} --device=vulkan --features=-extended-arithmetic --out-dir=%t/without && diff -r %t/interp %t/without

!out = memref<64x12xi64>

func.func @k(%values: memref<8xi64>, %out: !out) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %row = gpu.block_id x
  %column = gpu.thread_id x
  %a = memref.load %values[%row] : memref<8xi64>
  %b = memref.load %values[%column] : memref<8xi64>
  %a_i32 = arith.trunci %a : i64 to i32
  %b_i32 = arith.trunci %b : i64 to i32
  %ulow_i64, %uhigh_i64 = arith.mului_extended %a, %b : i64
  %at0 = arith.constant 0 : index
  memref.store %ulow_i64, %out[%id, %at0] : !out
  %at1 = arith.constant 1 : index
  memref.store %uhigh_i64, %out[%id, %at1] : !out
  %slow_i64, %shigh_i64 = arith.mulsi_extended %a, %b : i64
  %at2 = arith.constant 2 : index
  memref.store %slow_i64, %out[%id, %at2] : !out
  %at3 = arith.constant 3 : index
  memref.store %shigh_i64, %out[%id, %at3] : !out
  %sum_i64, %carry_i64 = arith.addui_extended %a, %b : i64, i1
  %at4 = arith.constant 4 : index
  memref.store %sum_i64, %out[%id, %at4] : !out
  %w5 = arith.extui %carry_i64 : i1 to i64
  %at5 = arith.constant 5 : index
  memref.store %w5, %out[%id, %at5] : !out
  %ulow_i32, %uhigh_i32 = arith.mului_extended %a_i32, %b_i32 : i32
  %w6 = arith.extui %ulow_i32 : i32 to i64
  %at6 = arith.constant 6 : index
  memref.store %w6, %out[%id, %at6] : !out
  %w7 = arith.extui %uhigh_i32 : i32 to i64
  %at7 = arith.constant 7 : index
  memref.store %w7, %out[%id, %at7] : !out
  %slow_i32, %shigh_i32 = arith.mulsi_extended %a_i32, %b_i32 : i32
  %w8 = arith.extui %slow_i32 : i32 to i64
  %at8 = arith.constant 8 : index
  memref.store %w8, %out[%id, %at8] : !out
  %w9 = arith.extui %shigh_i32 : i32 to i64
  %at9 = arith.constant 9 : index
  memref.store %w9, %out[%id, %at9] : !out
  %sum_i32, %carry_i32 = arith.addui_extended %a_i32, %b_i32 : i32, i1
  %w10 = arith.extui %sum_i32 : i32 to i64
  %at10 = arith.constant 10 : index
  memref.store %w10, %out[%id, %at10] : !out
  %w11 = arith.extui %carry_i32 : i1 to i64
  %at11 = arith.constant 11 : index
  memref.store %w11, %out[%id, %at11] : !out
  return
}
