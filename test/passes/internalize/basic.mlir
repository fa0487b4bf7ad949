// RUN: kopt %s --split-input-file --internalize | FileCheck %s --implicit-check-not=@unused

// CHECK: func.func private @used
// CHECK: func.func @kernel
mem.global @unused global 4 align 4
func.func @used() { return }
func.func @kernel() attributes {gpu.kernel} {
  call @used() : () -> ()
  return
}

// -----
// CHECK: func.func @library
func.func @library() { return }
