// Bad accesses, bad arithmetic, divergent barriers and endless loops.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin --step-limit=1000000

!global = !mem.ptr<global>
!private = !mem.ptr<private>

func.func private @leak() -> !private {
  %slot = mem.alloca 4 align 4 loc("a.cu":9:1)
  return %slot : !private
}

func.func private @wait() {
  gpu.barrier
  return
}

func.func private @descend() {
  %slot = mem.alloca 100000 align 4
  func.call @descend() : () -> ()
  return
}

// RUN: sed s/KERNEL/past_the_end/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=PAST-THE-END
// PAST-THE-END: out-of-bounds write of 4 bytes at offset 32 of buffer `x`, which has 32 bytes
func.func @past_the_end(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %c32_i64 = arith.constant 32 : i64
  %end = mem.offset %x, %c32_i64 : !global
  mem.store %c1_i32, %end align 4 : i32, !global
  return
}

// RUN: sed s/KERNEL/before_the_start/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=BEFORE-THE-START
// BEFORE-THE-START: out-of-bounds read of 4 bytes at offset -4 of buffer `x`
func.func @before_the_start(%x: !global) attributes {gpu.kernel} {
  %c0_i64 = arith.constant 0 : i64
  %c4_i64 = arith.constant 4 : i64
  %back = arith.subi %c0_i64, %c4_i64 : i64
  %before = mem.offset %x, %back : !global
  %v = mem.load %before align 4 : !global -> i32
  return
}

