// RUN: kopt %s --fold-launch-facts --stage-tiles --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --input-file=%t

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @shared_panels
// CHECK-SAME:    launch.preferred_geometry
// CHECK:         gpu.barrier
// CHECK:         mem.store {{.*}} !mem.ptr<workgroup>
// CHECK:         gpu.barrier
// CHECK:         mem.load {{.*}} !mem.ptr<global> -> f32
// CHECK-COUNT-2: mem.load {{.*}} !mem.ptr<workgroup> -> f32
// CHECK:         launch.independent
func.func @shared_panels(%a: !global {launch.distinct_buffers = array<i64: 0>}, %out: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 125, 125, 1>, launch.block_size = array<i32: 16, 16, 1>} {
  %id_x = gpu.global_id x
  %id_y = gpu.global_id y
  %x = arith.index_cast %id_x : index to i64
  %y = arith.index_cast %id_y : index to i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %n = arith.constant 8000 : i64
  %zero = arith.constant 0.0 : f32
  %column = arith.muli %x, %c4 : i64
  %row = arith.muli %y, %n : i64
  %own = arith.addi %row, %column : i64
  %to = mem.offset %out, %own : !global
  cf.br ^header(%c0, %zero : i64, f32)
^header(%k: i64, %sum: f32):
  %more = arith.cmpi slt, %k, %n : i64
  cf.cond_br %more, ^body, ^exit
^body:
  %along = arith.addi %row, %k : i64
  %first = mem.offset %a, %along : !global
  // REMARK: stage.mlir:[[@LINE+1]]:{{.*}} this passes through workgroup memory
  %u = mem.load %first align 4 flags<invariant> : !global -> f32
  %pitch = arith.constant 2000 : i64
  %down = arith.muli %k, %pitch : i64
  %across = arith.addi %down, %column : i64
  %second = mem.offset %a, %across : !global
  %v = mem.load %second align 4 flags<invariant> : !global -> f32
  %product = arith.mulf %u, %v : f32
  %greater = arith.addf %sum, %product : f32
  %next = arith.addi %k, %c4 : i64
  cf.br ^header(%next, %greater : i64, f32)
^exit:
  mem.store %sum, %to align 4 : f32, !global
  return
}
// REMARK: each run work-items {{[248]}} along x by {{[248]}} along y

// CHECK-LABEL: func.func @rows
// CHECK:         gpu.barrier
// CHECK:         mem.load {{.*}} !mem.ptr<workgroup> -> f32
// CHECK-NOT:     launch.independent
func.func @rows(%a: !global {launch.distinct_buffers = array<i64: 0>}, %out: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 400, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id_x = gpu.global_id x
  %id_y = gpu.global_id y
  %x = arith.index_cast %id_x : index to i64
  %y = arith.index_cast %id_y : index to i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %n = arith.constant 8000 : i64
  %zero = arith.constant 0.0 : f32
  %column = arith.muli %x, %c4 : i64
  %row = arith.muli %x, %n : i64
  %own = arith.addi %c0, %column : i64
  %to = mem.offset %out, %own : !global
  cf.br ^header(%c0, %zero : i64, f32)
^header(%k: i64, %sum: f32):
  %more = arith.cmpi slt, %k, %n : i64
  cf.cond_br %more, ^body, ^exit
^body:
  %along = arith.addi %row, %k : i64
  %first = mem.offset %a, %along : !global
  %u = mem.load %first align 4 flags<invariant> : !global -> f32
  %greater = arith.addf %sum, %u : f32
  %next = arith.addi %k, %c4 : i64
  cf.br ^header(%next, %greater : i64, f32)
^exit:
  mem.store %sum, %to align 4 : f32, !global
  return
}
// REMARK: along x, each run one work-item

