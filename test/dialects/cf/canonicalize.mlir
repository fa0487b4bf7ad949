// RUN: kopt %s --canonicalize --verify-roundtrip | FileCheck %s

func.func private @use(i32)

// CHECK-LABEL: func.func @constant_switch
// CHECK-NEXT: return %arg1
func.func @constant_switch(%a: i32, %b: i32) -> i32 {
  %flag = arith.constant 200 : i8
  cf.switch %flag : i8, [default: ^end(%a : i32), -56: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @case_like_the_default_goes
// CHECK: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1(%arg1 : i32),
// CHECK-NEXT: 2: ^bb1(%arg2 : i32)
// CHECK-NEXT: ]
func.func @case_like_the_default_goes(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 2: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @empty_diamond_is_a_select
// CHECK-NEXT: arith.select %arg0, %arg1, %arg2
func.func @empty_diamond_is_a_select(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  cf.br ^end(%a : i32)
^no:
  cf.br ^end(%b : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @second_test_is_decided
// CHECK: cf.cond_br
// CHECK-NOT: cf.cond_br
// CHECK: call @use(%arg1)
// CHECK-NOT: call @use(%arg2)
func.func @second_test_is_decided(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^again, ^end
^again:
  cf.cond_br %c, ^yes, ^no
^yes:
  call @use(%a) : (i32) -> ()
  cf.br ^end
^no:
  call @use(%b) : (i32) -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @loop_hint_stays
// CHECK: cf.br ^bb1 {target.unroll = 1 : i64}
func.func @loop_hint_stays(%a: i32) {
  %true = arith.constant true
  cf.br ^loop
^loop:
  call @use(%a) : (i32) -> ()
  cf.cond_br %true, ^loop, ^end {target.unroll = 1}
^end:
  return
}
