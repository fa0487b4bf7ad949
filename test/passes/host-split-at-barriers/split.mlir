// RUN: kopt %s --host-split-at-barriers --split-input-file --verify-diagnostics | FileCheck %s

// The loaded value gets an array for 64 work-items. The address is computed again.
// CHECK-LABEL: func.func @value_across_barrier
// CHECK:         mem.alloca 320 align 64
// CHECK-NOT:     mem.alloca
// CHECK:         mem.load {{.*}} {target.independent} : !mem.ptr<global>
// CHECK:         mem.store {{.*}} {target.independent} : i32, !mem.ptr<private>
// CHECK:         cf.cond_br {{.*}} {target.item_loop}
// CHECK-NOT:     gpu.barrier
// CHECK:         mem.load {{.*}} {target.independent} : !mem.ptr<private>
// CHECK:         mem.offset %arg0
// CHECK:         cf.cond_br {{.*}} {target.item_loop}
func.func @value_across_barrier(%p: !mem.ptr<global>) attributes {gpu.kernel, launch.max_block_items = 64} {
  %id = gpu.thread_id x
  %bytes = arith.index_cast %id : index to i64
  %own = mem.offset %p, %bytes : !mem.ptr<global>
  %x = mem.load %own align 1 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %x, %own align 1 : i32, !mem.ptr<global>
  return
}

// -----

// CHECK-LABEL: func.func @uniform_load_happens_once
// CHECK-NOT:     mem.alloca
// CHECK:         mem.load %arg0 align 4 : !mem.ptr<global>
func.func @uniform_load_happens_once(%p: !mem.ptr<global>) attributes {gpu.kernel} {
  %x = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %x, %p align 4 : i32, !mem.ptr<global>
  return
}

// -----

// After a store, what one work-item loads depends on which have run before it.
// CHECK-LABEL: func.func @load_after_store_is_not_uniform
// CHECK:         mem.alloca
// CHECK:         mem.load %arg0 align 4 {target.independent}
func.func @load_after_store_is_not_uniform(%p: !mem.ptr<global>, %q: !mem.ptr<global>, %y: i32) attributes {gpu.kernel} {
  mem.store %y, %q align 4 : i32, !mem.ptr<global>
  %x = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %x, %p align 4 : i32, !mem.ptr<global>
  return
}

// -----

// CHECK-LABEL: func.func @only_workgroup_atomics_become_plain
// CHECK:         mem.load {{.*}} !mem.ptr<workgroup>
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    mem.store {{.*}} !mem.ptr<workgroup>
// CHECK-NEXT:    atomic.rmw add %arg0
func.func @only_workgroup_atomics_become_plain(%p: !mem.ptr<global>, %x: i32) attributes {gpu.kernel} {
  %shared = mem.dynamic_workgroup
  %a = atomic.rmw add %shared, %x relaxed workgroup : !mem.ptr<workgroup>, i32
  %b = atomic.rmw add %p, %x relaxed device : !mem.ptr<global>, i32
  return
}

// -----

func.func @divergent_barrier(%n: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %inside = arith.cmpi ult, %id, %n : index
  cf.cond_br %inside, ^wait, ^done
^wait:
  // expected-error @below {{not all work-items may reach this barrier together}}
  gpu.barrier
  cf.br ^done
^done:
  return
}

// -----

// CHECK-LABEL: func.func @row_ends_at_first_idle_item
// CHECK:         %[[IS_ACTIVE:.*]] = arith.cmpi sle
// CHECK:         cf.cond_br %[[IS_ACTIVE]], ^{{.*}}, ^[[NEXT_ROW:bb[0-9]+]]{{$}}
// CHECK:         cf.cond_br {{.*}}, ^[[NEXT_ROW]] {target.item_loop}
func.func @row_ends_at_first_idle_item(%p: !mem.ptr<global>, %half: i32) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %x = arith.index_cast %id : index to i32
  %one = arith.constant 1 : i32
  %item = arith.addi %x, %one : i32
  %is_active = arith.cmpi sle, %item, %half : i32
  cf.cond_br %is_active, ^work, ^end
^work:
  mem.store %item, %p align 4 : i32, !mem.ptr<global>
  cf.br ^end
^end:
  return
}

// -----

// CHECK-LABEL: func.func @row_goes_on_if_later_items_work
// CHECK:         %[[IS_ACTIVE:.*]] = arith.cmpi sgt
// CHECK:         cf.cond_br %[[IS_ACTIVE]], ^{{.*}}, ^[[SKIP:bb[0-9]+]]{{$}}
// CHECK:       ^[[SKIP]]:
// CHECK:         {target.item_loop}
func.func @row_goes_on_if_later_items_work(%p: !mem.ptr<global>, %half: i32) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %item = arith.index_cast %id : index to i32
  %is_active = arith.cmpi sgt, %item, %half : i32
  cf.cond_br %is_active, ^work, ^end
^work:
  mem.store %item, %p align 4 : i32, !mem.ptr<global>
  cf.br ^end
^end:
  return
}

// -----

// The exchange after the loop cannot wait for anything, so the loop over the work-items is still the inner one.
// CHECK-LABEL: func.func @lockstep_beside_an_exchange
// CHECK:         arith.muli {{.*}} : i32
// CHECK:         {target.item_loop}
// CHECK:         atomic.cas
func.func @lockstep_beside_an_exchange(%p: !mem.ptr<global>, %n: i32) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %item = arith.index_cast %id : index to i32
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%zero, %item : i32, i32)
^loop(%k: i32, %power: i32):
  %square = arith.muli %power, %power : i32
  %next = arith.addi %k, %one : i32
  %again = arith.cmpi slt, %next, %n : i32
  cf.cond_br %again, ^loop(%next, %square : i32, i32), ^end
^end:
  %old:2 = atomic.cas %p, %zero, %square relaxed device : !mem.ptr<global>, i32
  mem.store %old#0, %p align 4 : i32, !mem.ptr<global>
  return
}
