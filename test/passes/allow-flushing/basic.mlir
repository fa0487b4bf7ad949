// RUN: kopt %s -p 'builtin.module(allow-flushing)' | FileCheck %s

// CHECK-LABEL: func.func @keeps
// CHECK-SAME:    num.subnormals = #num.subnormals<either>, num.subnormals_f32 = #num.subnormals<either>
func.func @keeps() {
  return
}

// CHECK-LABEL: func.func @flushes
// CHECK-SAME:    num.subnormals_f32 = #num.subnormals<flush>
func.func @flushes() attributes {num.subnormals_f32 = #num.subnormals<flush>} {
  return
}
