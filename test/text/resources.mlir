// RUN: kopt --allow-unregistered-dialect --canonicalize %s | kopt --allow-unregistered-dialect | FileCheck %s

"t.op"() {a = dense_resource<data> : tensor<1xi8>} : () -> ()

// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     data: "0x0100000007"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     fast: true,
// CHECK-NEXT:     "two words": "a\0Ab"
// CHECK-NEXT:   }
// CHECK-NEXT: }
{-#
  external_resources: { tool: { fast: true }, empty: {}, tool: { "two words": "a\0Ab" } },
  dialect_resources: { builtin: { data: "0x0100000007", unused: "0x0100000008" } }
#-}
