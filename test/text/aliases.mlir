// RUN: kopt --allow-unregistered-dialect --split-input-file %s | FileCheck %s

// Maps and sets are numbered by first use; a generic op's regions come before its attributes.
// CHECK:      #map = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK:      "t.inner"() {m = #map, s = #set}
// CHECK-NEXT: }) {m = #map1}
#unused = affine_map<(i) -> (i + 3)>
"t.outer"() ({
  "t.inner"() {m = affine_map<(i) -> (i + 2)>, s = affine_set<(i) : (i >= 0)>} : () -> ()
}) {m = affine_map<(i) -> (i + 1)>} : () -> ()

// -----

// The body of an unregistered attribute keeps its aliases and its distinct ids.
// CHECK:      !int = i32
// CHECK-NEXT: #file = #t.file<"#unit">
// CHECK-NEXT: #unit = #t.unit<id = distinct[0]<>, file = #file, type = !int>
// CHECK:      "t.op"() {a = distinct[1]<>, b = #t.scope<#unit>, c = distinct[0]<>, d = i32}
!int = i32
#file = #t.file<"#unit">
#unit = #t.unit<id = distinct[0]<>, file = #file, type = !int>
"t.op"() {a = distinct[5]<>, b = #t.scope<#unit>, c = distinct[0]<>, d = !int} : () -> ()

// -----

// Only the resources in use are kept.
// CHECK:      {a = dense_resource<used> : tensor<1xi32>, b = dense_resource<missing> : tensor<1xi32>}
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     used: "0x040000002A000000"
// CHECK-NEXT:   }
"t.op"() {a = dense_resource<used> : tensor<1xi32>, b = dense_resource<missing> : tensor<1xi32>} : () -> ()
{-# dialect_resources: { builtin: { unused: "0x01000000FF", used: "0x040000002a000000" } } #-}
