// With a[i][k] = i + k and bt[j][k] = j * (k mod 2), the product at [i, j] is j * (8 i + 64).
// RUN: kopt-run %s | FileCheck %s
// RUN: kopt-run %s --device=interp | FileCheck %s
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s %}
// RUN: %if cuda-gpu %{ kopt-run %s --device=cuda | FileCheck %s %}
// RUN: kopt %s --target=cuda --emit=code | FileCheck %s --check-prefix=PTX
// PTX-DAG: wmma.mma.sync
// PTX-DAG: ldmatrix
// PTX-DAG: mma.sync.aligned.m16n8k16

!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">
!factor = memref<16x16xf16>
!tile = memref<16x16xf16, #gpu.address_space<workgroup>>
!product = memref<16x16xf32>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fragments(%a: !factor, %bt: !factor, %c: !product) kernel {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1.0 : f32
      %left = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 16 : index} : !factor -> !a
      %right = gpu.subgroup_mma_load_matrix %bt[%c0, %c0] {leadDimension = 16 : index, transpose} : !factor -> !b
      %ones = gpu.subgroup_mma_constant_matrix %one : !c
      %sum = gpu.subgroup_mma_compute %left, %right, %ones {b_transpose} : !a, !b -> !c
      %less = gpu.subgroup_mma_elementwise subf %sum, %ones : (!c, !c) -> !c
      gpu.subgroup_mma_store_matrix %less, %c[%c0, %c0] {leadDimension = 16 : index} : !c, !product
      gpu.return
    }

    // Only the first eight columns.
    gpu.func @instructions(%a: !factor, %bt: !factor, %c: !product)
        workgroup(%ta: !tile {llvm.align = 16 : i64}, %tb: !tile {llvm.align = 16 : i64}) kernel {
      %c2 = arith.constant 2 : index
      %c4 = arith.constant 4 : index
      %c8 = arith.constant 8 : index
      %c16 = arith.constant 16 : index
      %lane = gpu.thread_id x
      %row = arith.remui %lane, %c16 : index
      %half = arith.divui %lane, %c16 : index
      %column = arith.muli %half, %c8 : index
      %copy_a = nvgpu.device_async_copy %a[%row, %column], %ta[%row, %column], 8 : !factor to !tile
      %copy_b = nvgpu.device_async_copy %bt[%row, %column], %tb[%row, %column], 8 : !factor to !tile
      %group = nvgpu.device_async_create_group %copy_a, %copy_b
      nvgpu.device_async_wait %group
      gpu.barrier
      %left = nvgpu.ldmatrix %ta[%row, %column] {numTiles = 4 : i32, transpose = false} : !tile -> vector<4x2xf16>
      %b_row = arith.remui %lane, %c8 : index
      %b_column = arith.andi %lane, %c8 : index
      %right = nvgpu.ldmatrix %tb[%b_row, %b_column] {numTiles = 2 : i32, transpose = false} : !tile -> vector<2x2xf16>
      %zeros = arith.constant dense<0.0> : vector<2x2xf32>
      %sum = nvgpu.mma.sync(%left, %right, %zeros) {mmaShape = [16, 8, 16]}
          : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
      %i = arith.divui %lane, %c4 : index
      %pair = arith.remui %lane, %c4 : index
      %j = arith.muli %pair, %c2 : index
      %lower = vector.extract %sum[1] : vector<2xf32> from vector<2x2xf32>
      %below = arith.addi %i, %c8 : index
      vector.store %lower, %c[%below, %j] : !product, vector<2xf32>
      gpu.return
    }
  }

  func.func @print_row(%c: !product) {
    %c0 = arith.constant 0 : index
    %c9 = arith.constant 9 : index
    %row = vector.load %c[%c9, %c0] : !product, vector<8xf32>
    vector.print %row : vector<8xf32>
    return
  }

  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %a = memref.alloc() : !factor
    %bt = memref.alloc() : !factor
    scf.parallel (%i, %k) = (%c0, %c0) to (%c16, %c16) step (%c1, %c1) {
      %sum = arith.addi %i, %k : index
      %odd = arith.andi %k, %c1 : index
      %product = arith.muli %i, %odd : index
      %x = arith.index_cast %sum : index to i32
      %y = arith.index_cast %product : index to i32
      %fx = arith.sitofp %x : i32 to f16
      %fy = arith.sitofp %y : i32 to f16
      memref.store %fx, %a[%i, %k] : !factor
      memref.store %fy, %bt[%i, %k] : !factor
    }
    // CHECK-COUNT-2: ( 0, 136, 272, 408, 544, 680, 816, 952 )
    %c = memref.alloc() : !product
    gpu.launch_func @kernels::@fragments blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1) args(%a : !factor, %bt : !factor, %c : !product)
    call @print_row(%c) : (!product) -> ()
    %d = memref.alloc() : !product
    gpu.launch_func @kernels::@instructions blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1) args(%a : !factor, %bt : !factor, %d : !product)
    call @print_row(%d) : (!product) -> ()
    return
  }
}
