// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics)' --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK:      arith.extf {{.*}} loc("model.py":7:3)
// CHECK-NEXT: call @kopt_math_tanh_f32{{.*}} loc("model.py":7:3)
// CHECK-NEXT: arith.truncf {{.*}} loc("model.py":7:3)
func.func @expansion_keeps_the_location(%x: f16) -> f16 {
  %r = math.tanh %x : f16 loc("model.py":7:3)
  return %r : f16
}
