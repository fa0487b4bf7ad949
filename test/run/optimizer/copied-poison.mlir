// A copy that moves two fields as one word does not let poison in the first spoil the second.
// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=interp --check-passes -p 'builtin.module(sroa,canonicalize)' | FileCheck %s
// RUN: kopt-run %s --launch=%t.toml --device=host | FileCheck %s
// CHECK: x: i32[8] = [45, 45, 45, 45, 45, 45, 45, 45]

!private = !mem.ptr<private>

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %c2 = arith.constant 2 : i64
  %c4 = arith.constant 4 : i64
  %c8 = arith.constant 8 : index
  %good = arith.constant 45 : i16
  %bad = ub.poison : i16
  %id = gpu.global_id x
  %pair = mem.alloca 4 align 4
  %other = mem.alloca 4 align 4
  %between = mem.alloca 4 align 4
  %last = mem.alloca 4 align 4
  %second = mem.offset %pair, %c2 : !private
  mem.store %bad, %pair align 2 : i16, !private
  mem.store %good, %second align 2 : i16, !private
  // The choice keeps the pair in memory for a round, so the slot between learns nothing of its fields.
  %always = arith.cmpi ult, %id, %c8 : index
  %from = arith.select %always, %pair, %other : !private
  mem.copy %from to %between, %c4 align 4 : !private to !private
  mem.copy %between to %last, %c4 align 4 : !private to !private
  %copied = mem.offset %last, %c2 : !private
  %0 = mem.load %copied align 2 flags<volatile> : !private -> i16
  %1 = arith.extui %0 : i16 to i32
  memref.store %1, %x[%id] : memref<8xi32>
  return
}
