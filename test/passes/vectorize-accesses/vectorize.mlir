// RUN: kopt %s --vectorize-accesses | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @neighbours
// CHECK:         mem.load %arg0 align 8 {{.*}} vector<2xf32>
// CHECK:         mem.store {{.*}} align 8 : vector<2xf32>
func.func @neighbours(%a: !global {mem.align = 16 : i64}, %other: !global, %c: i1) {
  %c4 = arith.constant 4 : i64
  %second = mem.offset %a, %c4 : !global
  %x = mem.load %a align 4 : !global -> f32
  %y = mem.load %second align 4 : !global -> f32
  mem.store %y, %a align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @not_aligned
// CHECK-NOT:     vector<
func.func @not_aligned(%a: !global {mem.align = 4 : i64}, %other: !global, %c: i1) {
  %c4 = arith.constant 4 : i64
  %second = mem.offset %a, %c4 : !global
  %x = mem.load %a align 4 : !global -> f32
  %y = mem.load %second align 4 : !global -> f32
  mem.store %y, %a align 4 : f32, !global
  mem.store %x, %second align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @accesses_between_may_alias
// CHECK-NOT:     vector<
func.func @accesses_between_may_alias(%a: !global {mem.align = 16 : i64}, %other: !global, %c: i1) {
  %c4 = arith.constant 4 : i64
  %second = mem.offset %a, %c4 : !global
  %x = mem.load %a align 4 : !global -> f32
  mem.store %x, %other align 4 : f32, !global
  %y = mem.load %second align 4 : !global -> f32
  mem.store %y, %a align 4 : f32, !global
  %z = mem.load %other align 4 : !global -> f32
  mem.store %x, %second align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @checks_between
// CHECK-NOT:     vector<
func.func @checks_between(%a: !global {mem.align = 16 : i64}, %other: !global, %c: i1) {
  %c4 = arith.constant 4 : i64
  %second = mem.offset %a, %c4 : !global
  %x = mem.load %a align 4 : !global -> f32
  debug.assert %c, "bounds" ""
  %y = mem.load %second align 4 : !global -> f32
  mem.store %y, %a align 4 : f32, !global
  debug.assert %c, "bounds" ""
  mem.store %x, %second align 4 : f32, !global
  return
}
