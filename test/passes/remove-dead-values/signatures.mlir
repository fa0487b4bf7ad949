// RUN: kopt %s --remove-dead-values | FileCheck %s

// CHECK-LABEL: func.func private @inner(%arg0: i32 {a.kept}) -> i32
// CHECK-NOT: arith.muli
func.func private @inner(%dead: i32 {a.gone}, %live: i32 {a.kept}) -> (i32, i32) {
  %0 = arith.muli %dead, %dead : i32
  return %0, %live : i32, i32
}

// CHECK-LABEL: func.func @public(%arg0: i32, %arg1: i32) -> i32
// CHECK-NEXT: call @inner(%arg1) : (i32) -> i32
func.func @public(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %a : i32
  %0:2 = call @inner(%sum, %b) : (i32, i32) -> (i32, i32)
  return %0#1 : i32
}

// CHECK-LABEL: func.func private @address_taken(%arg0: i32)
func.func private @address_taken(%unused: i32) {
  return
}
func.func @takes_address() -> ((i32) -> ()) {
  %f = constant @address_taken : (i32) -> ()
  return %f : (i32) -> ()
}

// CHECK-LABEL: func.func private @first_of_chain()
func.func private @first_of_chain(%x: i32) -> i32 {
  return %x : i32
}
func.func private @second_of_chain(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: func.func @chain_within_one_caller
// CHECK-NEXT: call @first_of_chain()
// CHECK-NEXT: call @second_of_chain()
func.func @chain_within_one_caller(%x: i32) {
  %0 = call @first_of_chain(%x) : (i32) -> i32
  %1 = arith.muli %0, %0 : i32
  %2 = call @second_of_chain(%1) : (i32) -> i32
  return
}
