// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics)' | FileCheck %s --check-prefixes=CHECK,HAS
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-integer-intrinsics,-bit-counts,-extended-arithmetic,-signed-remainder},expand-intrinsics)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LACKS

// CHECK-LABEL: func.func @no_target_rounds_a_quotient
// CHECK-NOT:     floordivsi
// CHECK:         arith.divsi
// CHECK:         arith.select
func.func @no_target_rounds_a_quotient(%a: i32, %b: i32) -> i32 {
  %r = arith.floordivsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @funnel_shift
// HAS:           num.fshl
// LACKS-NOT:     num.fshl
// LACKS:         arith.ori
func.func @funnel_shift(%a: i32, %b: i32, %n: i32) -> i32 {
  %r = num.fshl %a, %b, %n : i32
  return %r : i32
}

// CHECK-LABEL: func.func @bits_are_counted_in_words
// HAS:           math.ctlz %{{.*}} : i64
// LACKS-COUNT-2: math.ctlz %{{.*}} : i32
func.func @bits_are_counted_in_words(%a: i64) -> i64 {
  %r = math.ctlz %a : i64
  return %r : i64
}

// CHECK-LABEL: func.func @high_product_needs_no_wider_type
// HAS:           arith.mulsi_extended
// LACKS-NOT:     {{i128|extended}}
// CHECK:         return
func.func @high_product_needs_no_wider_type(%a: i64, %b: i64) -> i64 {
  %low, %high = arith.mulsi_extended %a, %b : i64
  return %high : i64
}

// CHECK-LABEL: func.func @signed_remainder
// HAS:           arith.remsi
// LACKS:         arith.remui
func.func @signed_remainder(%a: i32, %b: i32) -> i32 {
  %r = arith.remsi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @wide_product_is_not_widened_further
// CHECK-NEXT:    arith.mului_extended
func.func @wide_product_is_not_widened_further(%a: i4096) -> i4096 {
  %low, %high = arith.mului_extended %a, %a : i4096
  return %high : i4096
}

// CHECK-LABEL: func.func @bytes_are_swapped_by_shifts
// HAS:           num.bswap
// LACKS:         arith.shli
// LACKS:         arith.ori
func.func @bytes_are_swapped_by_shifts(%a: i16) -> i16 {
  %swapped = num.bswap %a : i16
  return %swapped : i16
}
