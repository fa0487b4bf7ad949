// RUN: kopt %s --set-target=name=vulkan --converge-lanes --verify-diagnostics

func.func @mixed(%mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  // expected-error @+1 {{mixes operations on the active lanes with ones whose lanes meet from different places}}
  %odd = subgroup.ballot %low
  // expected-note @+1 {{the lanes part here}}
  cf.cond_br %low, ^one, ^other
^one:
  subgroup.barrier among %mask
  return
^other:
  subgroup.barrier among %mask
  return
}
