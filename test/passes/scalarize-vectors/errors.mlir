// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},scalarize-vectors)' --verify-diagnostics

func.func @two_dimensions(%v: vector<2x2xf32>) -> vector<2x2xf32> {
  // expected-error @below {{'vector<2x2xf32>' is not a vector of one dimension}}
  %r = arith.addf %v, %v : vector<2x2xf32>
  return %r : vector<2x2xf32>
}
