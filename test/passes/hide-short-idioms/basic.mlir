// RUN: kopt %s --hide-short-idioms | FileCheck %s

// CHECK-LABEL: func.func @swap
// CHECK:         gpu.grid_dim
// CHECK:         %[[ZERO:.*]] = arith.trunci {{.*}} : i32 to i16
// CHECK:         %[[RAISED:.*]] = arith.shli
// CHECK:         %[[HIDDEN:.*]] = arith.addi %[[RAISED]], %[[ZERO]]
// CHECK:         arith.ori %[[HIDDEN]], %
func.func @swap(%x: i16) -> i16 {
  %eight = arith.constant 8 : i16
  %raised = arith.shli %x, %eight : i16
  %lowered = arith.shrui %x, %eight : i16
  %swapped = arith.ori %raised, %lowered : i16
  return %swapped : i16
}

// CHECK-LABEL: func.func @narrowed
// CHECK:         %[[HIDDEN:.*]] = arith.xori %arg0, %
// CHECK:         arith.trunci %[[HIDDEN]] : i32 to i16
func.func @narrowed(%x: i32) -> i16 {
  %short = arith.trunci %x : i32 to i16
  return %short : i16
}

// CHECK-LABEL: func.func @promoted
// CHECK:         %[[LOWERED:.*]] = arith.shrui
// CHECK:         %[[HIDDEN:.*]] = arith.addi %[[LOWERED]], %
// CHECK:         arith.ori %{{.*}}, %[[HIDDEN]]
func.func @promoted(%x: i16) -> i32 {
  %eight = arith.constant 8 : i32
  %wide = arith.extui %x : i16 to i32
  %raised = arith.shli %wide, %eight : i32
  %lowered = arith.shrui %wide, %eight : i32
  %both = arith.ori %raised, %lowered : i32
  return %both : i32
}

// CHECK-LABEL: func.func @other_widths_and_constants
// CHECK-NOT:     gpu.grid_dim
func.func @other_widths_and_constants(%a: i32, %b: i32, %x: i16) -> (i8, i16, i32) {
  %mask = arith.constant 255 : i16
  %both = arith.ori %a, %b : i32
  %byte = arith.trunci %both : i32 to i8
  %low = arith.andi %x, %mask : i16
  %wide = arith.extui %x : i16 to i32
  return %byte, %low, %wide : i8, i16, i32
}

// CHECK-LABEL: func.func @rotation
// CHECK-NOT:     gpu.grid_dim
func.func @rotation(%x: i32) -> i32 {
  %up = arith.constant 7 : i32
  %down = arith.constant 25 : i32
  %raised = arith.shli %x, %up : i32
  %lowered = arith.shrui %x, %down : i32
  %rotated = arith.ori %raised, %lowered : i32
  return %rotated : i32
}

// CHECK-LABEL: func.func @carry
// CHECK:         %[[SUM:.*]] = arith.addi
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[SUM]], %
// CHECK:         arith.cmpi ult, %[[HIDDEN]], %arg1
func.func @carry(%a: i16, %b: i16) -> i1 {
  %sum = arith.addi %a, %b : i16
  %carries = arith.cmpi ult, %sum, %b : i16
  return %carries : i1
}
