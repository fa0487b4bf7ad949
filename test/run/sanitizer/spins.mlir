// A work-item that waits for another gives way to it. The launch then ends, or shows its race, or is a deadlock.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin --step-limit=1000000

!global = !mem.ptr<global>

// RUN: sed s/KERNEL/plain/ %{launch} | %{run} --no-sanitize | FileCheck %s --check-prefix=VOLATILE
// RUN: sed s/KERNEL/plain/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: data race on byte 0 of buffer `x`
// PLAIN-NEXT: a write by work-item [3, 0, 0] of workgroup [1, 0, 0]
// PLAIN: races with a read
func.func @plain(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait
^wait:
  %flag = mem.load %x align 4 : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  cf.cond_br %is_clear, ^wait, ^done
^signal:
  mem.store %one, %x align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/plain_and_counting/ %{launch} | %{run} --no-sanitize | FileCheck %s --check-prefix=VOLATILE
// RUN: sed s/KERNEL/plain_and_counting/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=PLAIN-AND-COUNTING
// PLAIN-AND-COUNTING: data race on byte 0 of buffer `x`
// PLAIN-AND-COUNTING-NEXT: a write by work-item [3, 0, 0] of workgroup [1, 0, 0]
// PLAIN-AND-COUNTING: races with a read
func.func @plain_and_counting(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait(%zero : i32)
^wait(%tries: i32):
  %flag = mem.load %x align 4 : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  %more = arith.addi %tries, %one : i32
  cf.cond_br %is_clear, ^wait(%more : i32), ^done
^signal:
  mem.store %one, %x align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/volatile/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=VOLATILE
// VOLATILE: x: i32[8] = [1, 0, 0, 0, 0, 0, 0, 0]
func.func @volatile(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait
^wait:
  %flag = mem.load %x align 4 flags<volatile> : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  cf.cond_br %is_clear, ^wait, ^done
^signal:
  mem.store %one, %x align 4 flags<volatile> : i32, !global
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/volatile_and_counting/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=VOLATILE-AND-COUNTING
// VOLATILE-AND-COUNTING: x: i32[8] = [1, 0, 0, 0, 0, 0, 0, 0]
func.func @volatile_and_counting(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait(%zero : i32)
^wait(%tries: i32):
  %flag = mem.load %x align 4 flags<volatile> : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  %more = arith.addi %tries, %one : i32
  cf.cond_br %is_clear, ^wait(%more : i32), ^done
^signal:
  mem.store %one, %x align 4 flags<volatile> : i32, !global
  cf.br ^done
^done:
  return
}

// What an optimizer makes of the plain one.
// RUN: sed s/KERNEL/hoisted/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=HOISTED
// HOISTED: data race on byte 0 of buffer `x`
// HOISTED-NEXT: a write by work-item [3, 0, 0] of workgroup [1, 0, 0]
// HOISTED: races with a read
func.func @hoisted(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait
^wait:
  %flag = mem.load %x align 4 : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  cf.cond_br %is_clear, ^forever, ^done
^forever:
  cf.br ^forever
^signal:
  mem.store %one, %x align 4 : i32, !global
  cf.br ^done
^done:
  return
}

// No step limit is needed to tell.
// RUN: sed s/KERNEL/nobody_signals/ %{launch} | not %{run}000000000 2>&1 | FileCheck %s --check-prefix=NOBODY-SIGNALS
// NOBODY-SIGNALS: endless loop: it changes nothing, and no other work-item can run to end it
// NOBODY-SIGNALS-NEXT: by work-item [0, 0, 0] of workgroup [0, 0, 0]
// NOBODY-SIGNALS-NEXT: at a.cu:5:1
func.func @nobody_signals(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait
^wait:
  %flag = mem.load %x align 4 flags<volatile> : !global -> i32 loc("a.cu":5:1)
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  cf.cond_br %is_clear, ^wait, ^done
^signal:
  %nothing = arith.addi %one, %one : i32
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/counts_forever/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=COUNTS-FOREVER
// COUNTS-FOREVER: step limit of 1000000
func.func @counts_forever(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait(%zero : i32)
^wait(%tries: i32):
  %flag = mem.load %x align 4 : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  %more = arith.addi %tries, %one : i32
  cf.cond_br %is_clear, ^wait(%more : i32), ^done
^signal:
  %nothing = arith.addi %one, %one : i32
  cf.br ^done
^done:
  return
}

// RUN: sed s/KERNEL/with_a_barrier/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=WITH-A-BARRIER
// WITH-A-BARRIER: x: i32[8] = [1, 0, 0, 0, 0, 0, 0, 0]
func.func @with_a_barrier(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  scf.if %is_last {
    atomic.store %one, %x relaxed device : i32, !global
  }
  cf.br ^wait
^wait:
  %flag = atomic.load %x relaxed device : !global -> i32
  %all = gpu.all_reduce and %flag uniform {} : (i32) -> i32
  %is_clear = arith.cmpi eq, %all, %zero : i32
  cf.cond_br %is_clear, ^wait, ^done
^done:
  return
}

// The last lane cannot wait for the others to join its ballot, since they wait for it.
// RUN: sed s/KERNEL/signal_after_a_ballot/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=SIGNAL-AFTER-A-BALLOT
// SIGNAL-AFTER-A-BALLOT: x: i32[8] = [1, 0, 0, 0, 0, 0, 0, 0]
func.func @signal_after_a_ballot(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %id, %c7 : index
  cf.cond_br %is_last, ^signal, ^wait
^wait:
  %flag = mem.load %x align 4 flags<volatile> : !global -> i32
  %is_clear = arith.cmpi eq, %flag, %zero : i32
  cf.cond_br %is_clear, ^wait, ^done
^signal:
  %true = arith.constant true
  %lanes = subgroup.ballot %true
  mem.store %one, %x align 4 flags<volatile> : i32, !global
  cf.br ^done
^done:
  return
}

// Each of 256 work-items waits for the next.
// RUN: sed s/KERNEL/chain/ %{launch} | sed 's/\[2]/[1]/; s/\[4]/[256]/' | %{run}0 2>&1 | FileCheck %s --check-prefix=CHAIN
// CHAIN: x: i32[8] = [256, 0
func.func @chain(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %lane = arith.index_cast %item : index to i32
  %one = arith.constant 1 : i32
  %last = arith.constant 255 : i32
  %turn = arith.subi %last, %lane : i32
  cf.br ^wait
^wait:
  %now = atomic.load %x relaxed workgroup : !global -> i32
  %is_mine = arith.cmpi eq, %now, %turn : i32
  cf.cond_br %is_mine, ^done, ^wait
^done:
  %old = atomic.rmw add %x, %one relaxed workgroup : !global, i32
  return
}

// Each workgroup takes most of the step limit, so preemption must not make them share it.
// RUN: sed s/KERNEL/only_slow/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ONLY-SLOW
// ONLY-SLOW: x: i32[8] = [25000, 25000, 25000, 25000, 25000, 25000, 25000, 25000]
func.func @only_slow(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 25000 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %sum = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %zero) -> i32 {
    %more = arith.addi %so_far, %one : i32
    scf.yield %more : i32
  }
  memref.store %sum, %x[%id] : memref<8xi32>
  return
}

// An atomic update is not preempted.
// RUN: sed s/KERNEL/loop_in_an_update/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LOOP-IN-AN-UPDATE
// LOOP-IN-AN-UPDATE: x: i32[8] = [160000, 0
func.func @loop_in_an_update(%x: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 20000 : index
  %one = arith.constant 1 : i32
  %old = memref.generic_atomic_rmw %x[%c0] : memref<8xi32> {
^update(%value: i32):
    %sum = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %value) -> i32 {
      %more = arith.addi %so_far, %one : i32
      scf.yield %more : i32
    }
    memref.atomic_yield %sum : i32
  }
  return
}
