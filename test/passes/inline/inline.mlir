// RUN: kopt %s --inline | FileCheck %s
// RUN: kopt %s --inline=everything=true | FileCheck %s --check-prefix=ALL
// RUN: kopt %s --inline --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC

// CHECK-NOT: @square
func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32 loc("square.jl":2:1)
  return %0 : i32
}

// CHECK-LABEL: func.func @locations_chain
// CHECK-NEXT: arith.muli
// LOC: arith.muli {{.*}} loc(callsite("square.jl":2:1 at "main.jl":9:1))
func.func @locations_chain(%x: i32) -> i32 {
  %0 = call @square(%x) : (i32) -> i32 loc("main.jl":9:1)
  return %0 : i32
}

func.func private @escape(!mem.ptr<private>)
func.func private @branches(%c: i1) {
  %slot = mem.alloca 4 align 4
  cf.cond_br %c, ^yes, ^end
^yes:
  call @escape(%slot) : (!mem.ptr<private>) -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @slot_leaves_the_loop
// CHECK-NEXT: mem.alloca
// CHECK-NOT: call @branches
func.func @slot_leaves_the_loop(%c: i1) {
  cf.br ^loop
^loop:
  call @branches(%c) : (i1) -> ()
  cf.cond_br %c, ^loop, ^end
^end:
  return
}

// CHECK-LABEL: func.func @several_blocks_do_not_fit_in_scf
// CHECK: call @branches
func.func @several_blocks_do_not_fit_in_scf(%c: i1, %d: i1) {
  scf.if %d {
    func.call @branches(%c) : (i1) -> ()
  }
  return
}

func.func private @hinted(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}
func.func private @recursive(%x: i32) -> i32 {
  %0 = call @recursive(%x) : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @hint_and_recursion
// CHECK-NEXT: call @hinted
// CHECK-NEXT: call @recursive
// ALL-LABEL: func.func @hint_and_recursion
// ALL-NEXT: call @recursive(%arg0)
func.func @hint_and_recursion(%x: i32) -> i32 {
  %0 = call @hinted(%x) : (i32) -> i32
  %1 = call @recursive(%0) : (i32) -> i32
  return %1 : i32
}
