// RUN: kopt --allow-unregistered-dialect %s | kopt --allow-unregistered-dialect | FileCheck %s

// CHECK: !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
// CHECK: #map = affine_map<(d0)[s0] -> (d0 + s0)>
!row = memref<?xf32>

// CHECK: @scalars(i0, i1, si8, ui1024, i16777215, index, none)
func.func private @scalars(i0, i1, si8, ui1024, i16777215, index, none)

// CHECK: @floats(f4E2M1FN, f6E3M2FN, f8E4M3B11FNUZ, f8E8M0FNU, bf16, f16, tf32, f32, f64, f80, f128)
func.func private @floats(f4E2M1FN, f6E3M2FN, f8E4M3B11FNUZ, f8E8M0FNU, bf16, f16, tf32, f32, f64, f80, f128)

// A shape is not a hexadecimal number, and may have blanks.
// CHECK: @shapes(tensor<0x4xf32>, tensor<*xcomplex<f32>>, tensor<2x?xi8, "e">, vector<f32>, vector<2x[4]xindex>)
func.func private @shapes(tensor<0x4xf32>, tensor<*xcomplex<f32>>, tensor<2 x ? x i8, "e">, vector<f32>, vector<2x[4]xindex>)

// CHECK: @layouts(memref<?xf32>, memref<4xf32, #map, 3>, memref<?x2xf32, strided<[?, 1], offset: ?>>, memref<*xf32, #gpu.address_space<workgroup>>)
func.func private @layouts(!row, memref<4xf32, affine_map<(i)[n] -> (n + i)>, 3>,
                           memref<?x2xf32, strided<[?, 1], offset: ?>>, memref<*xf32, #gpu.address_space<workgroup>>)

// The identity layout and memory space 0 are the defaults.
// CHECK: @defaults(memref<4xf32>)
func.func private @defaults(memref<4xf32, affine_map<(i) -> (i)>, 0>)

// CHECK: @functions(() -> (), (i1) -> (i1, i1)) -> (() -> (() -> i1))
func.func private @functions(() -> (), (i1) -> (i1, i1)) -> (() -> (() -> (i1)))

// CHECK: @tuples(tuple<>, !tuple)
func.func private @tuples(tuple<>, tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>)

// CHECK: @unregistered(!a.b<(i1) -> ">">, !a<"x">, memref<2x!a.c>, vector<2x!a.c>)
func.func private @unregistered(!a<b<(i1) -> ">">>, !a<"x">, memref<2x!a.c>, vector<2x!a.c>)
