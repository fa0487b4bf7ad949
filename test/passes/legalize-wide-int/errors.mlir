// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},legalize-wide-int)' --split-input-file --verify-diagnostics

func.func @too_wide(%a: i5000) -> i5000 {
  // expected-error @below {{cannot compile 'arith.muli' for the target cuda:sm_90: 'i5000' is outside the supported widths}}
  %r = arith.muli %a, %a : i5000
  return %r : i5000
}

// -----

func.func @op_without_limbs(%a: i128, %p: !mem.ptr<global>) {
  // expected-error @below {{cannot compile 'atomic.store' for the target cuda:sm_90: it has no form for 'i128'}}
  atomic.store %a, %p relaxed device : i128, !mem.ptr<global>
  return
}
