// The custom form of each op of the structured level is read, and printed as upstream prints it.
// RUN: kopt %s --allow-unregistered-dialect | FileCheck %s --match-full-lines
// RUN: kopt %s --allow-unregistered-dialect --mlir-print-op-generic | kopt --allow-unregistered-dialect | FileCheck %s --match-full-lines
// RUN: %if mlir-opt %{ kopt %s --allow-unregistered-dialect > %t && mlir-opt %s --allow-unregistered-dialect | diff - %t %}
// RUN: %if mlir-opt %{ kopt %s --allow-unregistered-dialect --mlir-print-op-generic | mlir-opt --allow-unregistered-dialect | diff - %t %}

// CHECK: %cluster_id_x = gpu.cluster_id x
// CHECK: %shuffleResult, %valid = gpu.shuffle xor %arg1, %arg2, %arg2 : f32
// CHECK: %subview = memref.subview %arg5[1, %arg3] [1, 4] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK: %idx-5 = index.constant -5
// CHECK: scf.for unsigned %arg9 = %arg2 to %arg2 step %arg2 : i32 {

module attributes {gpu.container_module} {
  gpu.module @m attributes {foo} {
    memref.global "private" constant @g : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> {alignment = 8 : i64}
    memref.global @h : memref<2xf32> = uninitialized
    memref.global "public" @e : memref<2xf32>
    gpu.func @k(%arg0: memref<?xf32> {a.foo}, %arg1: f32, %arg2: i32, %arg3: index, %arg4: vector<4xf32>, %arg5: memref<4x8xf32>, %arg6: vector<2x4xf32>) workgroup(%arg7 : memref<4xf32, #gpu.address_space<workgroup>> {llvm.align = 16 : i64}) private(%arg8 : memref<4xf32, #gpu.address_space<private>> {bar}) kernel attributes {known_block_size = array<i32: 1, 2, 3>, known_cluster_size = array<i32: 1, 1, 1>} {
      %thread_id_x = gpu.thread_id  x upper_bound 4
      %0 = gpu.lane_id upper_bound 4
      %1 = gpu.subgroup_id : index
      %2 = gpu.num_subgroups upper_bound 3 : index
      %cluster_id_x = gpu.cluster_id  x
      %cluster_dim_x = gpu.cluster_dim  x
      %cluster_block_id_y = gpu.cluster_block_id  y
      %cluster_dim_blocks_y = gpu.cluster_dim_blocks  y
      %3 = gpu.all_reduce  add %arg1 uniform {
      } : (f32) -> f32
      %4 = gpu.all_reduce  %arg1 {
      ^bb0(%arg9: f32, %arg10: f32):
        gpu.yield %arg9 : f32
      } : (f32) -> f32
      %5 = gpu.subgroup_reduce  add %arg1 uniform cluster(size = 4, stride = 2) : (f32) -> f32
      %shuffleResult, %valid = gpu.shuffle  xor %arg1, %arg2, %arg2 : f32
      %rotateResult, %valid_0 = gpu.rotate %arg1, 1, 16 : f32
      %6 = gpu.subgroup_broadcast %arg1,  first_active_lane : f32
      %7 = gpu.subgroup_broadcast %arg1,  specific_lane %arg2 : f32
      gpu.barrier
      gpu.printf "a %d", %arg2, %arg1 : i32, f32
      gpu.printf "b"
      %8 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %view = memref.view %8[%arg3][%arg3] : memref<?xi8, #gpu.address_space<workgroup>> to memref<?xf32, #gpu.address_space<workgroup>>
      %9 = memref.load %arg0[%arg3] {alignment = 4 : i64, nontemporal = true} : memref<?xf32>
      %10 = vector.load %arg0[%arg3] {alignment = 16 : i64} : memref<?xf32>, vector<4xf32>
      %11 = vector.reduction <maxnumf>, %arg4, %arg1 fastmath<fast> : vector<4xf32> into f32
      %assume_align = memref.assume_alignment %arg0, 16 : memref<?xf32>
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg5 : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
      %intptr = memref.extract_aligned_pointer_as_index %arg5 : memref<4x8xf32> -> index
      %reinterpret_cast = memref.reinterpret_cast %arg5 to offset: [0], sizes: [32], strides: [1] : memref<4x8xf32> to memref<32xf32>
      %subview = memref.subview %arg5[1, %arg3] [1, 4] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[1], offset: ?>>
      %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [%arg3, 4] : memref<?xf32> into memref<?x4xf32>
      %collapse_shape = memref.collapse_shape %arg5 [[0, 1]] : memref<4x8xf32> into memref<32xf32>
      %memspacecast = memref.memory_space_cast %arg5 : memref<4x8xf32> to memref<4x8xf32, 1>
      %cast = memref.cast %arg5 : memref<4x8xf32> to memref<*xf32>
      %12 = memref.rank %cast : memref<*xf32>
      %dim = memref.dim {a} %arg0, %arg3 : memref<?xf32>
      %alloc = memref.alloc(%arg3) {alignment = 4 : i64} : memref<?xf32>
      %alloca = memref.alloca() : memref<f32>
      memref.copy %arg0, %alloc : memref<?xf32> to memref<?xf32>
      %13 = memref.get_global @g : memref<2xf32>
      %14 = memref.alloca_scope  -> (f32) {
        memref.alloca_scope.return %arg1 : f32
      }
      memref.alloca_scope  {
      }
      %alloca_1 = memref.alloca() : memref<i32>
      %15 = memref.atomic_rmw xori %arg2, %alloca_1[] : (i32, memref<i32>) -> i32
      %16 = memref.generic_atomic_rmw %arg0[%arg3] : memref<?xf32> {
      ^bb0(%arg9: f32):
        memref.atomic_yield %arg9 : f32
      } {z}
      %17 = vector.extract %arg6[1, %arg3] : f32 from vector<2x4xf32>
      %18 = vector.insert %arg4, %arg6 [1] : vector<4xf32> into vector<2x4xf32>
      %19:4 = vector.to_elements %arg4 : vector<4xf32>
      %20 = vector.from_elements %arg1, %arg1 : vector<2xf32>
      %21 = vector.shuffle %arg4, %arg4 [0, -1] : vector<4xf32>, vector<4xf32>
      %22 = vector.step : vector<4xindex>
      %23 = index.cmp slt(%arg3, %arg3)
      %idx5 = index.constant 5
      %true = index.bool.constant true
      %24 = index.sizeof
      %25 = index.casts %arg3 : index to i32
      %26 = index.add %arg3, %arg3
      %idx-5 = index.constant -5
      scf.for unsigned %arg9 = %arg2 to %arg2 step %arg2  : i32 {
      } {a}
      %27 = scf.for %arg9 = %arg2 to %arg2 step %arg2 iter_args(%arg10 = %arg1) -> (f32)  : i32 {
        scf.yield %arg10 : f32
      }
      %28 = scf.execute_region -> f32 no_inline {
        scf.yield %arg1 : f32
      } {a}
      scf.execute_region {
        scf.yield
      }
      %29 = scf.parallel (%arg9) = (%arg3) to (%arg3) step (%arg3) init (%arg1) -> f32 {
        scf.reduce(%arg1 : f32) {
        ^bb0(%arg10: f32, %arg11: f32):
          scf.reduce.return %arg10 : f32
        } {b}
      } {a}
      scf.parallel (%arg9) = (%arg3) to (%arg3) step (%arg3) {
        scf.reduce
      }
      %30 = scf.index_switch %arg3 {a} -> f32
      case 1 {
        scf.yield %arg1 : f32
      }
      default {
        scf.yield %arg1 : f32
      }
      scf.index_switch %arg3
      case 1 {
        scf.yield
      }
      default {
      }
      scf.while : () -> () {
        scf.condition(%valid) {q}
      } do {
        scf.yield
      } attributes {a}
      %31 = scf.while (%arg9 = %arg1) : (f32) -> f32 {
        scf.condition(%valid) %arg9 : f32
      } do {
      ^bb0(%arg9: f32):
        scf.yield {a} %arg9 : f32
      }
      scf.if %valid {
      } else {
      } {a}
      gpu.return
    }
  }
  func.func @h(%arg0: index, %arg1: i32) {
    %0 = gpu.wait async
    %1 = gpu.launch async [%0] clusters(%arg14, %arg15, %arg16) in (%arg17 = %arg0, %arg18 = %arg0, %arg19 = %arg0) blocks(%arg2, %arg3, %arg4) in (%arg8 = %arg0, %arg9 = %arg0, %arg10 = %arg0) threads(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) dynamic_shared_memory_size %arg1 module(@mm) function(@ff) workgroup(%arg20 : memref<4xf32, 3>) private(%arg21 : memref<4xf32, 5>) {
      "use"(%arg14, %arg17, %arg2, %arg8, %arg5, %arg11, %arg20, %arg21) : (index, index, index, index, index, index, memref<4xf32, 3>, memref<4xf32, 5>) -> ()
      gpu.terminator
    } {a}
    return
  }
}
