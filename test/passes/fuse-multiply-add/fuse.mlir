// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan},func.func(fuse-multiply-add))' | FileCheck %s

// CHECK-LABEL: func.func @sum_and_differences
// CHECK-NEXT:    %[[SUM:.*]] = math.fma %arg0, %arg1, %arg2
// CHECK-NEXT:    %[[MINUS_SUM:.*]] = arith.negf %[[SUM]]
// CHECK-NEXT:    %[[FIRST:.*]] = math.fma %arg0, %arg0, %[[MINUS_SUM]]
// CHECK-NEXT:    %[[MINUS_B:.*]] = arith.negf %arg1
// CHECK-NEXT:    math.fma %[[MINUS_B]], %arg2, %[[FIRST]]
func.func @sum_and_differences(%a: f32, %b: f32, %c: f32) -> f32 attributes {num.subnormals_f32 = #num.subnormals<flush>} {
  %ab = arith.mulf %a, %b fastmath<contract> : f32
  %sum = arith.addf %c, %ab fastmath<contract> : f32
  %aa = arith.mulf %a, %a fastmath<contract> : f32
  %first = arith.subf %aa, %sum fastmath<contract> : f32
  %bc = arith.mulf %b, %c fastmath<contract> : f32
  %second = arith.subf %first, %bc fastmath<contract> : f32
  return %second : f32
}

// CHECK-NOT: math.fma
func.func @product_must_round(%a: f32, %b: f32) -> f32 attributes {num.subnormals_f32 = #num.subnormals<flush>} {
  %ab = arith.mulf %a, %b : f32
  %sum = arith.addf %ab, %a fastmath<contract> : f32
  return %sum : f32
}

func.func @subnormals_must_be_kept(%a: f32, %b: f32) -> f32 {
  %ab = arith.mulf %a, %b fastmath<contract> : f32
  %sum = arith.addf %ab, %a fastmath<contract> : f32
  return %sum : f32
}