// CHECK-LABEL: func.func @not_every_iteration_loads
// CHECK-NOT:     gpu.barrier
func.func @not_every_iteration_loads(%a: !global {launch.distinct_buffers = array<i64: 0>}, %out: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 400, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id_x = gpu.global_id x
  %id_y = gpu.global_id y
  %x = arith.index_cast %id_x : index to i64
  %y = arith.index_cast %id_y : index to i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %n = arith.constant 8000 : i64
  %zero = arith.constant 0.0 : f32
  %column = arith.muli %x, %c4 : i64
  %row = arith.muli %x, %n : i64
  %own = arith.addi %c0, %column : i64
  %to = mem.offset %out, %own : !global
  cf.br ^header(%c0, %zero : i64, f32)
^header(%k: i64, %sum: f32):
  %more = arith.cmpi slt, %k, %n : i64
  cf.cond_br %more, ^body, ^exit
^body:
  %along = arith.addi %row, %k : i64
  %first = mem.offset %a, %along : !global
  %is_wanted = arith.cmpf oge, %sum, %zero : f32
  cf.cond_br %is_wanted, ^load, ^latch(%sum : f32)
^load:
  %u = mem.load %first align 4 flags<invariant> : !global -> f32
  cf.br ^latch(%u : f32)
^latch(%greater: f32):
  %next = arith.addi %k, %c4 : i64
  cf.br ^header(%next, %greater : i64, f32)
^exit:
  mem.store %sum, %to align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @not_every_work_item_loops
// CHECK-NOT:     gpu.barrier
func.func @not_every_work_item_loops(%a: !global {launch.distinct_buffers = array<i64: 0>}, %out: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 400, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id_x = gpu.global_id x
  %id_y = gpu.global_id y
  %x = arith.index_cast %id_x : index to i64
  %y = arith.index_cast %id_y : index to i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %n = arith.constant 8000 : i64
  %zero = arith.constant 0.0 : f32
  %column = arith.muli %x, %c4 : i64
  %row = arith.muli %x, %n : i64
  %own = arith.addi %c0, %column : i64
  %to = mem.offset %out, %own : !global
  %at = mem.offset %a, %column : !global
  %is_wanted = mem.load %at align 1 flags<invariant> : !global -> i1
  cf.cond_br %is_wanted, ^start, ^skip
^skip:
  return
^start:
  cf.br ^header(%c0, %zero : i64, f32)
^header(%k: i64, %sum: f32):
  %more = arith.cmpi slt, %k, %n : i64
  cf.cond_br %more, ^body, ^exit
^body:
  %along = arith.addi %row, %k : i64
  %first = mem.offset %a, %along : !global
  %u = mem.load %first align 4 flags<invariant> : !global -> f32
  %greater = arith.addf %sum, %u : f32
  %next = arith.addi %k, %c4 : i64
  cf.br ^header(%next, %greater : i64, f32)
^exit:
  mem.store %sum, %to align 4 : f32, !global
  return
}

// REMARK: nothing passes through workgroup memory: addresses or branches depend on memory that the launch writes
// CHECK-LABEL: func.func @address_from_written_memory
// CHECK-NOT:     gpu.barrier
func.func @address_from_written_memory(%a: !global {launch.distinct_buffers = array<i64: 0>}, %out: !global {launch.distinct_buffers = array<i64: 0>})
    attributes {gpu.kernel, launch.grid_size = array<i32: 400, 1, 1>, launch.block_size = array<i32: 256, 1, 1>} {
  %id_x = gpu.global_id x
  %id_y = gpu.global_id y
  %x = arith.index_cast %id_x : index to i64
  %y = arith.index_cast %id_y : index to i64
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %n = arith.constant 8000 : i64
  %zero = arith.constant 0.0 : f32
  %column = arith.muli %x, %c4 : i64
  %row = arith.muli %x, %n : i64
  %own = arith.addi %c0, %column : i64
  %to = mem.offset %out, %own : !global
  cf.br ^header(%c0, %zero : i64, f32)
^header(%k: i64, %sum: f32):
  %more = arith.cmpi slt, %k, %n : i64
  cf.cond_br %more, ^body, ^exit
^body:
  %along = arith.addi %row, %k : i64
  %first = mem.offset %a, %along : !global
  %u = mem.load %first align 4 flags<invariant> : !global -> f32
  %greater = arith.addf %sum, %u : f32
  %next = arith.addi %k, %c4 : i64
  cf.br ^header(%next, %greater : i64, f32)
^exit:
  %narrow = mem.load %to align 4 : !global -> i32
  %bytes = arith.extui %narrow : i32 to i64
  %at = mem.offset %out, %bytes : !global
  mem.store %sum, %at align 4 : f32, !global
  return
}
