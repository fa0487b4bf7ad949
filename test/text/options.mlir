// RUN: kopt --allow-unregistered-dialect --no-implicit-module %s | FileCheck %s
// RUN: kopt --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck --check-prefix=ELIDE %s
// RUN: not kopt %s 2>&1 | FileCheck --check-prefix=STRICT %s

// CHECK-NOT: module
// CHECK: {{^}}"t.op"() {a = dense<[1, 2, 3]>
// ELIDE: {a = dense_resource<__elided__> : tensor<3xi8>, b = dense<[1, 2]> : tensor<2xi8>, c = dense<1> : tensor<9xi8>}
// STRICT: options.mlir:[[@LINE+2]]:1: error: operation 't.op' is not registered
// STRICT: --allow-unregistered-dialect
"t.op"() {a = dense<[1, 2, 3]> : tensor<3xi8>, b = dense<[1, 2]> : tensor<2xi8>, c = dense<1> : tensor<9xi8>} : () -> ()
