// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},legalize-atomics)' | FileCheck %s --check-prefixes=CHECK,CUDA
// RUN: kopt %s -p 'builtin.module(set-target{name=host},legalize-atomics)' | FileCheck %s --check-prefixes=CHECK,HOST

// CUDA: mem.global @bytes workgroup 8 align 4
// HOST: mem.global @bytes workgroup 5 align 1
mem.global @bytes workgroup 5 align 1

// CHECK-LABEL: func.func @float_subtraction
// CUDA:          arith.negf
// CUDA-NEXT:     atomic.rmw addf
// HOST:          atomic.load %arg0 relaxed device {{.*}} -> i32
// HOST:          arith.subf
// HOST:          atomic.cas %{{.*}} relaxed device : !mem.ptr<global>, i32
func.func @float_subtraction(%p: !mem.ptr<global>, %x: f32) -> f32 {
  %old = atomic.rmw subf %p, %x relaxed device : !mem.ptr<global>, f32
  return %old : f32
}

// CHECK-LABEL: func.func @ordering_and_scope_are_kept
// CUDA:          atomic.fence release workgroup
// CUDA:          atomic.cas %{{.*}} relaxed workgroup
// CUDA:          atomic.fence acquire workgroup
// HOST-NOT:      atomic.fence
// HOST:          atomic.cas %{{.*}} acq_rel workgroup
func.func @ordering_and_scope_are_kept(%p: !mem.ptr<global>, %x: i32) -> i32 {
  %old = atomic.rmw nand %p, %x acq_rel workgroup : !mem.ptr<global>, i32
  return %old : i32
}

// CHECK-LABEL: func.func @bitwise_byte_needs_no_loop
// CHECK-NOT:     atomic.cas
// CUDA:          atomic.rmw or %{{.*}} : !mem.ptr<workgroup>, i32
// HOST:          atomic.rmw or %{{.*}} : !mem.ptr<workgroup>, i8
func.func @bitwise_byte_needs_no_loop(%p: !mem.ptr<workgroup>, %x: i8) -> i8 {
  %old = atomic.rmw or %p, %x relaxed workgroup : !mem.ptr<workgroup>, i8
  return %old : i8
}

// CHECK-LABEL: func.func @pointer_is_an_integer
// CHECK-NEXT:    atomic.load {{.*}} -> i64
// CHECK-NEXT:    mem.from_int
func.func @pointer_is_an_integer(%p: !mem.ptr<global>) -> !mem.ptr<global> {
  %r = atomic.load %p relaxed device : !mem.ptr<global> -> !mem.ptr<global>
  return %r : !mem.ptr<global>
}

// CHECK-LABEL: func.func @private_memory_needs_no_atomic
// CHECK-NEXT:    mem.load
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    mem.store
func.func @private_memory_needs_no_atomic(%p: !mem.ptr<private>, %x: i32) -> i32 {
  %old = atomic.rmw add %p, %x seq_cst device : !mem.ptr<private>, i32
  return %old : i32
}
