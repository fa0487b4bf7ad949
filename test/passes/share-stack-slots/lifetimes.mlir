// RUN: kopt %s --share-stack-slots | FileCheck %s --implicit-check-not=mem.lifetime_start --implicit-check-not=mem.alloca

func.func private @use(%p: !mem.ptr<private>) {
  %x = mem.load %p align 4 : !mem.ptr<private> -> i32
  mem.store %x, %p align 4 : i32, !mem.ptr<private>
  return
}
func.func private @unknown(!mem.ptr<private>)

// CHECK-LABEL: func.func @one_after_the_other
// CHECK-NEXT:    %[[SLOT:.*]] = mem.alloca 4096 align 16
// CHECK-NEXT:    call @use(%[[SLOT]])
// CHECK-NEXT:    call @use(%[[SLOT]])
func.func @one_after_the_other() {
  %a = mem.alloca 2048 align 4
  %b = mem.alloca 4096 align 16
  call @use(%a) : (!mem.ptr<private>) -> ()
  call @use(%b) : (!mem.ptr<private>) -> ()
  return
}

// CHECK-LABEL: func.func @overlapping
// CHECK-COUNT-2: mem.alloca
func.func @overlapping() {
  %a = mem.alloca 2048 align 4
  %b = mem.alloca 4096 align 16
  call @use(%a) : (!mem.ptr<private>) -> ()
  call @use(%b) : (!mem.ptr<private>) -> ()
  call @use(%a) : (!mem.ptr<private>) -> ()
  return
}

// CHECK-LABEL: func.func @started_in_each_iteration
// CHECK-NEXT:    mem.alloca 4096
func.func @started_in_each_iteration(%again: i1) {
  %a = mem.alloca 2048 align 4
  %b = mem.alloca 4096 align 16
  cf.br ^loop
^loop:
  mem.lifetime_start %a : !mem.ptr<private>
  call @use(%a) : (!mem.ptr<private>) -> ()
  mem.lifetime_start %b : !mem.ptr<private>
  call @use(%b) : (!mem.ptr<private>) -> ()
  cf.cond_br %again, ^loop, ^end
^end:
  return
}

// CHECK-LABEL: func.func @kept_for_the_next_iteration
// CHECK-COUNT-2: mem.alloca
func.func @kept_for_the_next_iteration(%again: i1) {
  %a = mem.alloca 2048 align 4
  %b = mem.alloca 4096 align 16
  cf.br ^loop
^loop:
  call @use(%a) : (!mem.ptr<private>) -> ()
  mem.lifetime_start %b : !mem.ptr<private>
  call @use(%b) : (!mem.ptr<private>) -> ()
  cf.cond_br %again, ^loop, ^end
^end:
  return
}

// CHECK-LABEL: func.func @captured
// CHECK-COUNT-2: mem.alloca
func.func @captured() {
  %a = mem.alloca 2048 align 4
  %b = mem.alloca 4096 align 16
  call @unknown(%a) : (!mem.ptr<private>) -> ()
  call @use(%b) : (!mem.ptr<private>) -> ()
  return
}

// CHECK-LABEL: func.func @may_become_registers
// CHECK-COUNT-2: mem.alloca
func.func @may_become_registers() {
  %a = mem.alloca 256 align 4
  %b = mem.alloca 4096 align 16
  call @use(%a) : (!mem.ptr<private>) -> ()
  call @use(%b) : (!mem.ptr<private>) -> ()
  return
}
