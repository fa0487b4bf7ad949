// An ordering that another work-item can rely on reaches the PTX.
// RUN: kopt %s --target=cuda:sm_90 | FileCheck %s

// CHECK:      st.global
// CHECK:      fence
// CHECK-NEXT: atom{{.*}}.or.b64
func.func @publish(%data: !mem.ptr<global>, %flags: !mem.ptr<global>, %bit: i64) attributes {gpu.kernel} {
  mem.store %bit, %data align 8 : i64, !mem.ptr<global>
  %old = atomic.rmw or %flags, %bit seq_cst device : !mem.ptr<global>, i64
  return
}
