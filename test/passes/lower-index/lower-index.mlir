// RUN: kopt %s --lower-index --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @arithmetic(%arg0: i64, %arg1: i32) -> (i16, i1)
// CHECK-NEXT:    %[[WIDE:.*]] = arith.extui %arg1 : i32 to i64
// CHECK-NEXT:    %[[SUM:.*]] = arith.ceildivsi %arg0, %[[WIDE]] : i64
// CHECK-NEXT:    arith.trunci %[[SUM]] : i64 to i16
// CHECK-NEXT:    arith.cmpi ult, %arg0, %[[SUM]] : i64
func.func @arithmetic(%a: index, %b: i32) -> (i16, i1) {
  %wide = index.castu %b : i32 to index
  %sum = index.ceildivs %a, %wide
  %low = arith.index_cast %sum : index to i16
  %less = index.cmp ult(%a, %sum)
  return %low, %less : i16, i1
}

// CHECK-LABEL: func.func @ids_keep_their_type
// CHECK-SAME:    launch.params = [index]
// CHECK-NEXT:    %[[ID:.*]] = gpu.thread_id x
// CHECK-NEXT:    %[[WIDE:.*]] = arith.index_cast %[[ID]] : index to i64
// CHECK-NEXT:    arith.addi %[[WIDE]], %arg0 : i64
// CHECK-NEXT:    arith.index_cast %[[ID]] : index to i32
func.func @ids_keep_their_type(%n: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %sum = arith.addi %id, %n : index
  %narrow = arith.index_cast %id : index to i32
  return
}

// -----

func.func @memref_comes_first(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs an index as 'indices'}}
  %x = memref.load %m[%i] : memref<4xf32>
  return
}
