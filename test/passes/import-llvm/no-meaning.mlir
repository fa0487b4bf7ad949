// Upstream's verifier accepts these, so they are read; LLVM's does not, so they are not imported.
// RUN: kopt %s --split-input-file -o /dev/null
// RUN: kopt %s --split-input-file --import-llvm --verify-diagnostics

llvm.func @widens(%x: i32) {
  // expected-error @+1 {{needs a result that is narrower than its operand}}
  %0 = llvm.trunc %x : i32 to i64
  llvm.return
}

// -----

llvm.func @lane(%v: vector<2xf32>) {
  // expected-error @+1 {{picks a lane that its operands do not have}}
  %0 = llvm.shufflevector %v, %v [0, 5] : vector<2xf32>
  llvm.return
}

// -----

llvm.func @sparse() {
  // expected-error @+1 {{needs dense elements}}
  %0 = llvm.mlir.constant(sparse<[0], [1.0]> : tensor<4xf32>) : !llvm.array<4 x f32>
  llvm.return
}

// -----

// expected-error @+1 {{has a value that does not fit its type}}
llvm.mlir.global internal @narrower(37.0 : f64) : f32
