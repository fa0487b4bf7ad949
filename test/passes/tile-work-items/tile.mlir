// RUN: kopt %s --tile-work-items --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --input-file=%t

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @uncoalesced
// CHECK-NOT:     launch.grid_size
// CHECK-SAME:    launch.preferred_geometry
// REMARK: tile.mlir:[[@LINE+1]]:{{.*}} remark: workgroups of 256 threads, in rows of {{[0-9]+}} along y
func.func @uncoalesced(%out: !global {mem.align = 256 : i64}, %c: i1)
    attributes {gpu.kernel, launch.grid_size = array<i32: 512, 512, 1>, launch.block_size = array<i32: 32, 8, 1>} {
  %x = gpu.global_id x
  %y = gpu.global_id y
  %c4 = arith.constant 4 : index
  %row = arith.constant 65536 : index
  %far = arith.muli %x, %row : index
  %near = arith.muli %y, %c4 : index
  %sum = arith.addi %far, %near : index
  %bytes = arith.index_cast %sum : index to i64
  %at = mem.offset %out, %bytes : !global
  %one = arith.constant 1.0 : f32
  mem.store %one, %at align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @too_small_to_gain
// CHECK-NOT:     launch.preferred_geometry
// REMARK: remark: {{.*}} no other order is expected to be faster
func.func @too_small_to_gain(%out: !global {mem.align = 256 : i64}, %c: i1)
    attributes {gpu.kernel, launch.grid_size = array<i32: 2, 2, 1>, launch.block_size = array<i32: 32, 8, 1>} {
  %x = gpu.global_id x
  %y = gpu.global_id y
  %c4 = arith.constant 4 : index
  %row = arith.constant 65536 : index
  %far = arith.muli %y, %row : index
  %near = arith.muli %x, %c4 : index
  %sum = arith.addi %far, %near : index
  %bytes = arith.index_cast %sum : index to i64
  %at = mem.offset %out, %bytes : !global
  %one = arith.constant 1.0 : f32
  mem.store %one, %at align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @barrier
// CHECK-NOT:     launch.preferred_geometry
func.func @barrier(%out: !global {mem.align = 256 : i64}, %c: i1)
    attributes {gpu.kernel, launch.grid_size = array<i32: 512, 512, 1>, launch.block_size = array<i32: 32, 8, 1>} {
  %x = gpu.global_id x
  %y = gpu.global_id y
  %c4 = arith.constant 4 : index
  %row = arith.constant 65536 : index
  %far = arith.muli %x, %row : index
  %near = arith.muli %y, %c4 : index
  %sum = arith.addi %far, %near : index
  %bytes = arith.index_cast %sum : index to i64
  %at = mem.offset %out, %bytes : !global
  %one = arith.constant 1.0 : f32
  mem.store %one, %at align 4 : f32, !global
  // REMARK: tile.mlir:[[@LINE+1]]:{{.*}} this depends on which work-items run together
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @exception
// CHECK-SAME:    launch.preferred_geometry
// CHECK:         debug.throw_for "bounds" "" workgroup(
func.func @exception(%out: !global {mem.align = 256 : i64}, %c: i1)
    attributes {gpu.kernel, launch.grid_size = array<i32: 512, 512, 1>, launch.block_size = array<i32: 32, 8, 1>} {
  %x = gpu.global_id x
  %y = gpu.global_id y
  %c4 = arith.constant 4 : index
  %row = arith.constant 65536 : index
  %far = arith.muli %x, %row : index
  %near = arith.muli %y, %c4 : index
  %sum = arith.addi %far, %near : index
  %bytes = arith.index_cast %sum : index to i64
  %at = mem.offset %out, %bytes : !global
  %one = arith.constant 1.0 : f32
  mem.store %one, %at align 4 : f32, !global
  debug.assert %c, "bounds" ""
  return
}
