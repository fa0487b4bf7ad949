// RUN: kopt %s --stage-records=min-accesses=2 | FileCheck %s

!global = !mem.ptr<global>

// CHECK:         mem.global @kopt_records_0 workgroup 3072
// CHECK-LABEL:   func.func @own_record
// The last 256 work-items run as they were, in one workgroup beside the 499 others.
// CHECK-SAME:      launch.preferred_geometry = array<i32: 500, 256>
// CHECK-COUNT-3:   mem.load {{.*}} !mem.ptr<global> -> i32
// CHECK:           gpu.barrier
// CHECK:           mem.load {{.*}} !mem.ptr<workgroup> -> f32
// CHECK:           gpu.barrier
// The third field is not the kernel's to write.
// CHECK-COUNT-3:   arith.cmpi ne, {{.*[[:space:]].*}}cf.cond_br {{.*[[:space:]].*[[:space:]].*}}mem.store {{.*}} i32, !mem.ptr<global>
func.func @own_record(%p: !global {launch.distinct_buffers = array<i64: 0>, mem.align = 256 : i64}) attributes {
    gpu.kernel, launch.grid_size = array<i32: 1000, 1, 1>, launch.block_size = array<i32: 128, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %c4 = arith.constant 4 : i64
  %c12 = arith.constant 12 : i64
  %last = arith.constant 8 : i64
  %bytes = arith.muli %i, %c12 : i64
  %first = mem.offset %p, %bytes : !global
  %second = mem.offset %first, %c4 : !global
  %third = mem.offset %first, %last : !global
  %x = mem.load %third align 4 : !global -> f32
  mem.store %x, %first align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @reaches_into_the_next_record
// CHECK-NOT:     gpu.barrier
func.func @reaches_into_the_next_record(%p: !global {launch.distinct_buffers = array<i64: 0>, mem.align = 256 : i64}) attributes {
    gpu.kernel, launch.grid_size = array<i32: 1000, 1, 1>, launch.block_size = array<i32: 128, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %c4 = arith.constant 4 : i64
  %c12 = arith.constant 12 : i64
  %last = arith.constant 20 : i64
  %bytes = arith.muli %i, %c12 : i64
  %first = mem.offset %p, %bytes : !global
  %second = mem.offset %first, %c4 : !global
  %third = mem.offset %first, %last : !global
  %x = mem.load %third align 4 : !global -> f32
  mem.store %x, %first align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  return
}

// CHECK-LABEL:   func.func @whole_record
// CHECK-COUNT-2:   gpu.barrier
// CHECK-NOT:       arith.cmpi
// CHECK-COUNT-3:   mem.store {{.*}} i32, !mem.ptr<global>
func.func @whole_record(%p: !global {launch.distinct_buffers = array<i64: 0>, mem.align = 256 : i64}) attributes {
    gpu.kernel, launch.grid_size = array<i32: 1000, 1, 1>, launch.block_size = array<i32: 128, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %c4 = arith.constant 4 : i64
  %c12 = arith.constant 12 : i64
  %last = arith.constant 8 : i64
  %bytes = arith.muli %i, %c12 : i64
  %first = mem.offset %p, %bytes : !global
  %second = mem.offset %first, %c4 : !global
  %third = mem.offset %first, %last : !global
  %x = mem.load %third align 4 : !global -> f32
  mem.store %x, %first align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  mem.store %x, %third align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @part_of_a_word
// CHECK-NOT:     gpu.barrier
func.func @part_of_a_word(%p: !global {launch.distinct_buffers = array<i64: 0>, mem.align = 256 : i64}) attributes {
    gpu.kernel, launch.grid_size = array<i32: 1000, 1, 1>, launch.block_size = array<i32: 128, 1, 1>} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %c4 = arith.constant 4 : i64
  %c12 = arith.constant 12 : i64
  %last = arith.constant 8 : i64
  %bytes = arith.muli %i, %c12 : i64
  %first = mem.offset %p, %bytes : !global
  %second = mem.offset %first, %c4 : !global
  %third = mem.offset %first, %last : !global
  %x = mem.load %third align 4 : !global -> f32
  mem.store %x, %first align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  %byte = arith.constant 1 : i8
  mem.store %byte, %third align 4 : i8, !global
  return
}
