// RUN: kopt %s --warn-divergent-barriers --verify-diagnostics -o %t

func.func @bounds_guard(%n: index) attributes {gpu.kernel} {
  %block = gpu.block_id x
  %size = gpu.block_dim x
  %thread = gpu.thread_id x
  %first = arith.muli %block, %size : index
  %i = arith.addi %first, %thread : index
  %past = arith.cmpi uge, %i, %n : index
  // expected-note @+1 {{this condition depends on the work-item's id}}
  cf.cond_br %past, ^leave, ^work
^leave:
  return
^work:
  // expected-warning @+1 {{only some work-items of a workgroup reach this barrier}}
  gpu.barrier
  return
}

func.func @structured(%n: index) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %size = gpu.block_dim x
  // expected-note @+1 {{this condition}}
  scf.for %i = %thread to %n step %size {
    // expected-warning @+1 {{only some work-items}}
    gpu.barrier
  }
  return
}

func.func @ways_meet_before_the_barrier(%n: index, %m: memref<index>) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %inside = arith.cmpi ult, %thread, %n : index
  cf.cond_br %inside, ^work, ^join
^work:
  memref.store %n, %m[] : memref<index>
  cf.br ^join
^join:
  gpu.barrier
  return
}

func.func @other_way_throws(%n: index) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %inside = arith.cmpi ult, %thread, %n : index
  cf.cond_br %inside, ^work, ^fail
^fail:
  debug.throw "bounds" ""
^work:
  gpu.barrier
  return
}

func.func @conditions_that_need_not_differ(%n: index, %m: memref<?xi1>) attributes {gpu.kernel} {
  %c256 = arith.constant 256 : index
  %thread = gpu.thread_id x
  %block = gpu.block_id x
  %uniform = arith.cmpi ult, %block, %n : index
  scf.if %uniform {
    gpu.barrier
  }
  %loaded = memref.load %m[%thread] : memref<?xi1>
  scf.if %loaded {
    gpu.barrier
  }
  %whole_workgroup = arith.cmpi ult, %thread, %c256 : index
  scf.if %whole_workgroup {
    gpu.barrier
  }
  return
}

func.func @guard_in_two_dimensions(%width: index, %height: index) attributes {gpu.kernel} {
  %false = arith.constant false
  %x = gpu.global_id x
  %y = gpu.global_id y
  %in_row = arith.cmpi ult, %x, %width : index
  %in_column = arith.cmpi ult, %y, %height : index
  %inside = arith.andi %in_row, %in_column : i1
  // expected-note @+1 {{this condition}}
  scf.if %inside {
    // expected-warning @+1 {{only some work-items}}
    gpu.barrier
  }
  %lazily = arith.select %in_row, %in_column, %false : i1
  // expected-note @+1 {{this condition}}
  scf.if %lazily {
    // expected-warning @+1 {{only some work-items}}
    gpu.barrier
  }
  %wide = arith.cmpi ugt, %width, %height : index
  %either = arith.ori %in_row, %wide : i1
  scf.if %either {
    gpu.barrier
  }
  return
}

func.func @index_made_of_shifts(%n: index) attributes {gpu.kernel} {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c1000 = arith.constant 1000 : index
  %thread = gpu.thread_id x
  %block = gpu.block_id x
  %start = arith.shli %block, %c6 : index
  %id = arith.ori %start, %thread : index
  %first = arith.shli %id, %c2 : index
  %inside = arith.cmpi ult, %first, %n : index
  // expected-note @+1 {{this condition}}
  scf.if %inside {
    // expected-warning @+1 {{only some work-items}}
    gpu.barrier
  }
  %offset = arith.shli %thread, %c2 : index
  %all_of_a_small_workgroup = arith.cmpi ult, %offset, %c1000 : index
  scf.if %all_of_a_small_workgroup {
    gpu.barrier
  }
  return
}

func.func @return_before_barrier_that_allows_exits(%n: index) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %past = arith.cmpi uge, %thread, %n : index
  cf.cond_br %past, ^leave, ^work
^leave:
  return
^work:
  gpu.barrier {allows_exits}
  return
}

func.func @skipping_is_no_exit(%n: index) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %past = arith.cmpi uge, %thread, %n : index
  // expected-note @+1 {{this condition}}
  cf.cond_br %past, ^join, ^work
^work:
  // expected-warning @+1 {{only some work-items}}
  gpu.barrier {allows_exits}
  cf.br ^join
^join:
  gpu.barrier {allows_exits}
  return
}

func.func @unaligned_barriers_meet(%n: index) attributes {gpu.kernel} {
  %thread = gpu.thread_id x
  %past = arith.cmpi uge, %thread, %n : index
  cf.cond_br %past, ^one, ^other
^one:
  gpu.barrier {allows_exits, unaligned}
  return
^other:
  gpu.barrier {allows_exits, unaligned}
  return
}
