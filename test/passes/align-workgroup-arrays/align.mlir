// RUN: kopt %s --split-input-file --align-workgroup-arrays | FileCheck %s

// CHECK: @tile workgroup 4096 align 16
// CHECK: @flag workgroup 4 align 4
// CHECK: @table global 4096 align 4
mem.global @tile workgroup 4096 align 4
mem.global @flag workgroup 4 align 4
mem.global @table global 4096 align 4

// -----

// Padding would not fit.
// CHECK: @nearly_all workgroup 49148 align 4
mem.global @first workgroup 4 align 4
mem.global @nearly_all workgroup 49148 align 4
