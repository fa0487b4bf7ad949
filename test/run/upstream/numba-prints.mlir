// What numba-cuda-mlir makes of:
//   i = cuda.grid(1)
//   if i == 3: print("item", i, x[i], 1.5)
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/numba-prints.toml
// RUN: %{run} | FileCheck %s
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s %}
// RUN: %if mlir-opt %{ kopt %s > %t && mlir-opt %s | diff - %t %}
// RUN: %if mlir-opt %{ kopt %s --mlir-print-op-generic | mlir-opt | diff - %t %}
// CHECK: item 3 -7 1.500000

module {
  gpu.module @numba_cuda_mlir_gpu_module [#nvvm.target<O = 3, chip = "sm_90", features = "+ptx90">] attributes {numba_cuda_mlir.link_target} {
    llvm.mlir.global internal constant @__numba_cuda_mlir_str_1("item\00") {addr_space = 0 : i32}
    llvm.mlir.global common @__numba_cuda_mlir_error_code(0 : i32) {addr_space = 0 : i32} : i32
    gpu.func @_Z6prints5ArrayIiLi1E1A7mutable7alignedE(%arg0: memref<?xi32, strided<[?], offset: ?>>) kernel attributes {llvm.emit_c_interface, numba_cuda_mlir.arg_attrs = [{}], numba_cuda_mlir.orig_arg_types = [memref<?xi32, strided<[?], offset: ?>>]} {
      %c1_i64 = arith.constant 1 : i64
      %thread_id_x = gpu.thread_id x
      %block_dim_x = gpu.block_dim x
      %block_id_x = gpu.block_id x
      %0 = arith.muli %block_id_x, %block_dim_x : index
      %1 = arith.addi %0, %thread_id_x : index
      %2 = arith.index_cast %1 : index to i64
      %c3_i64 = arith.constant 3 : i64
      %3 = arith.cmpi eq, %2, %c3_i64 : i64
      cf.cond_br %3, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      %4 = arith.index_cast %2 : i64 to index
      %c0 = arith.constant 0 : index
      %5 = arith.cmpi slt, %4, %c0 : index
      %c0_0 = arith.constant 0 : index
      %dim = memref.dim %arg0, %c0_0 : memref<?xi32, strided<[?], offset: ?>>
      %6 = arith.addi %4, %dim : index
      %7 = arith.select %5, %6, %4 : index
      %8 = memref.load %arg0[%7] : memref<?xi32, strided<[?], offset: ?>>
      %cst = arith.constant 1.500000e+00 : f64
      %9 = llvm.mlir.addressof @__numba_cuda_mlir_str_1 : !llvm.ptr
      %10 = llvm.mlir.undef : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %11 = llvm.insertvalue %9, %10[0] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %c4_i64 = arith.constant 4 : i64
      %12 = llvm.insertvalue %c4_i64, %11[1] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %c1_i32 = arith.constant 1 : i32
      %13 = llvm.insertvalue %c1_i32, %12[2] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %c1_i32_1 = arith.constant 1 : i32
      %14 = llvm.insertvalue %c1_i32_1, %13[3] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %c-1_i64 = arith.constant -1 : i64
      %15 = llvm.insertvalue %c-1_i64, %14[4] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %16 = llvm.mlir.zero : !llvm.ptr
      %17 = llvm.insertvalue %16, %15[5] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %18 = llvm.mlir.zero : !llvm.ptr
      %19 = llvm.insertvalue %18, %17[6] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %20 = llvm.extractvalue %19[0] : !llvm.struct<(ptr, i64, i32, i32, i64, ptr, ptr)>
      %21 = llvm.ptrtoint %20 : !llvm.ptr to i64
      gpu.printf "%s %lld %lld %f\0A", %21, %2, %8, %cst : i64, i64, i32, f64
      gpu.return
    ^bb2:  // pred: ^bb0
      gpu.return
    }
  }
}
