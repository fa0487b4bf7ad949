// RUN: kopt %s -p 'builtin.module(lower-heap,lower-exceptions,release-objects)' | FileCheck %s

// Its one way out, which a throw takes too, frees what it has made.
// CHECK-LABEL: func.func @makes_an_object
// CHECK:         call @kopt.heap.allocate
// CHECK-NOT:     return
// CHECK:         call @kopt.heap.release
// CHECK-NEXT:    return
func.func @makes_an_object(%size: i64) attributes {gpu.kernel} {
  %object = mem.new %size
  return
}

// CHECK-LABEL: func.func @makes_none()
// CHECK-NEXT:    return
func.func @makes_none() attributes {gpu.kernel} {
  return
}
