// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @yielded_type(%n: index, %x: f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{whose type is not the expected one}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @results_need_else(%c: i1, %x: f32) {
  // expected-error @+1 {{must have an else block}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @repeated_case(%i: index) {
  // expected-error @+1 {{duplicate case value: 1}}
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @empty_regions() {
  // expected-error @+1 {{expects a block in its region}}
  "scf.while"() ({}, {}) : () -> ()
  return
}

// -----

func.func @zero_step(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}
