// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @constant_type() {
  // expected-error @+1 {{expects two numbers of the type of the result's parts}}
  %0 = complex.constant [1.0 : f32, 2.0 : f64] : complex<f32>
  return
}

// -----

func.func @bitcast_width(%z: complex<f32>) {
  // expected-error @+1 {{expects a complex number on one side, and a number of as many bits on the other}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
