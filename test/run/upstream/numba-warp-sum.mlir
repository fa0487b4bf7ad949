// What numba-cuda-mlir makes of:
//   v = x[cuda.grid(1)]; d = 16
//   while d > 0: v += cuda.shfl_down_sync(0xffffffff, v, d); d //= 2
//   if cuda.laneid == 0: y[cuda.grid(1) // 32] = v
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/numba-warp-sum.toml
// RUN: %{run} | FileCheck %s
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s %}
// RUN: %if mlir-opt %{ kopt %s > %t && mlir-opt %s | diff - %t %}
// RUN: %if mlir-opt %{ kopt %s --mlir-print-op-generic | mlir-opt | diff - %t %}
// CHECK: y: i32[2] = [96, 96]

module {
  gpu.module @numba_cuda_mlir_gpu_module [#nvvm.target<O = 3, chip = "sm_90", features = "+ptx90">] attributes {numba_cuda_mlir.link_target} {
    llvm.mlir.global common @__numba_cuda_mlir_error_code(0 : i32) {addr_space = 0 : i32} : i32
    gpu.func @_Z8warp_sum5ArrayIiLi1E1A7mutable7alignedE5ArrayIiLi1E1A7mutable7alignedE(%arg0: memref<?xi32, strided<[?], offset: ?>>, %arg1: memref<?xi32, strided<[?], offset: ?>>) kernel attributes {llvm.emit_c_interface, numba_cuda_mlir.arg_attrs = [{}, {}], numba_cuda_mlir.orig_arg_types = [memref<?xi32, strided<[?], offset: ?>>, memref<?xi32, strided<[?], offset: ?>>]} {
      %alloca = memref.alloca() : memref<1xi64>
      %alloca_0 = memref.alloca() : memref<1xi64>
      %c1_i64 = arith.constant 1 : i64
      %thread_id_x = gpu.thread_id x
      %block_dim_x = gpu.block_dim x
      %block_id_x = gpu.block_id x
      %0 = arith.muli %block_id_x, %block_dim_x : index
      %1 = arith.addi %0, %thread_id_x : index
      %2 = arith.index_cast %1 : index to i64
      %3 = arith.index_cast %2 : i64 to index
      %c0 = arith.constant 0 : index
      %4 = arith.cmpi slt, %3, %c0 : index
      %c0_1 = arith.constant 0 : index
      %dim = memref.dim %arg0, %c0_1 : memref<?xi32, strided<[?], offset: ?>>
      %5 = arith.addi %3, %dim : index
      %6 = arith.select %4, %5, %3 : index
      %7 = memref.load %arg0[%6] : memref<?xi32, strided<[?], offset: ?>>
      %8 = arith.extsi %7 : i32 to i64
      %c0_2 = arith.constant 0 : index
      memref.store %8, %alloca[%c0_2] : memref<1xi64>
      %c16_i64 = arith.constant 16 : i64
      %c0_3 = arith.constant 0 : index
      memref.store %c16_i64, %alloca_0[%c0_3] : memref<1xi64>
      %c0_i64 = arith.constant 0 : i64
      %true = arith.constant true
      cf.br ^bb1
    ^bb1:  // 2 preds: ^bb0, ^bb1
      %c4294967295_i64 = arith.constant 4294967295 : i64
      %c0_4 = arith.constant 0 : index
      %9 = memref.load %alloca[%c0_4] : memref<1xi64>
      %c0_5 = arith.constant 0 : index
      %10 = memref.load %alloca_0[%c0_5] : memref<1xi64>
      %11 = arith.trunci %c4294967295_i64 : i64 to i32
      %12 = arith.trunci %10 : i64 to i32
      %c31_i32 = arith.constant 31 : i32
      %c32_i64 = arith.constant 32 : i64
      %13 = arith.trunci %9 : i64 to i32
      %14 = arith.shrui %9, %c32_i64 : i64
      %15 = arith.trunci %14 : i64 to i32
      %16 = nvvm.shfl.sync down %11, %13, %12, %c31_i32 : i32 -> i32
      %17 = nvvm.shfl.sync down %11, %15, %12, %c31_i32 : i32 -> i32
      %18 = arith.extui %16 : i32 to i64
      %19 = arith.extui %17 : i32 to i64
      %20 = arith.shli %19, %c32_i64 : i64
      %21 = arith.ori %18, %20 : i64
      %c0_6 = arith.constant 0 : index
      %22 = memref.load %alloca[%c0_6] : memref<1xi64>
      %23 = arith.addi %22, %21 overflow<nsw> : i64
      %c0_7 = arith.constant 0 : index
      memref.store %23, %alloca[%c0_7] : memref<1xi64>
      %c2_i64 = arith.constant 2 : i64
      %c0_8 = arith.constant 0 : index
      %24 = memref.load %alloca_0[%c0_8] : memref<1xi64>
      %25 = arith.floordivsi %24, %c2_i64 : i64
      %c0_9 = arith.constant 0 : index
      memref.store %25, %alloca_0[%c0_9] : memref<1xi64>
      %c0_i64_10 = arith.constant 0 : i64
      %26 = arith.cmpi sgt, %25, %c0_i64_10 : i64
      cf.cond_br %26, ^bb1, ^bb2
    ^bb2:  // pred: ^bb1
      %27 = nvvm.read.ptx.sreg.laneid : i32
      %c0_i64_11 = arith.constant 0 : i64
      %28 = arith.extsi %27 : i32 to i64
      %29 = arith.cmpi eq, %28, %c0_i64_11 : i64
      cf.cond_br %29, ^bb3, ^bb4
    ^bb3:  // pred: ^bb2
      %c1_i64_12 = arith.constant 1 : i64
      %thread_id_x_13 = gpu.thread_id x
      %block_dim_x_14 = gpu.block_dim x
      %block_id_x_15 = gpu.block_id x
      %30 = arith.muli %block_id_x_15, %block_dim_x_14 : index
      %31 = arith.addi %30, %thread_id_x_13 : index
      %32 = arith.index_cast %31 : index to i64
      %c32_i64_16 = arith.constant 32 : i64
      %33 = arith.floordivsi %32, %c32_i64_16 : i64
      %34 = arith.index_cast %33 : i64 to index
      %c0_17 = arith.constant 0 : index
      %35 = arith.cmpi slt, %34, %c0_17 : index
      %c0_18 = arith.constant 0 : index
      %dim_19 = memref.dim %arg1, %c0_18 : memref<?xi32, strided<[?], offset: ?>>
      %36 = arith.addi %34, %dim_19 : index
      %37 = arith.select %35, %36, %34 : index
      %38 = arith.trunci %23 : i64 to i32
      memref.store %38, %arg1[%37] : memref<?xi32, strided<[?], offset: ?>>
      gpu.return
    ^bb4:  // pred: ^bb2
      gpu.return
    }
  }
}
