// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @extension_narrows(%x: i32) {
  // expected-error @+1 {{operand type 'i32' and result type 'i16' are cast incompatible}}
  %0 = arith.extsi %x : i32 to i16
  return
}

// -----

func.func @bitcast_changes_width(%x: f32) {
  // expected-error @+1 {{cast incompatible}}
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----

func.func @signed_constant() {
  // expected-error @+1 {{integer return type must be signless}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @mask_of_another_shape(%mask: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{to have the same shape as the result type}}
  %0 = arith.select %mask, %v, %v : vector<2xi1>, vector<4xf32>
  return
}
