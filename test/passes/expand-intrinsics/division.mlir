// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics)' | FileCheck %s --check-prefixes=CHECK,HAS
// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan},expand-intrinsics)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LACKS --implicit-check-not='arith.{{div|rem}}'

// CHECK-LABEL: func.func @by_a_constant
// HAS:           arith.remsi
// LACKS:         arith.muli
// LACKS-NOT:     cf.cond_br
func.func @by_a_constant(%a: i64) -> i64 {
  %divisor = arith.constant -33 : i64
  %r = arith.remsi %a, %divisor : i64
  return %r : i64
}

// CHECK-LABEL: func.func @by_a_variable
// HAS:           arith.divui %{{.*}} : i64
// LACKS-COUNT-2: arith.divui %{{.*}} : i32
func.func @by_a_variable(%a: i64, %b: i64) -> i64 {
  %r = arith.divui %a, %b : i64
  return %r : i64
}

// CHECK-LABEL: func.func @every_target_divides_words
// CHECK-NEXT:    arith.divsi %{{.*}} : i32
func.func @every_target_divides_words(%a: i32, %b: i32) -> i32 {
  %r = arith.divsi %a, %b : i32
  return %r : i32
}
