// RUN: kopt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s
// RUN: kopt --allow-unregistered-dialect %s | kopt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK: {v = [1, -1 : i8, 255 : ui8, true, 16 : index, -170141183460469231731687303715884105728 : i128]}
"t.integers"() {v = [1, 255 : i8, 255 : ui8, 1 : i1, 0x10 : index, 0x80000000000000000000000000000000 : i128]} : () -> ()

// Six digits if they are enough, then as many as it takes, then the bits.
// CHECK: {v = [1.000000e-01 : f32, 0.699999988 : f32, 0x419D6F3454000000 : f64, -0.000000e+00, 0x7FC00001 : f32, 0x7F800000 : f32]}
"t.floats"() {v = [0.1 : f32, 0.7 : f32, 123456789.0, -0.0, 0x7FC00001 : f32, 1.0e99 : f32]} : () -> ()

// CHECK: {v = [6.000000e+00 : f4E2M1FN, 0x7F : f8E4M3FN, 0.000000e+00 : f8E5M2FNUZ, 2.000000e+00 : f8E8M0FNU, 5.960460e-08 : f16, 1.500000e+00 : f80]}
"t.rounding"() {v = [100.0 : f4E2M1FN, 500.0 : f8E4M3FN, -0.0 : f8E5M2FNUZ, 1.5 : f8E8M0FNU, 5.0e-8 : f16, 1.5 : f80]} : () -> ()

// CHECK: {a = "\22\\\0A\FF\C3\A9", b = "s" : i32, c = @x::@"y z", d, "e f" = {}}
"t.strings"() {"e f" = {}, d = unit, a = "\"\\\n\ffé", b = "s" : i32, c = @x::@"y z"} : () -> ()

// CHECK: {v = [array<i64>, array<i1: true, false>, array<i8: -1>, array<f32: 2.500000e+00>]}
"t.arrays"() {v = [array<i64>, array<i1: true, false>, array<i8: 255>, array<f32: 2.5>]} : () -> ()

// CHECK: {a = dense<7> : tensor<2xi8>, b = dense<{{\[}}[1, 2], [3, 4]]> : vector<2x2xi16>, c = dense<> : tensor<0x2xf32>}
"t.dense"() {a = dense<[7, 7]> : tensor<2xi8>, b = dense<"0x0100020003000400"> : vector<2x2xi16>, c = dense<> : tensor<0x2xf32>} : () -> ()

// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>, b = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, c = dense<["x", "y"]> : tensor<2x!t.s>}
"t.elements"() {a = dense<"0x05"> : tensor<3xi1>, b = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>, c = dense<["x", "y"]> : tensor<2x!t.s>} : () -> ()

// CHECK: {a = sparse<{{\[}}[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>}
"t.sparse"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>} : () -> ()

// CHECK: affine_map<(d0, d1)[s0] -> (d0 + d1 + 3, d0 * 2, d0 mod 4, d1 - s0 * 2, -2, (d0 + 1) ceildiv s0)>
"t.map"() {v = affine_map<(i, j)[n] -> (1 + j + i * 0 + 2 - j + (j + i), (i * 8) floordiv 4, i - (i floordiv 4) * 4, j - 2 * n, -3 floordiv 2, (i + 1) ceildiv n)>} : () -> ()

// CHECK: {a = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 1 == 0)>, b = affine_set<() : (0 == 0)>}
"t.sets"() {a = affine_set<(i)[n] : (i <= n, i == 1)>, b = affine_set<() : ()>} : () -> ()

// CHECK: {v = [distinct[0]<>, distinct[1]<1 : i32>, distinct[0]<>]}
"t.distinct"() {v = [distinct[9]<>, distinct[4]<1 : i32>, distinct[9]<unit>]} : () -> ()

// CHECK: {v = [#arith.fastmath<nnan,ninf>, #arith.overflow<nsw, nuw>, #gpu<dim y>, #t.a<1> : i8]}
"t.dialects"() {v = [#arith.fastmath<ninf, nnan>, #arith<overflow<nuw,nsw>>, #gpu<dim y>, #t<a<1>> : i8]} : () -> ()
