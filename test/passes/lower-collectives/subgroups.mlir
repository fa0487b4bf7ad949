// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=+subgroups-in-order},lower-collectives)' | FileCheck %s --check-prefixes=CHECK,HAS
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-subgroups-in-order,-subgroup-shuffle-relative,-subgroup-vote},lower-collectives)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LACKS

// CHECK-LABEL: func.func @shuffle_moves_words
// HAS-COUNT-2:   subgroup.shuffle down {{.*}} : i32
// LACKS-COUNT-2: subgroup.shuffle idx {{.*}} : i32
// CHECK-NOT:     subgroup.shuffle
func.func @shuffle_moves_words(%x: f64, %offset: i32) -> f64 {
  %width = arith.constant 32 : i32
  %r, %valid = gpu.shuffle down %x, %offset, %width : f64
  return %r : f64
}

// CHECK-LABEL: func.func @vote
// HAS:           subgroup.vote all
// LACKS:         subgroup.ballot
func.func @vote(%c: i1) -> i1 {
  %r = subgroup.vote all %c
  return %r : i1
}

// CHECK-LABEL: func.func @whole_subgroups_need_only_a_butterfly
// CHECK-NOT:     cf.cond_br
// CHECK-COUNT-3: subgroup.shuffle xor
// CHECK-NOT:     subgroup.shuffle
func.func @whole_subgroups_need_only_a_butterfly(%x: i32) attributes {gpu.kernel, launch.block_size = array<i32: 8, 8, 1>} {
  %r = gpu.subgroup_reduce add %x uniform cluster(size = 8) : (i32) -> i32
  return
}

// CHECK-LABEL: func.func @whole_workgroup_needs_no_ballot
// CHECK-NOT:     subgroup.ballot
// CHECK-COUNT-2: subgroup.shuffle xor
// CHECK-COUNT-2: subgroup.shuffle idx
func.func @whole_workgroup_needs_no_ballot(%x: i32) attributes {gpu.kernel} {
  %r = gpu.subgroup_reduce add %x cluster(size = 4) : (i32) -> i32
  return
}

// CHECK-LABEL: func.func @callers_may_diverge
// CHECK:         subgroup.ballot
func.func @callers_may_diverge(%x: i32) {
  %r = gpu.subgroup_reduce add %x cluster(size = 4) : (i32) -> i32
  return
}

// CHECK-LABEL: func.func @workgroup_reduction
// HAS:           subgroup.shuffle xor
// LACKS-NOT:     subgroup.
// CHECK:         gpu.barrier
// HAS:         mem.global @kopt_scratch_128 workgroup
// LACKS:       mem.global @kopt_scratch_1024 workgroup
func.func @workgroup_reduction(%x: f32) -> f32 {
  %r = gpu.all_reduce add %x uniform {} : (f32) -> f32
  return %r : f32
}
