// RUN: kopt %s --allow-unregistered-dialect --mem2reg | FileCheck %s

// CHECK-LABEL: func.func @store_of_a_later_load_stays
// CHECK: memref.store
// CHECK: memref.load
func.func @store_of_a_later_load_stays() {
  "a.graph"() ({
    %slot = memref.alloca() : memref<i32>
    memref.store %0, %slot[] : memref<i32>
    %0 = memref.load %slot[] : memref<i32>
    "a.use"(%0) : (i32) -> ()
  }) : () -> ()
  return
}
