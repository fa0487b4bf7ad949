// Races are found by happens-before, whichever side the schedule runs first.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin --step-limit=1000000

!global = !mem.ptr<global>

// RUN: sed s/KERNEL/both_sides/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=BOTH-SIDES
// BOTH-SIDES: data race on byte 4 of buffer `x`
// BOTH-SIDES-NEXT: a write by work-item [1, 0, 0] of workgroup [0, 0, 0]
// BOTH-SIDES-NEXT: in both_sides at a.cu:2:1
// BOTH-SIDES-NEXT: races with a read by work-item [0, 0, 0] of workgroup [0, 0, 0]
// BOTH-SIDES-NEXT: in inner.cu:7:1
// BOTH-SIDES-NEXT: in both_sides at a.cu:1:1
func.func @both_sides(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %next = arith.xori %id, %c1 : index
  %v = memref.load %x[%next] : memref<8xi32> loc(callsite("inner.cu":7:1 at "a.cu":1:1))
  %odd = arith.andi %id, %c1 : index
  %writes = arith.cmpi eq, %odd, %c1 : index
  scf.if %writes {
    memref.store %v, %x[%id] : memref<8xi32> loc("a.cu":2:1)
  }
  return
}

// RUN: sed s/KERNEL/barrier_orders/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=BARRIER-ORDERS
// BARRIER-ORDERS: x: i32[8] = [1, 0, 3, 2, 5, 4, 7, 6]
func.func @barrier_orders(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %own = arith.index_cast %id : index to i32
  memref.store %own, %x[%id] : memref<8xi32>
  gpu.barrier
  %next = arith.xori %id, %c1 : index
  %v = memref.load %x[%next] : memref<8xi32>
  gpu.barrier
  memref.store %v, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/barrier_spans_one_workgroup/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=BARRIER-SPANS-ONE-WORKGROUP
// BARRIER-SPANS-ONE-WORKGROUP: data race
// BARRIER-SPANS-ONE-WORKGROUP-NEXT: a write by work-item [0, 0, 0] of workgroup [1, 0, 0]
// BARRIER-SPANS-ONE-WORKGROUP: races with a write by work-item [0, 0, 0] of workgroup [0, 0, 0]
func.func @barrier_spans_one_workgroup(%x: memref<8xi32>) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %c1_i32 = arith.constant 1 : i32
  gpu.barrier
  memref.store %c1_i32, %x[%item] : memref<8xi32>
  gpu.barrier
  return
}

// RUN: sed s/KERNEL/earlier_reader_is_remembered/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=EARLIER-READER-IS-REMEMBERED
// EARLIER-READER-IS-REMEMBERED: data race
// EARLIER-READER-IS-REMEMBERED-NEXT: a write by work-item [3, 0, 0] of workgroup [1, 0, 0]
// EARLIER-READER-IS-REMEMBERED: races with a read by work-item [0, 0, 0] of workgroup [0, 0, 0]
func.func @earlier_reader_is_remembered(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %v = memref.load %x[%c0] : memref<8xi32>
  gpu.barrier
  %last = arith.cmpi eq, %id, %c7 : index
  scf.if %last {
    memref.store %v, %x[%c0] : memref<8xi32>
  }
  return
}

// RUN: sed s/KERNEL/neighbouring_bytes/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=NEIGHBOURING-BYTES
// NEIGHBOURING-BYTES: x: i32[8] = [16843009, 16843009, 0, 0, 0, 0, 0, 0]
func.func @neighbouring_bytes(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i8 = arith.constant 1 : i8
  %at = arith.index_cast %id : index to i64
  %byte = mem.offset %x, %at : !global
  mem.store %c1_i8, %byte align 1 : i8, !global
  return
}

// RUN: sed s/KERNEL/atomics_commute/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ATOMICS-COMMUTE
// ATOMICS-COMMUTE: x: i32[8] = [8, 0, 0, 0, 0, 0, 0, 0]
func.func @atomics_commute(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %old = atomic.rmw add %x, %c1_i32 relaxed device : !global, i32
  return
}

// RUN: sed s/KERNEL/narrow_scope/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=NARROW-SCOPE
// NARROW-SCOPE: data race
// NARROW-SCOPE: the scope of one of the atomics
func.func @narrow_scope(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %old = atomic.rmw add %x, %c1_i32 relaxed workgroup : !global, i32
  return
}

