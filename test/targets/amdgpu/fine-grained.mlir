// An atomic instruction that does nothing on fine-grained or remote memory is used only if the user rules those out.
// RUN: kopt %s --target=amdgpu:gfx90a --emit=asm | FileCheck %s --check-prefix=ANY
// RUN: kopt %s --target=amdgpu:gfx90a --features=+coarse-grained-memory --emit=asm | FileCheck %s --check-prefix=COARSE

// ANY-NOT: global_atomic_add_f64
// ANY:     global_atomic_cmpswap_x2
// COARSE:  global_atomic_add_f64
func.func @sum(%p: !mem.ptr<global>, %x: !mem.ptr<global>) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %position = arith.index_cast %item : index to i64
  %three = arith.constant 3 : i64
  %bytes = arith.shli %position, %three : i64
  %own = mem.offset %p, %bytes : !mem.ptr<global>
  %value = mem.load %x align 8 : !mem.ptr<global> -> f64
  %old = atomic.rmw addf %own, %value relaxed device : !mem.ptr<global>, f64
  return
}
