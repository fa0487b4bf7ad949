// Reports are silenced by kind and by place, and the two harmless kinds of race are told from the rest.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin

!global = !mem.ptr<global>

// RUN: sed s/KERNEL/same_value/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: sed s/KERNEL/same_value/ %{launch} | not %{run} --suppress=cas-first-read,a.cu:2,race@b.cu,c/a.cu:1
// RUN: sed s/KERNEL/same_value/ %{launch} | %{run} --suppress=same-value-write | FileCheck %s --check-prefix=SEVEN
// RUN: sed s/KERNEL/same_value/ %{launch} | %{run} --suppress=race@a.cu
// RUN: sed s/KERNEL/same_value/ %{launch} | env KOPT_SUPPRESS=poison,src/a.cu:1 %{run}
// SAME: data race on byte 0 of buffer `x`
// SAME: both write the same value; `--suppress=same-value-write` silences such races
// SEVEN: = [7,
func.func @same_value(%x: !global) attributes {gpu.kernel} {
  %seven = arith.constant 7 : i32
  mem.store %seven, %x align 4 : i32, !global loc("src/a.cu":1:1)
  return
}

// The race that is let pass must not hide the first write from the later one.
// RUN: sed s/KERNEL/then_another/ %{launch} | not %{run} --suppress=same-value-write 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OTHER --implicit-check-not=--suppress
// OTHER: data race
// OTHER: a.cu:4
func.func @then_another(%x: !global) attributes {gpu.kernel} {
  %seven = arith.constant 7 : i32
  mem.store %seven, %x align 4 : i32, !global loc("a.cu":3:1)
  %id = gpu.global_id x
  %last = arith.constant 7 : index
  %is_last = arith.cmpi eq, %id, %last : index
  scf.if %is_last {
    %eight = arith.constant 8 : i32
    mem.store %eight, %x align 4 : i32, !global loc("a.cu":4:1)
  }
  return
}

// RUN: sed s/KERNEL/cas_loop/ %{launch} | not %{run} --suppress=same-value-write 2>&1 | FileCheck %s --check-prefix=CAS
// RUN: sed s/KERNEL/cas_loop/ %{launch} | %{run} --suppress=cas-first-read | FileCheck %s --check-prefix=SUM
// CAS: the read only starts a compare-exchange loop; `--suppress=cas-first-read` silences such races
// SUM: = [24,
func.func @cas_loop(%x: !global) attributes {gpu.kernel} {
  func.call @add_three(%x) : (!global) -> ()
  return
}

func.func private @add_three(%x: !global) {
  %three = arith.constant 3 : i32
  %first = mem.load %x align 4 : !global -> i32
  cf.br ^try(%first : i32)
^try(%seen: i32):
  %sum = arith.addi %seen, %three : i32
  %old, %done = atomic.cas %x, %seen, %sum relaxed device : !global, i32
  cf.cond_br %done, ^end, ^try(%old : i32)
^end:
  return
}

// A read of the result is no first read.
// RUN: sed s/KERNEL/reads_result/ %{launch} | not %{run} --suppress=cas-first-read 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RESULT --implicit-check-not=--suppress
// RESULT: data race
// RESULT: a.cu:5
func.func @reads_result(%x: !global) attributes {gpu.kernel} {
  func.call @add_three(%x) : (!global) -> ()
  %result = mem.load %x align 4 : !global -> i32 loc("a.cu":5:1)
  return
}

// RUN: sed s/KERNEL/sloppy/ %{launch} | not %{run} --suppress=misaligned,divergent-barrier,poison
// RUN: sed s/KERNEL/sloppy/ %{launch} | not %{run} --suppress=uninitialized,divergent-barrier
// RUN: sed s/KERNEL/sloppy/ %{launch} | not %{run} --suppress=uninitialized,misaligned
// RUN: sed s/KERNEL/sloppy/ %{launch} | %{run} --suppress=uninitialized@a.cu:6,misaligned,divergent-barrier
func.func @sloppy(%x: !global) attributes {gpu.kernel} {
  %slot = mem.alloca 1 align 1
  %never_set = mem.load %slot align 1 : !mem.ptr<private> -> i1 loc("a.cu":6:1)
  scf.if %never_set {
    gpu.barrier
  }
  %one = arith.constant 1 : i64
  %odd = mem.offset %x, %one : !global
  %word = mem.load %odd align 4 : !global -> i32
  %id = gpu.thread_id x
  %is_odd = arith.index_cast %id : index to i1
  scf.if %is_odd {
    gpu.barrier
  }
  return
}

// RUN: not %{run} --suppress=rase 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: `rase` is neither a kind of report nor FILE:LINE{{.*}}race
// RUN: not %{run} --suppress=a.cu:1:2 2>&1 | FileCheck %s --check-prefix=PLACE
// PLACE: `a.cu:1:2` is not FILE or FILE:LINE
