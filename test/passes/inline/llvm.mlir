// RUN: kopt %s --inline --split-input-file | FileCheck %s

llvm.func @choose(%c: i1, %x: i32) -> i32 {
  llvm.cond_br %c, ^yes, ^no
^yes:
  llvm.return %x : i32
^no:
  llvm.unreachable
}
// CHECK-LABEL: llvm.func @blocks_are_joined_by_llvm_branches
// CHECK-NEXT: llvm.cond_br %arg0
// CHECK: llvm.br ^[[REST:.*]]
// CHECK: llvm.unreachable
// CHECK-NEXT: ^[[REST]]:
// CHECK-NEXT: llvm.return %arg1
llvm.func @blocks_are_joined_by_llvm_branches(%c: i1, %x: i32) -> i32 {
  %y = llvm.call @choose(%c, %x) : (i1, i32) -> i32
  llvm.return %y : i32
}

// -----

llvm.func @use(!llvm.ptr, !llvm.ptr)
llvm.func @slots(%count: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  %open = llvm.alloca %count x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed, %open) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
// CHECK-LABEL: llvm.func @the_stack_does_not_grow_in_a_loop
// CHECK: %[[FIXED:.*]] = llvm.alloca %{{.*}} x f32
// CHECK: ^bb1:
// CHECK-NEXT: %[[TOP:.*]] = llvm.intr.stacksave
// CHECK-NEXT: llvm.intr.lifetime.start %[[FIXED]]
// CHECK-NEXT: %[[OPEN:.*]] = llvm.alloca %arg0 x i8
// CHECK-NEXT: llvm.call @use(%[[FIXED]], %[[OPEN]])
// CHECK-NEXT: llvm.intr.lifetime.end %[[FIXED]]
// CHECK-NEXT: llvm.intr.stackrestore %[[TOP]]
llvm.func @the_stack_does_not_grow_in_a_loop(%count: i32) {
  llvm.br ^loop
^loop:
  llvm.call @slots(%count) : (i32) -> ()
  llvm.br ^loop
}

// -----

#group = #llvm.access_group<id = distinct[0]<>>
llvm.func @read(%p: !llvm.ptr) -> i32 {
  %x = llvm.load %p : !llvm.ptr -> i32
  llvm.return %x : i32
}
// CHECK-LABEL: llvm.func @accesses_join_the_groups_of_the_call
// CHECK-NEXT: llvm.load %arg0 {access_groups = [#access_group]}
llvm.func @accesses_join_the_groups_of_the_call(%p: !llvm.ptr) -> i32 {
  %x = llvm.call @read(%p) {access_groups = [#group]} : (!llvm.ptr) -> i32
  llvm.return %x : i32
}

// -----

llvm.func @routine() -> i32
llvm.func @copies(%p: !llvm.ptr {llvm.byval = f64}) { llvm.return }
llvm.func @declines() attributes {passthrough = ["noinline"]} { llvm.return }
llvm.func @flushes() attributes {denormal_fp_math = "preserve-sign"} { llvm.return }
llvm.func @unwinds() attributes {personality = @routine} { llvm.return }
llvm.func @plain() { llvm.return }
// CHECK-LABEL: llvm.func @calls_that_stay
// CHECK-COUNT-5: llvm.call
llvm.func @calls_that_stay(%p: !llvm.ptr) {
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.call @declines() : () -> ()
  llvm.call @flushes() : () -> ()
  llvm.call @unwinds() : () -> ()
  llvm.call @plain() ["tag"(%p : !llvm.ptr)] : () -> ()
  llvm.return
}
