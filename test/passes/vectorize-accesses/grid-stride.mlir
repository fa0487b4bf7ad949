// The alignment of an induction variable follows from all the terms of its start.

// RUN: kopt %s --vectorize-accesses | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @aligned
// CHECK:         vector<2xf32>
func.func @aligned(%out: !global {mem.align = 256 : i64}, %group: i64, %item: i64, %x: f32) {
  %c4 = arith.constant 4 : i64
  %spacing = arith.constant 8 : i64
  %width = arith.constant 2048 : i64
  %end = arith.constant 1000000 : i64
  %first = arith.muli %group, %width overflow<nsw> : i64
  %within = arith.muli %item, %spacing overflow<nsw> : i64
  %start = arith.addi %first, %within overflow<nsw> : i64
  cf.br ^loop(%start : i64)
^loop(%bytes: i64):
  %at = mem.offset %out, %bytes : !global
  %beside = mem.offset %at, %c4 : !global
  mem.store %x, %at align 4 : f32, !global
  mem.store %x, %beside align 4 : f32, !global
  %next = arith.addi %bytes, %width : i64
  %more = arith.cmpi slt, %next, %end : i64
  cf.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  return
}

// CHECK-LABEL: func.func @not_aligned
// CHECK-NOT:     vector<2xf32>
func.func @not_aligned(%out: !global {mem.align = 256 : i64}, %group: i64, %item: i64, %x: f32) {
  %c4 = arith.constant 4 : i64
  %spacing = arith.constant 12 : i64
  %width = arith.constant 2048 : i64
  %end = arith.constant 1000000 : i64
  %first = arith.muli %group, %width overflow<nsw> : i64
  %within = arith.muli %item, %spacing overflow<nsw> : i64
  %start = arith.addi %first, %within overflow<nsw> : i64
  cf.br ^loop(%start : i64)
^loop(%bytes: i64):
  %at = mem.offset %out, %bytes : !global
  %beside = mem.offset %at, %c4 : !global
  mem.store %x, %at align 4 : f32, !global
  mem.store %x, %beside align 4 : f32, !global
  %next = arith.addi %bytes, %width : i64
  %more = arith.cmpi slt, %next, %end : i64
  cf.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  return
}
