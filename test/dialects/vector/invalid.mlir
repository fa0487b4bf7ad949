// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @lane_out_of_bounds(%v: vector<4xf32>) {
  // expected-error @+1 {{within its dimension}}
  %x = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @broadcast_shape(%v: vector<3xf32>) {
  // expected-error @+1 {{each source dimension}}
  %w = vector.broadcast %v : vector<3xf32> to vector<4xf32>
  return
}

// -----

func.func @reduction_kind(%v: vector<4xf32>) {
  // expected-error @+1 {{does not apply}}
  %x = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @load_over_gaps(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{unit stride}}
  %v = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @string_and_punctuation() {
  // expected-error @+1 {{prints a string without punctuation}}
  vector.print str "text" punctuation <comma>
  return
}
