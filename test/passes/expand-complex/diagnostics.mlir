// RUN: kopt %s --expand-complex --split-input-file --verify-diagnostics

func.func @integers(%z: complex<i32>) {
  // expected-error @+1 {{is not supported on parts that are integers}}
  %0 = complex.constant [1 : i32, 2 : i32] : complex<i32>
  return
}
