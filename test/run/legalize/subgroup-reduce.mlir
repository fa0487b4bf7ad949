// One whole subgroup and one of 12 lanes. The interpreter runs the gpu ops as they are, and then lowered.
// RUN: kopt-run %s --launch=%S/Inputs/subgroups.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/subgroups.toml --device=host | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/subgroups.toml --device=interp \
// RUN:   -p 'builtin.module(set-target{name=cuda features=-subgroups-in-order},lower-collectives)' | FileCheck %s

// All lanes add their subgroup's sum, 32 * 496 + 12 * 450, and their cluster's, 4 * 780 + 2 * 166.
// The odd ones add their sum, 16 * 256 + 6 * 228, and the first of them, 16 * 1 + 6 * 33.
// CHECK: checked{{.*}}30402
func.func @subgroups(%checked: !mem.ptr<global>) attributes {gpu.kernel} {
  %x = gpu.thread_id x
  %id = arith.index_cast %x : index to i32
  %float = arith.sitofp %id : i32 to f64
  %float_sum = gpu.subgroup_reduce add %float uniform : (f64) -> f64
  %sum = arith.fptosi %float_sum : f64 to i32
  %cluster = gpu.subgroup_reduce add %id uniform cluster(size = 4, stride = 2) : (i32) -> i32
  %both = arith.addi %sum, %cluster : i32
  %is_odd = arith.trunci %id : i32 to i1
  cf.cond_br %is_odd, ^odd, ^end(%both : i32)
^odd:
  %odd_sum = gpu.subgroup_reduce add %id : (i32) -> i32
  %first = gpu.subgroup_broadcast %id, first_active_lane : i32
  %more = arith.addi %odd_sum, %first : i32
  %all = arith.addi %both, %more : i32
  cf.br ^end(%all : i32)
^end(%score: i32):
  %old = atomic.rmw add %checked, %score relaxed device : !mem.ptr<global>, i32
  return
}
