// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan},infer-convergent,lower-recursion{stack-size=256})' | FileCheck %s
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},infer-convergent,lower-recursion)' | FileCheck %s --check-prefix=CALLS
// CALLS: call @tail_call_needs_no_stack

// CHECK-LABEL: func.func private @tail_call_needs_no_stack
// CHECK-NOT:     {{call|mem.alloca|debug.assert}}
func.func private @tail_call_needs_no_stack(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_done = arith.cmpi eq, %b, %zero : i32
  cf.cond_br %is_done, ^end(%a : i32), ^more
^more:
  %rest = arith.remui %a, %b : i32
  %divisor = call @tail_call_needs_no_stack(%b, %rest) : (i32, i32) -> i32
  cf.br ^end(%divisor : i32)
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: func.func private @only_live_values_are_pushed
// CHECK:         mem.alloca 256
// CHECK:         arith.addi %{{.*}}, %c8_i32
// CHECK:         debug.assert %{{.*}}, "stack-overflow"
// CHECK-NOT:     call
func.func private @only_live_values_are_pushed(%n: i32, %unused: i64) -> i32 {
  %one = arith.constant 1 : i32
  %is_done = arith.cmpi ule, %n, %one : i32
  cf.cond_br %is_done, ^end(%one : i32), ^more
^more:
  %less = arith.subi %n, %one : i32
  %rest = call @only_live_values_are_pushed(%less, %unused) : (i32, i64) -> i32
  %product = arith.muli %n, %rest : i32
  cf.br ^end(%product : i32)
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: func.func private @lanes_would_meet
// CHECK:         call @lanes_would_meet
func.func private @lanes_would_meet(%c: i1) {
  %any = subgroup.vote any %c
  call @lanes_would_meet(%any) : (i1) -> ()
  return
}

func.func @k(%a: i32, %b: i64, %c: i1) attributes {gpu.kernel} {
  %divisor = call @tail_call_needs_no_stack(%a, %a) : (i32, i32) -> i32
  %product = call @only_live_values_are_pushed(%a, %b) : (i32, i64) -> i32
  call @lanes_would_meet(%c) : (i1) -> ()
  return
}
