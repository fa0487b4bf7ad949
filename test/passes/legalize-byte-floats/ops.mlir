// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},legalize-byte-floats)' --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s --implicit-check-not=f8E

// CHECK-LABEL: func.func @sum(%{{.*}}: i8, %{{.*}}: i8) -> i8
// CHECK: arith.addf {{.*}} : f32
func.func @sum(%x: f8E4M3FN, %y: f8E4M3FN) -> f8E4M3FN {
  %0 = arith.addf %x, %y : f8E4M3FN
  return %0 : f8E4M3FN
}

// -----

func.func @directed(%x: f32) -> f8E5M2 {
  // expected-error @+1 {{a float of 8 bits is computed in 'f32' and rounded to nearest}}
  %0 = arith.truncf %x upward : f32 to f8E5M2
  return %0 : f8E5M2
}
