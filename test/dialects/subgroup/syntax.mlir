// RUN: kopt %s --cse | FileCheck %s

// Which lanes take part may differ from one op to the next, so equal ones are not merged.
// CHECK-COUNT-2: subgroup.ballot %arg0
// CHECK-NEXT:    subgroup.shuffle up %arg1, %arg2 among %0 : f32
// CHECK-NEXT:    subgroup.vote any %arg0 among %1
// CHECK-NEXT:    subgroup.barrier among %1
func.func @round_trip(%c: i1, %x: f32, %offset: i32) -> (f32, i1) {
  %first = subgroup.ballot %c
  %second = subgroup.ballot %c
  %below = subgroup.shuffle up %x, %offset among %first : f32
  %any = subgroup.vote any %c among %second
  subgroup.barrier among %second
  return %below, %any : f32, i1
}
