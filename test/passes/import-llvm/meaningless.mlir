// Upstream's verifier accepts this, but LLVM has no counterpart.
// RUN: kopt %s --import-llvm --verify-diagnostics

// expected-error @+1 {{has a value that does not fit its type}}
llvm.mlir.global internal constant @half(0.5) : f32
