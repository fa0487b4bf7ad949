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
