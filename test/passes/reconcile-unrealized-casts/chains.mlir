// RUN: kopt %s --reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: func.func @round_trip_goes
// CHECK-NEXT: return %arg0
func.func @round_trip_goes(%x: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i32, i32 to f64
  %2 = builtin.unrealized_conversion_cast %1 : f64 to i64
  return %2 : i64
}

// CHECK-LABEL: func.func @swapped_halves_stay
// CHECK-COUNT-2: unrealized_conversion_cast
func.func @swapped_halves_stay(%x: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}