// RUN: sed s/KERNEL/plain_read_of_atomic/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=PLAIN-READ-OF-ATOMIC
// PLAIN-READ-OF-ATOMIC: data race
// PLAIN-READ-OF-ATOMIC-NEXT: an atomic write
// PLAIN-READ-OF-ATOMIC: races with a read
func.func @plain_read_of_atomic(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %old = atomic.rmw add %x, %c1_i32 relaxed device : !global, i32
  %now = mem.load %x align 4 : !global -> i32
  return
}

// RUN: sed s/KERNEL/release_acquire/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=RELEASE-ACQUIRE
// RELEASE-ACQUIRE: x: i32[8] = [9, 1, 9, 0, 0, 0, 0, 0]
func.func @release_acquire(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c9_i32 = arith.constant 9 : i32
  %c4_i64 = arith.constant 4 : i64
  %c8_i64 = arith.constant 8 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %last, ^publish, ^others
^publish:
  mem.store %c9_i32, %x align 4 : i32, !global
  atomic.store %c1_i32, %flag release device : i32, !global
  cf.br ^done
^others:
  cf.cond_br %first, ^spin, ^done
^spin:
  %seen = atomic.load %flag acquire device : !global -> i32
  %set = arith.trunci %seen : i32 to i1
  cf.cond_br %set, ^consume, ^spin
^consume:
  %data = mem.load %x align 4 : !global -> i32
  %copy = mem.offset %x, %c8_i64 : !global
  mem.store %data, %copy align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/fences/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=FENCES
// FENCES: x: i32[8] = [9, 1, 9, 0, 0, 0, 0, 0]
func.func @fences(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c9_i32 = arith.constant 9 : i32
  %c4_i64 = arith.constant 4 : i64
  %c8_i64 = arith.constant 8 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %last, ^publish, ^others
^publish:
  mem.store %c9_i32, %x align 4 : i32, !global
  atomic.fence release device
  atomic.store %c1_i32, %flag relaxed device : i32, !global
  cf.br ^done
^others:
  cf.cond_br %first, ^spin, ^done
^spin:
  %seen = atomic.load %flag relaxed device : !global -> i32
  %set = arith.trunci %seen : i32 to i1
  cf.cond_br %set, ^consume, ^spin
^consume:
  atomic.fence acquire device
  %data = mem.load %x align 4 : !global -> i32
  %copy = mem.offset %x, %c8_i64 : !global
  mem.store %data, %copy align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/no_acquire/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=NO-ACQUIRE
// NO-ACQUIRE: data race on byte 0
func.func @no_acquire(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c9_i32 = arith.constant 9 : i32
  %c4_i64 = arith.constant 4 : i64
  %c8_i64 = arith.constant 8 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %last, ^publish, ^others
^publish:
  mem.store %c9_i32, %x align 4 : i32, !global
  atomic.store %c1_i32, %flag release device : i32, !global
  cf.br ^done
^others:
  cf.cond_br %first, ^spin, ^done
^spin:
  %seen = atomic.load %flag relaxed device : !global -> i32
  %set = arith.trunci %seen : i32 to i1
  cf.cond_br %set, ^consume, ^spin
^consume:
  %data = mem.load %x align 4 : !global -> i32
  %copy = mem.offset %x, %c8_i64 : !global
  mem.store %data, %copy align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/narrow_fence/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=NARROW-FENCE
// NARROW-FENCE: data race on byte 0
func.func @narrow_fence(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c9_i32 = arith.constant 9 : i32
  %c4_i64 = arith.constant 4 : i64
  %c8_i64 = arith.constant 8 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %last, ^publish, ^others
^publish:
  mem.store %c9_i32, %x align 4 : i32, !global
  atomic.fence release workgroup
  atomic.store %c1_i32, %flag relaxed device : i32, !global
  cf.br ^done
^others:
  cf.cond_br %first, ^spin, ^done
^spin:
  %seen = atomic.load %flag acquire device : !global -> i32
  %set = arith.trunci %seen : i32 to i1
  cf.cond_br %set, ^consume, ^spin
^consume:
  %data = mem.load %x align 4 : !global -> i32
  %copy = mem.offset %x, %c8_i64 : !global
  mem.store %data, %copy align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/lock/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LOCK
// LOCK: x: i32[8] = [0, 8, 0, 0, 0, 0, 0, 0]
func.func @lock(%x: !global) attributes {gpu.kernel} {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c4_i64 = arith.constant 4 : i64
  %count = mem.offset %x, %c4_i64 : !global
  cf.br ^spin
^spin:
  %old, %won = atomic.cas %x, %c0_i32, %c1_i32 acquire device : !global, i32
  cf.cond_br %won, ^inside, ^spin
^inside:
  %before = mem.load %count align 4 : !global -> i32
  %after = arith.addi %before, %c1_i32 : i32
  mem.store %after, %count align 4 : i32, !global
  atomic.store %c0_i32, %x release device : i32, !global
  return
}

// RUN: sed s/KERNEL/subgroup_barrier/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=SUBGROUP-BARRIER
// SUBGROUP-BARRIER: x: i32[8] = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @subgroup_barrier(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  memref.store %c1_i32, %x[%id] : memref<8xi32>
  subgroup.barrier
  %next = arith.xori %id, %c1 : index
  %v = memref.load %x[%next] : memref<8xi32>
  return
}

// The acquire sees the release only if the writer happens to run first.
// RUN: sed s/KERNEL/flag_is_not_tested/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=FLAG-IS-NOT-TESTED
// FLAG-IS-NOT-TESTED: data race on byte 0
// FLAG-IS-NOT-TESTED-NEXT: a write by work-item [0, 0, 0] of workgroup [0, 0, 0]
// FLAG-IS-NOT-TESTED: races with a read by work-item [3, 0, 0] of workgroup [1, 0, 0]
func.func @flag_is_not_tested(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c4_i64 = arith.constant 4 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  scf.if %first {
    mem.store %c1_i32, %x align 4 : i32, !global
    atomic.store %c1_i32, %flag release device : i32, !global
  }
  scf.if %last {
    %seen = atomic.load %flag acquire device : !global -> i32
    %data = mem.load %x align 4 : !global -> i32
  }
  return
}

// RUN: sed s/KERNEL/update_passes_release_on/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=UPDATE-PASSES-RELEASE-ON
// UPDATE-PASSES-RELEASE-ON: x: i32[8] = [1, 2, 0
func.func @update_passes_release_on(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c4_i64 = arith.constant 4 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  scf.if %first {
    mem.store %c1_i32, %x align 4 : i32, !global
    atomic.store %c1_i32, %flag release device : i32, !global
  }
  %c3 = arith.constant 3 : index
  %c2_i32 = arith.constant 2 : i32
  %between = arith.cmpi eq, %id, %c3 : index
  scf.if %between {
    %now = atomic.load %flag relaxed device : !global -> i32
    %is_set = arith.cmpi eq, %now, %c1_i32 : i32
    scf.if %is_set {
      %old = atomic.rmw add %flag, %c1_i32 relaxed device : !global, i32
    }
  }
  scf.if %last {
    %seen = atomic.load %flag acquire device : !global -> i32
    %ready = arith.cmpi eq, %seen, %c2_i32 : i32
    scf.if %ready {
      %data = mem.load %x align 4 : !global -> i32
    }
  }
  return
}

// RUN: sed s/KERNEL/store_ends_release/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=STORE-ENDS-RELEASE
// STORE-ENDS-RELEASE: data race on byte 0
func.func @store_ends_release(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1_i32 = arith.constant 1 : i32
  %c4_i64 = arith.constant 4 : i64
  %flag = mem.offset %x, %c4_i64 : !global
  %first = arith.cmpi eq, %id, %c0 : index
  %last = arith.cmpi eq, %id, %c7 : index
  scf.if %first {
    mem.store %c1_i32, %x align 4 : i32, !global
    atomic.store %c1_i32, %flag release device : i32, !global
  }
  %c3 = arith.constant 3 : index
  %c2_i32 = arith.constant 2 : i32
  %between = arith.cmpi eq, %id, %c3 : index
  scf.if %between {
    %now = atomic.load %flag relaxed device : !global -> i32
    %is_set = arith.cmpi eq, %now, %c1_i32 : i32
    scf.if %is_set {
      atomic.store %c2_i32, %flag relaxed device : i32, !global
    }
  }
  scf.if %last {
    %seen = atomic.load %flag acquire device : !global -> i32
    %ready = arith.cmpi eq, %seen, %c2_i32 : i32
    scf.if %ready {
      %data = mem.load %x align 4 : !global -> i32
    }
  }
  return
}

memref.global "private" @_ZZ7reverseE4tile : memref<4xi32, #gpu.address_space<workgroup>> = uninitialized

// A missing barrier is a race, although the first reader finds uninitialized memory.
// RUN: sed s/KERNEL/reader_runs_first/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=READER-RUNS-FIRST
// READER-RUNS-FIRST: data race on byte 8 of workgroup variable `reverse::tile`
// READER-RUNS-FIRST-NEXT: a write by work-item [2, 0, 0]
// READER-RUNS-FIRST: races with a read by work-item [1, 0, 0]
func.func @reader_runs_first(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %c1_i32 = arith.constant 1 : i32
  %tile = memref.get_global @_ZZ7reverseE4tile : memref<4xi32, #gpu.address_space<workgroup>>
  memref.store %c1_i32, %tile[%item] : memref<4xi32, #gpu.address_space<workgroup>>
  %across = arith.subi %c3, %item : index
  %theirs = memref.load %tile[%across] : memref<4xi32, #gpu.address_space<workgroup>>
  memref.store %theirs, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/scope_of_one_item/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=SCOPE-OF-ONE-ITEM
// SCOPE-OF-ONE-ITEM: the scope of one of the atomics does not include the other work-item
func.func @scope_of_one_item(%x: !global) attributes {gpu.kernel} {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : index
  %group = gpu.block_id x
  %at = arith.muli %group, %four : index
  %bytes = arith.index_cast %at : index to i64
  %own = mem.offset %x, %bytes : !global
  %old = atomic.rmw add %own, %one relaxed work_item : !global, i32
  return
}

// RUN: sed s/KERNEL/scope_of_a_subgroup/ %{launch} | not %{run} --subgroup-size=2 2>&1 | FileCheck %s --check-prefix=TWO-SUBGROUPS
// TWO-SUBGROUPS: an atomic read by work-item [2, 0, 0]
// TWO-SUBGROUPS: the scope of one of the atomics does not include the other work-item
// RUN: sed s/KERNEL/scope_of_a_subgroup/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=SCOPE-OF-A-SUBGROUP
// SCOPE-OF-A-SUBGROUP: x: i32[8] = [4, 4, 0, 0, 0, 0, 0, 0]
func.func @scope_of_a_subgroup(%x: !global) attributes {gpu.kernel} {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : index
  %group = gpu.block_id x
  %at = arith.muli %group, %four : index
  %bytes = arith.index_cast %at : index to i64
  %own = mem.offset %x, %bytes : !global
  %old = atomic.rmw add %own, %one relaxed subgroup : !global, i32
  return
}

// RUN: sed s/KERNEL/reader_between_turns_is_remembered/ %{launch} | not kopt-run %s --device=interp --launch=/dev/stdin 2>&1 | FileCheck %s --check-prefix=READER-BETWEEN-TURNS-IS-REMEMBERED
// READER-BETWEEN-TURNS-IS-REMEMBERED: a write by work-item [0, 0, 0] of workgroup [0, 0, 0]
// READER-BETWEEN-TURNS-IS-REMEMBERED: races with a read by work-item {{.*}} of workgroup [1, 0, 0]
func.func @reader_between_turns_is_remembered(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %group = gpu.block_id x
  %c0 = arith.constant 0 : index
  %c4_i64 = arith.constant 4 : i64
  %c1_i32 = arith.constant 1 : i32
  %flag = mem.offset %x, %c4_i64 : !global
  %early = mem.load %x align 4 : !global -> i32
  %waits = arith.cmpi eq, %group, %c0 : index
  cf.cond_br %waits, ^spin, ^signal
^signal:
  atomic.store %c1_i32, %flag relaxed device : i32, !global
  cf.br ^done
^spin:
  %seen = atomic.load %flag relaxed device : !global -> i32
  %is_set = arith.cmpi eq, %seen, %c1_i32 : i32
  cf.cond_br %is_set, ^go_on, ^spin
^go_on:
  %reads = arith.cmpi ne, %id, %c0 : index
  scf.if %reads {
    %late = mem.load %x align 4 : !global -> i32
  }
  gpu.barrier
  %writes = arith.cmpi eq, %id, %c0 : index
  scf.if %writes {
    mem.store %c1_i32, %x align 4 : i32, !global
  }
  cf.br ^done
^done:
  return
}
