// What numba-cuda-mlir makes of:
//   t = cuda.const.array_like(np.array([3, 1, 4, 1, 5, 9, 2, 6], dtype=np.int32))
//   i = cuda.grid(1); y[i] = t[x[i] & 7]
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/numba-const-table.toml
// RUN: %{run} | FileCheck %s
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s %}
// RUN: %if mlir-opt %{ kopt %s > %t && mlir-opt %s | diff - %t %}
// RUN: %if mlir-opt %{ kopt %s --mlir-print-op-generic | mlir-opt | diff - %t %}
// CHECK: y: i32[3] = [9, 3, 4]

module {
  gpu.module @numba_cuda_mlir_gpu_module [#nvvm.target<O = 3, chip = "sm_90", features = "+ptx90">] attributes {numba_cuda_mlir.link_target} {
    llvm.mlir.global internal constant @constant_array_0("\03\00\00\00\01\00\00\00\04\00\00\00\01\00\00\00\05\00\00\00\09\00\00\00\02\00\00\00\06\00\00\00") {addr_space = 4 : i32, alignment = 4 : i64}
    llvm.mlir.global common @__numba_cuda_mlir_error_code(0 : i32) {addr_space = 0 : i32} : i32
    gpu.func @_Z11const_table5ArrayIiLi1E1A7mutable7alignedE5ArrayIiLi1E1A7mutable7alignedE(%arg0: memref<?xi32, strided<[?], offset: ?>>, %arg1: memref<?xi32, strided<[?], offset: ?>>) kernel attributes {llvm.emit_c_interface, numba_cuda_mlir.arg_attrs = [{}, {}], numba_cuda_mlir.orig_arg_types = [memref<?xi32, strided<[?], offset: ?>>, memref<?xi32, strided<[?], offset: ?>>]} {
      %0 = llvm.mlir.addressof @constant_array_0 : !llvm.ptr<4>
      %1 = llvm.addrspacecast %0 : !llvm.ptr<4> to !llvm.ptr
      %2 = llvm.mlir.undef : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %3 = llvm.insertvalue %1, %2[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %4 = llvm.insertvalue %1, %3[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %c0_i64 = arith.constant 0 : i64
      %5 = llvm.insertvalue %c0_i64, %4[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %c8_i64 = arith.constant 8 : i64
      %6 = llvm.insertvalue %c8_i64, %5[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %c1_i64 = arith.constant 1 : i64
      %7 = llvm.insertvalue %c1_i64, %6[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
      %8 = builtin.unrealized_conversion_cast %7 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xi32>
      %c1_i64_0 = arith.constant 1 : i64
      %thread_id_x = gpu.thread_id x
      %block_dim_x = gpu.block_dim x
      %block_id_x = gpu.block_id x
      %9 = arith.muli %block_id_x, %block_dim_x : index
      %10 = arith.addi %9, %thread_id_x : index
      %11 = arith.index_cast %10 : index to i64
      %12 = arith.index_cast %11 : i64 to index
      %c0 = arith.constant 0 : index
      %13 = arith.cmpi slt, %12, %c0 : index
      %c0_1 = arith.constant 0 : index
      %dim = memref.dim %arg0, %c0_1 : memref<?xi32, strided<[?], offset: ?>>
      %14 = arith.addi %12, %dim : index
      %15 = arith.select %13, %14, %12 : index
      %16 = memref.load %arg0[%15] : memref<?xi32, strided<[?], offset: ?>>
      %c7_i64 = arith.constant 7 : i64
      %17 = arith.extsi %16 : i32 to i64
      %18 = arith.andi %17, %c7_i64 : i64
      %19 = arith.index_cast %18 : i64 to index
      %c0_2 = arith.constant 0 : index
      %20 = arith.cmpi slt, %19, %c0_2 : index
      %c0_3 = arith.constant 0 : index
      %dim_4 = memref.dim %8, %c0_3 : memref<?xi32>
      %21 = arith.addi %19, %dim_4 : index
      %22 = arith.select %20, %21, %19 : index
      %23 = memref.load %8[%22] : memref<?xi32>
      %24 = arith.index_cast %11 : i64 to index
      %c0_5 = arith.constant 0 : index
      %25 = arith.cmpi slt, %24, %c0_5 : index
      %c0_6 = arith.constant 0 : index
      %dim_7 = memref.dim %arg1, %c0_6 : memref<?xi32, strided<[?], offset: ?>>
      %26 = arith.addi %24, %dim_7 : index
      %27 = arith.select %25, %26, %24 : index
      memref.store %23, %arg1[%27] : memref<?xi32, strided<[?], offset: ?>>
      gpu.return
    }
  }
}
