// RUN: kopt %s --host-expand-subgroup-ops --split-input-file --verify-diagnostics | FileCheck %s

// CHECK:       mem.global @shuffled workgroup 4096
// CHECK-LABEL: func.func @shuffle_goes_through_memory
// CHECK:         mem.store %arg0
// CHECK-NEXT:    subgroup.barrier
// CHECK:         mem.load
// CHECK-NEXT:    subgroup.barrier
// CHECK-NOT:     subgroup.shuffle
func.func @shuffle_goes_through_memory(%x: i32, %lane: i32) -> i32 {
  %y = subgroup.shuffle xor %x, %lane : i32
  return %y : i32
}

// -----

// CHECK:       mem.global @ballots workgroup 256
// CHECK-LABEL: func.func @each_ballot_has_its_own_words
// CHECK-COUNT-2: atomic.rmw or
func.func @each_ballot_has_its_own_words(%c: i1) -> (i64, i1) {
  %mask = subgroup.ballot %c
  %all = subgroup.vote all %c
  return %mask, %all : i64, i1
}

// -----

// CHECK-NOT:   mem.global
// CHECK-LABEL: func.func @ids_need_no_memory
// CHECK-NOT:     gpu.lane_id
// CHECK:         gpu.thread_id
// CHECK:         gpu.barrier
func.func @ids_need_no_memory() -> index {
  %lane = gpu.lane_id
  gpu.barrier
  return %lane : index
}

// -----

func.func @wide_shuffle(%x: i64, %lane: i32) -> i64 {
  // expected-error @below {{must be legalized to shuffles of i32}}
  %y = subgroup.shuffle xor %x, %lane : i64
  return %y : i64
}