// RUN: sed s/KERNEL/memref_index/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=MEMREF-INDEX
// MEMREF-INDEX: index 8 is out of bounds for a dimension of size 8 of buffer `x`
// MEMREF-INDEX-NEXT: by work-item [3, 0, 0] of workgroup [1, 0, 0]
func.func @memref_index(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %next = arith.addi %id, %c1 : index
  %v = memref.load %x[%next] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/null/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=NULL
// NULL: through a null pointer
func.func @null(%x: !global) attributes {gpu.kernel} {
  %null = mem.constant 0 : !global
  %v = mem.load %null align 4 : !global -> i32
  return
}

// RUN: sed s/KERNEL/misaligned/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=MISALIGNED
// MISALIGNED: misaligned read at offset 2 of buffer `x`: it needs a multiple of 4
func.func @misaligned(%x: !global) attributes {gpu.kernel} {
  %c2_i64 = arith.constant 2 : i64
  %odd = mem.offset %x, %c2_i64 : !global
  %v = mem.load %odd align 4 : !global -> i32
  return
}

// RUN: sed s/KERNEL/dangling/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=DANGLING
// DANGLING: read through a dangling pointer to a stack slot
// DANGLING: the memory was allocated
// DANGLING-NEXT: in a.cu:9:1
func.func @dangling(%x: !global) attributes {gpu.kernel} {
  %gone = func.call @leak() : () -> !private
  %v = mem.load %gone align 4 : !private -> i32
  return
}

// RUN: sed s/KERNEL/overlap/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: whose source and target overlap
func.func @overlap(%x: !global) attributes {gpu.kernel} {
  %c4_i64 = arith.constant 4 : i64
  %c8_i64 = arith.constant 8 : i64
  %next = mem.offset %x, %c4_i64 : !global
  mem.copy %x to %next, %c8_i64 align 4 : !global to !global
  return
}

// RUN: sed s/KERNEL/zero_divisor/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=ZERO-DIVISOR
// ZERO-DIVISOR: division by zero
func.func @zero_divisor(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %q = arith.remui %c1, %id : index
  return
}

// RUN: sed s/KERNEL/wide_zero_divisor/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=WIDE-ZERO-DIVISOR
// WIDE-ZERO-DIVISOR: division by zero
func.func @wide_zero_divisor(%x: !global) attributes {gpu.kernel} {
  %c0_i128 = arith.constant 0 : i128
  %c1_i128 = arith.constant 1 : i128
  %q = arith.divsi %c1_i128, %c0_i128 : i128
  return
}

// RUN: sed s/KERNEL/early_return/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=EARLY-RETURN
// EARLY-RETURN: divergent barrier: only 3 of the workgroup's 4 work-items reach it
// EARLY-RETURN: while work-item [3, 0, 0] of workgroup [0, 0, 0] has returned
func.func @early_return(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %inside = arith.cmpi ult, %item, %c3 : index
  scf.if %inside {
    gpu.barrier
  }
  return
}

// RUN: sed s/KERNEL/two_calls_of_one_barrier/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=TWO-CALLS-OF-ONE-BARRIER
// TWO-CALLS-OF-ONE-BARRIER: divergent barrier
// TWO-CALLS-OF-ONE-BARRIER: waits at another barrier
func.func @two_calls_of_one_barrier(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %inside = arith.cmpi ult, %item, %c3 : index
  scf.if %inside {
    func.call @wait() : () -> ()
  } else {
    func.call @wait() : () -> ()
  }
  return
}

// RUN: sed s/KERNEL/endless/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: step limit of 1000000
func.func @endless(%x: !global) attributes {gpu.kernel} {
  cf.br ^again
^again:
  gpu.barrier
  cf.br ^again
^never:
  return
}

// RUN: sed s/KERNEL/endless_recursion/ %{launch} | not kopt-run %s --device=interp --launch=/dev/stdin 2>&1 | FileCheck %s --check-prefix=ENDLESS-RECURSION
// ENDLESS-RECURSION: stack overflow
func.func @endless_recursion(%x: !global) attributes {gpu.kernel} {
  func.call @descend() : () -> ()
  return
}

// RUN: sed s/KERNEL/remainder_overflow/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=REMAINDER-OVERFLOW
// REMAINDER-OVERFLOW: overflow in the division of the least signed integer by -1
func.func @remainder_overflow(%x: memref<8xi32>) attributes {gpu.kernel} {
  %least = arith.constant -2147483648 : i32
  %minus_one = arith.constant -1 : i32
  %rest = arith.remsi %least, %minus_one : i32
  return
}

// RUN: sed s/KERNEL/negative_step/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=NEGATIVE-STEP
// NEGATIVE-STEP: the step of a loop is not positive
func.func @negative_step(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %step = arith.subi %id, %c8 : index
  scf.for %i = %c0 to %c8 step %step {
  }
  return
}

// RUN: sed s/KERNEL/misaligned_copy/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=MISALIGNED-COPY
// MISALIGNED-COPY: misaligned read at offset 8 of buffer `x`: it needs a multiple of 16
func.func @misaligned_copy(%x: !global) attributes {gpu.kernel} {
  %c8 = arith.constant 8 : i64
  %slot = mem.alloca 16 align 16
  %odd = mem.offset %x, %c8 : !global
  mem.copy %odd to %slot, %c8 align 16 : !global to !private
  return
}

// RUN: sed s/KERNEL/misaligned_fill/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=MISALIGNED-FILL
// MISALIGNED-FILL: misaligned write at offset 8 of buffer `x`: it needs a multiple of 16
func.func @misaligned_fill(%x: !global) attributes {gpu.kernel} {
  %c8 = arith.constant 8 : i64
  %byte = arith.constant 0 : i8
  %odd = mem.offset %x, %c8 : !global
  mem.fill %odd, %byte, %c8 align 16 : !global
  return
}

mem.global @first workgroup 16 align 4
mem.global @second workgroup 16 align 4

// RUN: sed s/KERNEL/short_workgroup_address/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=SHORT-WORKGROUP-ADDRESS
// SHORT-WORKGROUP-ADDRESS: out-of-bounds write of 4 bytes at offset 16 of workgroup variable `second`
// SHORT-WORKGROUP-ADDRESS-NEXT: by work-item [3, 0, 0]
func.func @short_workgroup_address(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %lane = arith.index_cast %item : index to i32
  %c4 = arith.constant 4 : i32
  %first = mem.address_of @first : !mem.ptr<workgroup>
  %second = mem.address_of @second : !mem.ptr<workgroup>
  %whole = mem.to_int %second : !mem.ptr<workgroup>
  %short = arith.trunci %whole : i64 to i32
  %bytes = arith.muli %lane, %c4 : i32
  %own = arith.addi %short, %bytes : i32
  %next = arith.addi %own, %c4 : i32
  %number = arith.extui %next : i32 to i64
  %place = mem.from_int %number : !mem.ptr<workgroup>
  mem.store %c4, %place align 4 : i32, !mem.ptr<workgroup>
  return
}

// As in CUDA: one that has returned has arrived, and what it wrote is seen.
// RUN: sed s/KERNEL/return_is_allowed/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=RETURN-IS-ALLOWED
// RETURN-IS-ALLOWED: x: i32[8] = [9, 9, 9, 9, 9, 9, 9, 9]
func.func @return_is_allowed(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : i32
  %last = arith.ori %id, %c3 : index
  %inside = arith.cmpi ult, %item, %c3 : index
  scf.if %inside {
    gpu.barrier {allows_exits}
    %v = memref.load %x[%last] : memref<8xi32>
    memref.store %v, %x[%id] : memref<8xi32>
  } else {
    memref.store %c9, %x[%id] : memref<8xi32>
  }
  return
}

// RUN: sed s/KERNEL/two_unaligned_barriers/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=TWO-UNALIGNED-BARRIERS
// TWO-UNALIGNED-BARRIERS: x: i32[8]
func.func @two_unaligned_barriers(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %inside = arith.cmpi ult, %item, %c3 : index
  scf.if %inside {
    gpu.barrier {allows_exits, unaligned}
  } else {
    gpu.barrier {allows_exits, unaligned}
  }
  return
}

// RUN: sed s/KERNEL/one_unaligned_barrier/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=ONE-UNALIGNED-BARRIER
// ONE-UNALIGNED-BARRIER: divergent barrier
// ONE-UNALIGNED-BARRIER: waits at another barrier
func.func @one_unaligned_barrier(%x: !global) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %inside = arith.cmpi ult, %item, %c3 : index
  scf.if %inside {
    gpu.barrier {allows_exits, unaligned}
  } else {
    gpu.barrier {allows_exits}
  }
  return
}
