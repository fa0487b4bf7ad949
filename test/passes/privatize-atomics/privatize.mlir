// RUN: kopt %s --privatize-atomics --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --input-file=%t

!global = !mem.ptr<global>

// CHECK:       mem.global @kopt_private_table_0 workgroup 1024
// CHECK-LABEL: func.func @histogram
// CHECK-SAME:    launch.preferred_geometry = array<i32: 528, 512>
// CHECK:         gpu.barrier
// CHECK:         atomic.rmw add {{.*}} relaxed workgroup : !mem.ptr<workgroup>
// CHECK:         gpu.barrier
// CHECK:         atomic.rmw add {{.*}} relaxed device : !mem.ptr<global>
func.func @histogram(%in: !global {launch.distinct_buffers = array<i64: 0>}, %bins: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 10000, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %from = mem.offset %in, %i : !global
  %sample = mem.load %from align 1 : !global -> i8
  %bin = arith.extui %sample : i8 to i64
  %c4 = arith.constant 4 : i64
  %one = arith.constant 1 : i32
  %bytes = arith.muli %bin, %c4 : i64
  %at = mem.offset %bins, %bytes : !global
  // REMARK: privatize.mlir:[[@LINE+1]]:{{.*}} are collected in workgroup memory
  %old = atomic.rmw add %at, %one relaxed device : !global, i32
  return
}

// CHECK-LABEL: func.func @large_table
// CHECK-NOT:     gpu.barrier
func.func @large_table(%in: !global {launch.distinct_buffers = array<i64: 0>}, %bins: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 10000, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %from = mem.offset %in, %i : !global
  %sample = mem.load %from align 1 : !global -> i16
  %bin = arith.extui %sample : i16 to i64
  %c4 = arith.constant 4 : i64
  %one = arith.constant 1 : i32
  %bytes = arith.muli %bin, %c4 : i64
  %at = mem.offset %bins, %bytes : !global
  // REMARK: privatize.mlir:[[@LINE+1]]:{{.*}} not known to stay within a small table
  %old = atomic.rmw add %at, %one relaxed device : !global, i32
  return
}

// CHECK-LABEL: func.func @table_is_read
// CHECK-NOT:     gpu.barrier
func.func @table_is_read(%in: !global {launch.distinct_buffers = array<i64: 0>}, %bins: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 10000, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %from = mem.offset %bins, %i : !global
  %sample = mem.load %from align 1 : !global -> i8
  %bin = arith.extui %sample : i8 to i64
  %c4 = arith.constant 4 : i64
  %one = arith.constant 1 : i32
  %bytes = arith.muli %bin, %c4 : i64
  %at = mem.offset %bins, %bytes : !global
  // REMARK: privatize.mlir:[[@LINE+1]]:{{.*}} other accesses may reach its buffer
  %old = atomic.rmw add %at, %one relaxed device : !global, i32
  return
}
