// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-atomic-64},legalize-atomics)' --split-input-file --verify-diagnostics

func.func @too_wide(%p: !mem.ptr<global>, %x: i128) {
  // expected-error @below {{it accesses 16 bytes, and an atomic has 1, 2, 4 or 8}}
  %old = atomic.rmw add %p, %x relaxed device : !mem.ptr<global>, i128
  return
}

// -----

func.func @missing_width(%p: !mem.ptr<global>, %x: f64) {
  // expected-error @below {{cannot compile 'atomic.store' for the target cuda:sm_90: it lacks the feature 'atomic-64'}}
  atomic.store %x, %p relaxed device : f64, !mem.ptr<global>
  return
}
