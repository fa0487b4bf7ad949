// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},pin-rounding,inline,canonicalize)' | FileCheck %s

// CHECK-LABEL: func.func @first_product_is_fused
// CHECK-NEXT:    %[[SECOND:.*]] = arith.mulf %arg2, %arg3 : f32
// CHECK-NEXT:    math.fma %arg0, %arg1, %[[SECOND]]
func.func @first_product_is_fused(%a: f32, %b: f32, %c: f32, %d: f32) -> f32 {
  %first = arith.mulf %a, %b fastmath<contract> : f32
  %second = arith.mulf %c, %d fastmath<contract> : f32
  %sum = arith.addf %first, %second fastmath<contract> : f32
  return %sum : f32
}

// CHECK-LABEL: func.func @product_is_needed_as_it_is
// CHECK-NEXT:    arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT:    arith.addf %0, %arg2 : f32
func.func @product_is_needed_as_it_is(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %product = arith.mulf %a, %b fastmath<contract> : f32
  %sum = arith.addf %product, %c fastmath<contract> : f32
  return %product, %sum : f32, f32
}

// CHECK-LABEL: func.func @no_licence
// CHECK-NOT:     math.fma
func.func @no_licence(%a: f32, %b: f32, %c: f32) -> f32 {
  %product = arith.mulf %a, %b : f32
  %sum = arith.addf %product, %c fastmath<contract> : f32
  return %sum : f32
}

func.func private @both(%x: f32) -> (f32, f32) {
  %power = math.exp %x : f32
  %root = math.sqrt %x : f32
  return %power, %root : f32, f32
}

// CHECK-LABEL: func.func @only_exact_functions_fold_later
// CHECK:         math.exp
// CHECK-NOT:     math.sqrt
func.func @only_exact_functions_fold_later() -> (f32, f32) {
  %x = arith.constant 0.3 : f32
  %results:2 = call @both(%x) : (f32) -> (f32, f32)
  return %results#0, %results#1 : f32, f32
}
