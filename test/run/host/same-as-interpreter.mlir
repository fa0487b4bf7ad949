// The host computes what the interpreter does with the kernel as written, and so does each step between.

// DEFINE: %{kernel} =
// DEFINE: %{compare} = rm -rf %t.host %t.interp && sed s/KERNEL/%{kernel}/ %S/Inputs/launch.toml > %t.toml \
// DEFINE:   && kopt-run %s --launch=%t.toml --device=interp --out-dir=%t.interp \
// DEFINE:   && kopt-run %s --launch=%t.toml --device=host --check-passes --out-dir=%t.host \
// DEFINE:   && diff %t.interp/out.npy %t.host/out.npy

!out = memref<2x42xi32>
!shared = !mem.ptr<workgroup>

mem.global @tile workgroup 168 align 4

func.func private @item() -> i32 {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %plane = arith.muli %z, %c3 : index
  %row = arith.addi %plane, %y : index
  %first = arith.muli %row, %c7 : index
  %number = arith.addi %first, %x : index
  %item = arith.index_cast %number : index to i32
  return %item : i32
}

func.func private @put(%out: !out, %value: i32) {
  %group = gpu.block_id x
  %item = func.call @item() : () -> i32
  %at = arith.index_cast %item : i32 to index
  memref.store %value, %out[%group, %at] : !out
  return
}

func.func private @place(%item: i32) -> !shared {
  %tile = mem.address_of @tile : !shared
  %c4 = arith.constant 4 : i64
  %c42 = arith.constant 42 : i32
  %wrapped = arith.remui %item, %c42 : i32
  %wide = arith.extui %wrapped : i32 to i64
  %bytes = arith.muli %wide, %c4 : i64
  %place = mem.offset %tile, %bytes : !shared
  return %place : !shared
}

// Two values swap in each round, and the one from before the last swap is used after the loop.
// REDEFINE: %{kernel} = swap_around_barriers
// RUN: %{compare}
func.func @swap_around_barriers(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %own = func.call @place(%item) : (i32) -> !shared
  cf.br ^round(%c0, %item, %n : i32, i32, i32)
^round(%k: i32, %a: i32, %b: i32):
  mem.store %a, %own align 4 : i32, !shared
  gpu.barrier
  %next = arith.addi %k, %c1 : i32
  %other = arith.addi %item, %next : i32
  %theirs = func.call @place(%other) : (i32) -> !shared
  %seen = mem.load %theirs align 4 : !shared -> i32
  %sum = arith.addi %seen, %a : i32
  gpu.barrier
  %again = arith.cmpi slt, %next, %n : i32
  cf.cond_br %again, ^round(%next, %b, %sum : i32, i32, i32), ^done
^done:
  %result = arith.subi %a, %b : i32
  func.call @put(%out, %result) : (!out, i32) -> ()
  return
}

// A uniform loop without barriers runs in lockstep, and carries a bit for each work-item.
// REDEFINE: %{kernel} = lockstep
// RUN: %{compare}
func.func @lockstep(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %false = arith.constant false
  %result:2 = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %item, %was_less = %false) -> (i32, i1) : i32 {
    %square = arith.muli %sum, %sum : i32
    %more = arith.addi %sum, %k : i32
    %next = arith.select %was_less, %square, %more : i32
    %is_less = arith.cmpi slt, %item, %k : i32
    scf.yield %next, %is_less : i32, i1
  }
  func.call @put(%out, %result#0) : (!out, i32) -> ()
  return
}

// Each work-item keeps its own stack slot across a barrier.
// REDEFINE: %{kernel} = slot_across_barrier
// RUN: %{compare}
func.func @slot_across_barrier(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %slot = memref.alloca() : memref<8xi32>
  %at = arith.index_cast %n : i32 to index
  memref.store %item, %slot[%at] : memref<8xi32>
  gpu.barrier
  %kept = memref.load %slot[%at] : memref<8xi32>
  func.call @put(%out, %kept) : (!out, i32) -> ()
  return
}

// The lanes that skip the branch must not reach the next round's ballot before the others.
// REDEFINE: %{kernel} = ballots_under_divergence
// RUN: %{compare}
func.func @ballots_under_divergence(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %true = arith.constant true
  %rounds = arith.remui %item, %n : i32
  %sum = scf.for %k = %c0 to %rounds step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    %here = subgroup.ballot %true
    %turn = arith.addi %item, %k : i32
    %rest = arith.remui %turn, %c3 : i32
    %is_picked = arith.cmpi eq, %rest, %c0 : i32
    %mask = scf.if %is_picked -> i64 {
      %picked = subgroup.ballot %true
      %others = arith.xori %picked, %here : i64
      scf.yield %others : i64
    } else {
      scf.yield %here : i64
    }
    %low = arith.trunci %mask : i64 to i32
    %scaled = arith.muli %sum, %c3 : i32
    %next = arith.addi %scaled, %low : i32
    scf.yield %next : i32
  }
  %all = subgroup.ballot %true
  %low = arith.trunci %all : i64 to i32
  gpu.barrier
  %result = arith.xori %sum, %low : i32
  func.call @put(%out, %result) : (!out, i32) -> ()
  return
}

// REDEFINE: %{kernel} = shuffle_in_both_arms
// RUN: %{compare}
func.func @shuffle_in_both_arms(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %c1 = arith.constant 1 : i32
  %c20 = arith.constant 20 : i32
  %is_low = arith.cmpi ult, %item, %c20 : i32
  %result = scf.if %is_low -> i32 {
    %first = subgroup.shuffle idx %item, %n : i32
    scf.yield %first : i32
  } else {
    %neighbour = subgroup.shuffle xor %item, %c1 : i32
    scf.yield %neighbour : i32
  }
  func.call @put(%out, %result) : (!out, i32) -> ()
  return
}

func.func private @descend(%depth: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %depth, %c0 : i32
  %result = scf.if %is_last -> i32 {
    %item = func.call @item() : () -> i32
    scf.yield %item : i32
  } else {
    %less = arith.subi %depth, %c1 : i32
    %below = func.call @descend(%less) : (i32) -> i32
    %sum = arith.addi %below, %depth : i32
    scf.yield %sum : i32
  }
  return %result : i32
}

// REDEFINE: %{kernel} = ids_in_recursion
// RUN: %{compare}
func.func @ids_in_recursion(%out: !out, %n: i32) attributes {gpu.kernel} {
  %result = func.call @descend(%n) : (i32) -> i32
  func.call @put(%out, %result) : (!out, i32) -> ()
  return
}

// Each row ends at its first idle work-item, and the next row starts again.
// REDEFINE: %{kernel} = idle_ends_of_rows
// RUN: %{compare}
func.func @idle_ends_of_rows(%out: !out, %n: i32) attributes {gpu.kernel} {
  %item = func.call @item() : () -> i32
  %x = gpu.thread_id x
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  func.call @put(%out, %n) : (!out, i32) -> ()
  gpu.barrier
  %shifted = arith.addi %x, %c2 : index
  %is_active = arith.cmpi ult, %shifted, %c5 : index
  scf.if %is_active {
    func.call @put(%out, %item) : (!out, i32) -> ()
  }
  return
}
