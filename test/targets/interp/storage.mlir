// Where the memory of a memref comes from, what it starts with, and how long it lasts.

// DEFINE: %{launch} = %root/test/run/sanitizer/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin

memref.global "private" constant @resource : memref<2xi32> = dense_resource<data>
memref.global "private" constant @sparse : memref<2x4xi32> = sparse<[[0, 1], [1, 2]], [10, 20]>
memref.global "private" @dynamic : memref<0xi32, 3>

// RUN: sed s/KERNEL/initial_values/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=INITIAL-VALUES
// INITIAL-VALUES: x: i32[8] = [1, 12, 1, 2, 1, 2, 21, 2]
func.func @initial_values(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %odd = arith.andi %id, %c1 : index
  %resource = memref.get_global @resource : memref<2xi32>
  %sparse = memref.get_global @sparse : memref<2x4xi32>
  %flat = memref.collapse_shape %sparse [[0, 1]] : memref<2x4xi32> into memref<8xi32>
  %a = memref.load %resource[%odd] : memref<2xi32>
  %b = memref.load %flat[%id] : memref<8xi32>
  %r = arith.addi %a, %b : i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/empty_global_is_dynamic/ %{launch} | sed '$a shared_bytes = 16' | %{run} 2>&1 | FileCheck %s --check-prefix=EMPTY-GLOBAL-IS-DYNAMIC
// EMPTY-GLOBAL-IS-DYNAMIC: x: i32[8] = [1, 0, 3, 2, 5, 4, 7, 6]
func.func @empty_global_is_dynamic(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %item = gpu.thread_id x
  %c1 = arith.constant 1 : index
  %empty = memref.get_global @dynamic : memref<0xi32, 3>
  %tile = memref.reinterpret_cast %empty to offset: [0], sizes: [4], strides: [1] : memref<0xi32, 3> to memref<4xi32, 3>
  %own = arith.index_cast %id : index to i32
  memref.store %own, %tile[%item] : memref<4xi32, 3>
  gpu.barrier
  %next = arith.xori %item, %c1 : index
  %r = memref.load %tile[%next] : memref<4xi32, 3>
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/given_layout/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=GIVEN-LAYOUT
// GIVEN-LAYOUT: x: i32[8] = [8, 8, 8, 8, 8, 8, 8, 8]
func.func @given_layout(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %buffer = memref.alloca()[%c3, %c5] : memref<2xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %buffer
      : memref<2xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %sum = arith.addi %offset, %stride : index
  %r = arith.index_cast %sum : index to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/stack_buffer_ends_with_its_round/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=STACK-BUFFER-ENDS-WITH-ITS-ROUND
// STACK-BUFFER-ENDS-WITH-ITS-ROUND: x: i32[8] = [99, 99, 99, 99, 99, 99, 99, 99]
func.func @stack_buffer_ends_with_its_round(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  %r = scf.for %i = %c0 to %c100 step %c1 iter_args(%last = %c0) -> i32 : i32 {
    %buffer = memref.alloca() : memref<200000xi32>
    memref.store %i, %buffer[%id] : memref<200000xi32>
    %back = memref.load %buffer[%id] : memref<200000xi32>
    scf.yield %back : i32
  }
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

memref.global "private" @variable : memref<4xi32> = dense<0>

// RUN: sed s/KERNEL/global_is_freed/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=GLOBAL-IS-FREED
// GLOBAL-IS-FREED: what is freed is not the start of a live heap allocation
// GLOBAL-IS-FREED: by work-item [0, 0, 0]
func.func @global_is_freed(%x: memref<8xi32>) attributes {gpu.kernel} {
  %global = memref.get_global @variable : memref<4xi32>
  memref.dealloc %global : memref<4xi32>
  return
}

// RUN: sed s/KERNEL/shadow_counts_as_memory/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=SHADOW-COUNTS-AS-MEMORY
// SHADOW-COUNTS-AS-MEMORY: no memory left for a heap buffer of 1000000000 bytes
func.func @shadow_counts_as_memory(%x: memref<8xi32>) attributes {gpu.kernel} {
  %buffer = memref.alloc() : memref<1000000000xi8>
  return
}

// RUN: sed s/KERNEL/rows_are_padded/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ROWS-ARE-PADDED
// ROWS-ARE-PADDED: x: i32[8] = [1, 2, 3, 0, 4, 5, 6, 0]
func.func @rows_are_padded(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : vector<8xi32>
  %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %bytes = memref.alloca() {alignment = 32} : memref<32xi8>
  %words = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xi32>
  %whole = memref.view %bytes[%c0][] : memref<32xi8> to memref<1xvector<2x3xi32>>
  vector.store %zeros, %words[%c0] : memref<8xi32>, vector<8xi32>
  memref.store %rows, %whole[%c0] : memref<1xvector<2x3xi32>>
  %r = memref.load %words[%id] : memref<8xi32>
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

{-# dialect_resources: { builtin: { data: "0x040000000100000002000000" } } #-}
