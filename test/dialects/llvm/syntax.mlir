// What `mlir-translate --import-llvm` writes is read, and printed as upstream prints it.
// RUN: kopt %s --mlir-print-op-generic | kopt | FileCheck %s
// RUN: %if mlir-opt %{ kopt %s > %t && mlir-opt %s | diff - %t %}
// RUN: kopt %s --import-llvm | FileCheck %s --check-prefix=IMPORTED --implicit-check-not=unsupported

// CHECK: llvm.load %arg0 invariant dereferenceable<bytes = 56, mayBeNull = true> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
// CHECK: llvm.load volatile %0 atomic syncscope("block") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// IMPORTED: "prefetch.global.L2 [$0];"
llvm.func @loads(%p: !llvm.ptr) -> i32 {
  %q = llvm.load %p invariant dereferenceable<bytes = 56, mayBeNull = true> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
  %x = llvm.load volatile %q atomic syncscope("block") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %none = llvm.inline_asm has_side_effects "prefetch.global.L2 [$0];", "l" %p : (!llvm.ptr) -> !llvm.void
  llvm.return %x : i32
}
