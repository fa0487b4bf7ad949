// RUN: kopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expects its comdat to name an 'llvm.comdat_selector'}}
llvm.func @no_selector() comdat(@missing)

// -----

func.func @local() {
  // expected-error @+1 {{must stand in a module}}
  llvm.mlir.global internal @variable(1 : i32) : i32
  return
}

// -----

// expected-error @+1 {{only on an 'llvm.byval' parameter of an 'nvvm.kernel'}}
llvm.func @by_pointer(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}

// -----

// expected-error @+1 {{cannot give the flag 'ProfileSummary' the value 3}}
llvm.module_flags [#llvm.mlir.module_flag<append, "ProfileSummary", 3 : i64>]
