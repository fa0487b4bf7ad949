// Every scope and every operation of an atomic reaches the PTX, with each LLVM.
// RUN: kopt %s --target=cuda:sm_90 -o %t.ptx && FileCheck %s < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
// RUN: %if llvm-23 %{ env KOPT_LLVM=%llvm-23 kopt %s --target=cuda:sm_90 | FileCheck %s %}

!global = !mem.ptr<global>

// CHECK-LABEL: .entry system(
func.func @system(%p: !global, %i: i32, %l: i64, %f: f32, %d: f64, %h: i16) attributes {gpu.kernel} {
  // CHECK: atom.relaxed.sys.global.exch.b32
  %1 = atomic.rmw xchg %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.add.u32
  %2 = atomic.rmw add %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.add.u64
  %3 = atomic.rmw sub %p, %l relaxed system : !global, i64
  // CHECK: atom.relaxed.sys.global.and.b32
  %4 = atomic.rmw and %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.or.b64
  %5 = atomic.rmw or %p, %l relaxed system : !global, i64
  // CHECK: atom.relaxed.sys.global.xor.b32
  %6 = atomic.rmw xor %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.max.s32
  %7 = atomic.rmw maxs %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.min.s64
  %8 = atomic.rmw mins %p, %l relaxed system : !global, i64
  // CHECK: atom.relaxed.sys.global.max.u64
  %9 = atomic.rmw maxu %p, %l relaxed system : !global, i64
  // CHECK: atom.relaxed.sys.global.min.u32
  %10 = atomic.rmw minu %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.inc.u32
  %11 = atomic.rmw inc_wrap %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.dec.u32
  %12 = atomic.rmw dec_wrap %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.add.f64
  %13 = atomic.rmw addf %p, %d relaxed system : !global, f64
  // CHECK: atom.relaxed.sys.global.{{add.f32|cas.b32}}
  %14 = atomic.rmw addf %p, %f relaxed system : !global, f32
  // CHECK: atom.relaxed.sys.global.cas.b32
  %15 = atomic.rmw nand %p, %i relaxed system : !global, i32
  // CHECK: atom.relaxed.sys.global.cas.b32
  %16 = atomic.rmw add %p, %h relaxed system : !global, i16
  return
}

// CHECK-LABEL: .entry narrower(
func.func @narrower(%p: !global, %i: i32) attributes {gpu.kernel} {
  // Without a scope, it is that of the GPU.
  // CHECK: atom{{(.relaxed.gpu)?}}.global.add.u32
  %0 = atomic.rmw add %p, %i relaxed device : !global, i32
  // CHECK: atom.relaxed.cta.global.cas.b32
  %1:2 = atomic.cas %p, %0, %i relaxed workgroup : !global, i32
  return
}

// CHECK-LABEL: .entry orderings(
func.func @orderings(%p: !global, %i: i32) attributes {gpu.kernel} {
  // CHECK:      ld.relaxed.sys.global
  // CHECK:      fence.acq_rel.sys
  %0 = atomic.load %p acquire system : !global -> i32
  // CHECK:      fence.acq_rel.gpu
  // CHECK:      st.relaxed.gpu.global
  atomic.store %0, %p release device : i32, !global
  // CHECK:      fence.sc.sys
  // CHECK:      atom.relaxed.sys.global.exch.b32
  // CHECK:      fence.acq_rel.sys
  %1 = atomic.rmw xchg %p, %i seq_cst system : !global, i32
  // CHECK:      fence.sc.cta
  // CHECK:      st.relaxed.cta.global
  atomic.store %1, %p seq_cst workgroup : i32, !global
  return
}
