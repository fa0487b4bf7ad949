// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-f64,-f16},legalize-floats)' --split-input-file --verify-diagnostics

func.func @double(%x: f32) -> f64 {
  // expected-error @below {{cannot compile 'arith.extf' for the target cuda:sm_90: it lacks the feature 'f64'}}
  %r = arith.extf %x : f32 to f64
  return %r : f64
}

// -----

func.func @quadruple(%x: f128) -> f128 {
  // expected-error @below {{no device has the type 'f128'}}
  %r = arith.addf %x, %x : f128
  return %r : f128
}

// -----

func.func @lanes(%x: vector<2xf16>) -> vector<2xf16> {
  // expected-error @below {{its lanes have a type that the target lacks}}
  %r = arith.addf %x, %x : vector<2xf16>
  return %r : vector<2xf16>
}
