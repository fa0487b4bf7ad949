// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @odd_bytes(%a: i12) {
  // expected-error @below {{needs a whole number of bytes}}
  %r = num.bswap %a : i12
  return
}

// -----

func.func @wrong_signature(%x: f32) {
  // expected-error @below {{expects 'ldexp' to have the type '(f32, i32) -> f32'}}
  %r = num.call ldexp(%x, %x) : (f32, f32) -> f32
  return
}

// -----

func.func @no_such_estimate(%x: f64) {
  // expected-error @below {{has no 'sin' for 'f64'}}
  %r = num.approx sin %x : f64
  return
}
