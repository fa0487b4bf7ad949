// RUN: kopt %s --remove-dead-values | FileCheck %s
// RUN: kopt %s --remove-dead-values=canonicalize=false | FileCheck %s --check-prefix=KEEP

// The product only feeds itself; the step is needed through the sum.
// CHECK-LABEL: func.func @value_that_only_feeds_itself
// CHECK:         scf.for {{.*}} -> (i32, i32) {
// CHECK-NOT:     arith.muli
// KEEP:          scf.for {{.*}} -> (i32, i32, i32) {
// KEEP-NOT:      arith.muli
// KEEP:          %[[POISON:.*]] = ub.poison
// KEEP:          scf.yield %{{.*}}, %[[POISON]], %
func.func @value_that_only_feeds_itself(%from: index, %to: index, %by: index, %x: i32, %y: i32) -> i32 {
  %r:3 = scf.for %i = %from to %to step %by iter_args(%sum = %x, %product = %x, %step = %y) -> (i32, i32, i32) {
    %0 = arith.addi %sum, %step : i32
    %1 = arith.muli %product, %sum : i32
    %2 = arith.xori %step, %x : i32
    scf.yield %0, %1, %2 : i32, i32, i32
  }
  return %r#0 : i32
}
