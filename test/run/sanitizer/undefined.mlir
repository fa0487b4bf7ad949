// Undefined bits travel through copies and arithmetic, and are reported only where they matter.

// DEFINE: %{launch} = %S/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin --step-limit=1000000

!global = !mem.ptr<global>
!private = !mem.ptr<private>

// RUN: sed s/KERNEL/branch/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=BRANCH
// BRANCH: an uninitialized value decides a branch
// BRANCH-NEXT: by work-item [0, 0, 0]
// BRANCH-NEXT: in branch at a.cu:3:1
// BRANCH-NEXT: it was read from a stack slot
// BRANCH-NEXT: in branch at a.cu:2:1
// BRANCH-NEXT: the memory was allocated
// BRANCH-NEXT: in a.cu:1:1
func.func @branch(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %c9_i32 = arith.constant 9 : i32
  %slot = mem.alloca 4 align 4 loc("a.cu":1:1)
  %junk = mem.load %slot align 4 : !private -> i32 loc("a.cu":2:1)
  %sum = arith.addi %junk, %c1_i32 : i32
  %small = arith.cmpi slt, %sum, %c9_i32 : i32
  cf.cond_br %small, ^done, ^done loc("a.cu":3:1)
^done:
  return
}

// RUN: sed s/KERNEL/address/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=ADDRESS
// ADDRESS: an uninitialized value is used as an address
func.func @address(%x: !global) attributes {gpu.kernel} {
  %slot = mem.alloca 8 align 8
  %junk = mem.load %slot align 4 : !private -> i32
  %at = arith.extui %junk : i32 to i64
  %place = mem.offset %x, %at : !global
  %v = mem.load %place align 1 : !global -> i8
  return
}

// RUN: sed s/KERNEL/divisor/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=DIVISOR
// DIVISOR: an uninitialized value is used as a divisor
func.func @divisor(%x: !global) attributes {gpu.kernel} {
  %c1_i32 = arith.constant 1 : i32
  %slot = mem.alloca 8 align 8
  %junk = mem.load %slot align 4 : !private -> i32
  %q = arith.divui %c1_i32, %junk : i32
  return
}

// RUN: sed s/KERNEL/stored_after_copy/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=STORED-AFTER-COPY
// STORED-AFTER-COPY: an uninitialized value is stored at offset 0 of buffer `x`
func.func @stored_after_copy(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c4_i64 = arith.constant 4 : i64
  %slot = mem.alloca 4 align 4
  %other = mem.alloca 4 align 4
  mem.copy %slot to %other, %c4_i64 align 4 : !private to !private
  %junk = mem.load %other align 4 : !private -> i32
  memref.store %junk, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/masked_away/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=MASKED-AWAY
// MASKED-AWAY: x: i32[8] = [7, 7, 7, 7, 7, 7, 7, 7]
func.func @masked_away(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i32 = arith.constant 1 : i32
  %c255_i32 = arith.constant 255 : i32
  %c6_i8 = arith.constant 6 : i8
  %slot = mem.alloca 16 align 8
  mem.store %c6_i8, %slot align 1 : i8, !private
  %partly = mem.load %slot align 8 : !private -> i128
  %low = arith.trunci %partly : i128 to i32
  %sum = arith.addi %low, %c1_i32 : i32
  %byte = arith.andi %sum, %c255_i32 : i32
  memref.store %byte, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/padding_is_copied/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=PADDING-IS-COPIED
// PADDING-IS-COPIED: x: i32[8] = [
func.func @padding_is_copied(%x: !global) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c4 = arith.constant 4 : index
  %c4_i64 = arith.constant 4 : i64
  %c6_i8 = arith.constant 6 : i8
  %slot = mem.alloca 4 align 4
  mem.store %c6_i8, %slot align 1 : i8, !private
  %at = arith.muli %id, %c4 : index
  %bytes = arith.index_cast %at : index to i64
  %own = mem.offset %x, %bytes : !global
  mem.copy %slot to %own, %c4_i64 align 4 : !private to !global
  %record = mem.load %slot align 4 : !private -> i32
  mem.store %record, %own align 4 : i32, !global
  return
}

// RUN: sed s/KERNEL/overflow/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: a poison value is stored
// OVERFLOW: it comes from a signed overflow
// OVERFLOW-NEXT: at a.cu:4:1
func.func @overflow(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i32 = arith.constant 1 : i32
  %c2147483647_i32 = arith.constant 2147483647 : i32
  %sum = arith.addi %c2147483647_i32, %c1_i32 overflow<nsw> : i32 loc("a.cu":4:1)
  memref.store %sum, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/long_shift/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=LONG-SHIFT
// LONG-SHIFT: it comes from a shift by the width of the type or more
func.func @long_shift(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i32 = arith.constant 1 : i32
  %c32_i32 = arith.constant 32 : i32
  %shifted = arith.shli %c1_i32, %c32_i32 : i32
  memref.store %shifted, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_not_chosen/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=POISON-NOT-CHOSEN
// POISON-NOT-CHOSEN: x: i32[8] = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @poison_not_chosen(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c8 = arith.constant 8 : index
  %c1_i32 = arith.constant 1 : i32
  %poison = ub.poison : i32
  %inside = arith.cmpi ult, %id, %c8 : index
  %chosen = arith.select %inside, %c1_i32, %poison : i32
  memref.store %chosen, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/absent_lane/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=ABSENT-LANE
// ABSENT-LANE: it comes from a shuffle from a lane that takes no part
func.func @absent_lane(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i32 = arith.constant 1 : i32
  %moved = subgroup.shuffle down %c1_i32, %c1_i32 : i32
  memref.store %moved, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/absent_lane_not_chosen/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ABSENT-LANE-NOT-CHOSEN
// ABSENT-LANE-NOT-CHOSEN: x: i32[8] = [1, 1, 1, 3, 1, 1, 1, 3]
func.func @absent_lane_not_chosen(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %lane = gpu.thread_id x
  %c3 = arith.constant 3 : index
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %moved = subgroup.shuffle down %c1_i32, %c1_i32 : i32
  %has_next = arith.cmpi ult, %lane, %c3 : index
  %chosen = arith.select %has_next, %moved, %c3_i32 : i32
  memref.store %chosen, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_lane_not_chosen/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=POISON-LANE-NOT-CHOSEN
// POISON-LANE-NOT-CHOSEN: x: i32[8] = [1, 3, 1, 3, 1, 3, 1, 3]
func.func @poison_lane_not_chosen(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1 = arith.constant 1 : index
  %floats = arith.constant dense<[1.0e20, 3.0]> : vector<2xf32>
  %fits = arith.constant dense<[false, true]> : vector<2xi1>
  %ones = arith.constant dense<1> : vector<2xi32>
  %whole = arith.fptoui %floats : vector<2xf32> to vector<2xi32>
  %chosen = arith.select %fits, %whole, %ones : vector<2xi1>, vector<2xi32>
  %at = arith.andi %id, %c1 : index
  %lane = vector.extract %chosen[%at] : i32 from vector<2xi32>
  memref.store %lane, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/padding_is_chosen_and_passed/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=PADDING-IS-CHOSEN-AND-PASSED
// PADDING-IS-CHOSEN-AND-PASSED: x: i32[8] = [
func.func @padding_is_chosen_and_passed(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c6_i8 = arith.constant 6 : i8
  %slot = mem.alloca 4 align 4
  mem.store %c6_i8, %slot align 1 : i8, !private
  %record = mem.load %slot align 4 : !private -> i32
  %with_bit = arith.ori %record, %c1_i32 : i32
  %early = arith.cmpi ult, %id, %c4 : index
  %chosen = arith.select %early, %record, %with_bit : i32
  cf.br ^store(%chosen : i32)
^store(%passed: i32):
  memref.store %passed, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/padding_is_computed_with/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=PADDING-IS-COMPUTED-WITH
// PADDING-IS-COMPUTED-WITH: an uninitialized value is stored
func.func @padding_is_computed_with(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c1_i32 = arith.constant 1 : i32
  %c6_i8 = arith.constant 6 : i8
  %slot = mem.alloca 4 align 4
  mem.store %c6_i8, %slot align 1 : i8, !private
  %record = mem.load %slot align 4 : !private -> i32
  %sum = arith.addi %record, %c1_i32 : i32
  memref.store %sum, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/masked_junk_is_no_padding/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=MASKED-JUNK-IS-NO-PADDING
// MASKED-JUNK-IS-NO-PADDING: an uninitialized value is stored
func.func @masked_junk_is_no_padding(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c255_i32 = arith.constant 255 : i32
  %slot = mem.alloca 4 align 4
  %junk = mem.load %slot align 4 : !private -> i32
  %byte = arith.andi %junk, %c255_i32 : i32
  memref.store %byte, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/low_part_of_a_wide_sum/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LOW-PART-OF-A-WIDE-SUM
// LOW-PART-OF-A-WIDE-SUM: x: i32[8] = [7, 7, 7, 7, 7, 7, 7, 7]
func.func @low_part_of_a_wide_sum(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c6_i32 = arith.constant 6 : i32
  %c1_i128 = arith.constant 1 : i128
  %slot = mem.alloca 16 align 8
  mem.store %c6_i32, %slot align 4 : i32, !private
  %partly = mem.load %slot align 8 : !private -> i128
  %sum = arith.addi %partly, %c1_i128 : i128
  %r = arith.trunci %sum : i128 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/high_part_of_a_wide_sum/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=HIGH-PART-OF-A-WIDE-SUM
// HIGH-PART-OF-A-WIDE-SUM: an uninitialized value is stored
func.func @high_part_of_a_wide_sum(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c6_i32 = arith.constant 6 : i32
  %c1_i128 = arith.constant 1 : i128
  %slot = mem.alloca 16 align 8
  mem.store %c6_i32, %slot align 4 : i32, !private
  %partly = mem.load %slot align 8 : !private -> i128
  %sum = arith.addi %partly, %c1_i128 : i128
  %high = arith.shrui %sum, %c1_i128 : i128
  %r = arith.trunci %high : i128 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/wide_defined_difference/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=WIDE-DEFINED-DIFFERENCE
// WIDE-DEFINED-DIFFERENCE: x: i32[8] = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @wide_defined_difference(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c6_i32 = arith.constant 6 : i32
  %c1_i128 = arith.constant 1 : i128
  %slot = mem.alloca 16 align 8
  mem.store %c6_i32, %slot align 4 : i32, !private
  %partly = mem.load %slot align 8 : !private -> i128
  %differs = arith.cmpi ne, %partly, %c1_i128 : i128
  %r = arith.extui %differs : i1 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/insert_past_the_end/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=INSERT-PAST-THE-END
// INSERT-PAST-THE-END: a poison value is stored at offset 8
// INSERT-PAST-THE-END: it comes from a lane that the vector does not have
func.func @insert_past_the_end(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %zero = arith.constant 0 : i32
  %zeros = arith.constant dense<0> : vector<2xi32>
  %inserted = vector.insert %zero, %zeros [%id] : i32 into vector<2xi32>
  %r = vector.extract %inserted[0] : i32 from vector<2xi32>
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// Poison belongs to the whole value, so nothing that hides undefined bits hides it.
// RUN: sed s/KERNEL/poison_is_not_masked/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-IS-NOT-MASKED
// POISON-IS-NOT-MASKED: a poison value is stored
// POISON-IS-NOT-MASKED: it comes from an undefined constant
func.func @poison_is_not_masked(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %zero = arith.constant 0 : i32
  %bad = ub.poison : i32
  %r = arith.andi %bad, %zero : i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_is_not_shifted_out/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-IS-NOT-SHIFTED-OUT
// POISON-IS-NOT-SHIFTED-OUT: a poison value is stored
// POISON-IS-NOT-SHIFTED-OUT: it comes from an undefined constant
func.func @poison_is_not_shifted_out(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c32 = arith.constant 32 : i128
  %bad = ub.poison : i8
  %wide = arith.extui %bad : i8 to i128
  %high = arith.shrui %wide, %c32 : i128
  %r = arith.trunci %high : i128 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_is_not_compared_away/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-IS-NOT-COMPARED-AWAY
// POISON-IS-NOT-COMPARED-AWAY: a poison value is stored
// POISON-IS-NOT-COMPARED-AWAY: it comes from an undefined constant
func.func @poison_is_not_compared_away(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c256 = arith.constant 256 : i32
  %bad = ub.poison : i8
  %wide = arith.extui %bad : i8 to i32
  %less = arith.cmpi ult, %wide, %c256 : i32
  %r = arith.extui %less : i1 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_chooses_between_equals/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-CHOOSES-BETWEEN-EQUALS
// POISON-CHOOSES-BETWEEN-EQUALS: a poison value is stored
// POISON-CHOOSES-BETWEEN-EQUALS: it comes from an undefined constant
func.func @poison_chooses_between_equals(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %one = arith.constant 1 : i32
  %bad = ub.poison : i1
  %r = arith.select %bad, %one, %one : i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_byte_spoils_a_load/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-BYTE-SPOILS-A-LOAD
// POISON-BYTE-SPOILS-A-LOAD: a poison value is stored
// POISON-BYTE-SPOILS-A-LOAD: it comes from an undefined constant
func.func @poison_byte_spoils_a_load(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c8 = arith.constant 8 : i64
  %zero = arith.constant 0 : i128
  %bad = ub.poison : i8
  %slot = mem.alloca 16 align 8
  %high = mem.offset %slot, %c8 : !private
  mem.store %zero, %slot align 8 : i128, !private
  mem.store %bad, %high align 1 : i8, !private
  %all = mem.load %slot align 8 : !private -> i128
  %r = arith.trunci %all : i128 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_lane_spoils_its_pair/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=POISON-LANE-SPOILS-ITS-PAIR
// POISON-LANE-SPOILS-ITS-PAIR: a poison value is stored
// POISON-LANE-SPOILS-ITS-PAIR: it comes from an undefined constant
func.func @poison_lane_spoils_its_pair(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %one = arith.constant 1 : i16
  %bad = ub.poison : i16
  %parts = vector.from_elements %one, %one, %one, %bad : vector<4xi16>
  %pairs = vector.bitcast %parts : vector<4xi16> to vector<2xi32>
  %pair = vector.extract %pairs[1] : i32 from vector<2xi32>
  %low = arith.trunci %pair : i32 to i16
  %r = arith.extui %low : i16 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/poison_lane_spares_other_pairs/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=POISON-LANE-SPARES-OTHER-PAIRS
// POISON-LANE-SPARES-OTHER-PAIRS: x: i32[8] = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @poison_lane_spares_other_pairs(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %one = arith.constant 1 : i16
  %bad = ub.poison : i16
  %parts = vector.from_elements %one, %one, %one, %bad : vector<4xi16>
  %pairs = vector.bitcast %parts : vector<4xi16> to vector<2xi32>
  %pair = vector.extract %pairs[0] : i32 from vector<2xi32>
  %low = arith.trunci %pair : i32 to i16
  %r = arith.extui %low : i16 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/undef_and_frozen_poison_are_masked/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=UNDEF-AND-FROZEN-POISON-ARE-MASKED
// UNDEF-AND-FROZEN-POISON-ARE-MASKED: x: i32[8] = [-1, -1, -1, -1, -1, -1, -1, -1]
func.func @undef_and_frozen_poison_are_masked(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %ones = arith.constant -1 : i32
  %bad = ub.poison : i32
  %frozen = num.freeze %bad : i32
  %junk = mem.undef : i32
  %both = arith.xori %frozen, %junk : i32
  %r = arith.ori %both, %ones : i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}
