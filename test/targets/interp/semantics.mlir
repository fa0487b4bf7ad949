// What the interpreter computes where it is easy to be wrong.

// DEFINE: %{launch} = %root/test/run/sanitizer/Inputs/launch.toml
// DEFINE: %{run} = kopt-run %s --device=interp --launch=/dev/stdin --step-limit=1000000

!global = !mem.ptr<global>

func.func private @elsewhere()

// RUN: sed s/KERNEL/loop_end_near_the_top/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LOOP-END-NEAR-THE-TOP
// LOOP-END-NEAR-THE-TOP: x: i32[8] = [3, 3, 3, 3, 3, 3, 3, 3]
func.func @loop_end_near_the_top(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c100_i8 = arith.constant 100 : i8
  %c127_i8 = arith.constant 127 : i8
  %least = arith.constant -128 : i8
  %rounds = scf.for %i = %least to %c127_i8 step %c100_i8 iter_args(%n = %c0_i32) -> i32 : i8 {
    %more = arith.addi %n, %c1_i32 : i32
    scf.yield %more : i32
  }
  memref.store %rounds, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/lanes_meet_after_a_loop/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LANES-MEET-AFTER-A-LOOP
// LANES-MEET-AFTER-A-LOOP: x: i32[8] = [15, 15, 15, 15, 15, 15, 15, 15]
func.func @lanes_meet_after_a_loop(%x: memref<8xi32>) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  cf.br ^head(%c0 : index)
^head(%round: index):
  %again = arith.cmpi ult, %round, %item : index
  cf.cond_br %again, ^body, ^after
^after:
  %all = subgroup.ballot %true
  %low = arith.trunci %all : i64 to i32
  memref.store %low, %x[%id] : memref<8xi32>
  cf.br ^done
^body:
  %some = subgroup.ballot %true
  %next = arith.addi %round, %c1 : index
  cf.br ^head(%next : index)
^done:
  return
}

// RUN: sed s/KERNEL/lanes_stay_in_one_round/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LANES-STAY-IN-ONE-ROUND
// LANES-STAY-IN-ONE-ROUND: x: i32[8] = [1, 2, 4, 8, 1, 2, 4, 8]
func.func @lanes_stay_in_one_round(%x: memref<8xi32>) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %true = arith.constant true
  scf.for %round = %c0 to %c4 step %c1 {
    %mine = arith.cmpi eq, %round, %item : index
    scf.if %mine {
      %active = subgroup.ballot %true
      %low = arith.trunci %active : i64 to i32
      memref.store %low, %x[%id] : memref<8xi32>
    }
  }
  return
}

// RUN: sed s/KERNEL/rounded_quotients/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ROUNDED-QUOTIENTS
// ROUNDED-QUOTIENTS: -3 -4 4 3 4
func.func @rounded_quotients(%x: !global) attributes {gpu.kernel} {
  %c2_i32 = arith.constant 2 : i32
  %c7_i32 = arith.constant 7 : i32
  %minus_seven = arith.constant -7 : i32
  %a = arith.ceildivsi %minus_seven, %c2_i32 : i32
  %b = arith.floordivsi %minus_seven, %c2_i32 : i32
  %c = arith.ceildivsi %c7_i32, %c2_i32 : i32
  %d = arith.floordivsi %c7_i32, %c2_i32 : i32
  %e = arith.ceildivui %c7_i32, %c2_i32 : i32
  gpu.printf "%d %d %d %d %d\n", %a, %b, %c, %d, %e : i32, i32, i32, i32, i32
  return
}

// RUN: sed s/KERNEL/conversions_round_once/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=CONVERSIONS-ROUND-ONCE
// CONVERSIONS-ROUND-ONCE: 0x1.004p+0 0x1.000002p+60 0x1.000002p+100
func.func @conversions_round_once(%x: !global) attributes {gpu.kernel} {
  // Each lies just above a tie, by less than an intermediate format would keep.
  %double = arith.constant 0x3FF0020000000001 : f64
  %half = arith.truncf %double : f64 to f16
  %long = arith.constant 0x1000001000000001 : i64
  %single = arith.sitofp %long : i64 to f32
  %wide = arith.constant 0x10000010000000000000000001 : i128
  %large = arith.uitofp %wide : i128 to f32
  gpu.printf "%a %a %a\n", %half, %single, %large : f16, f32, f32
  return
}

// RUN: sed s/KERNEL/transposed_and_resized/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=TRANSPOSED-AND-RESIZED
// TRANSPOSED-AND-RESIZED: x: i32[8] = [5, 5, 5, 5, 5, 5, 5, 5]
func.func @transposed_and_resized(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5_i32 = arith.constant 5 : i32
  %slot = memref.alloca() : memref<2x3xi32>
  memref.store %c5_i32, %slot[%c0, %c2] : memref<2x3xi32>
  %turned = memref.transpose %slot (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %five = memref.load %turned[%c2, %c0] : memref<3x2xi32, strided<[1, 3]>>
  %small = memref.alloc() : memref<2xi32>
  memref.store %five, %small[%c1] : memref<2xi32>
  %large = memref.realloc %small : memref<2xi32> to memref<4xi32>
  %kept = memref.load %large[%c1] : memref<4xi32>
  memref.store %kept, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/throws/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=THROWS
// THROWS: before
// THROWS: kernel `throws` raised an exception: bounds: too far
// THROWS-NEXT: by work-item [0, 0, 0] of workgroup [0, 0, 0]
// THROWS-NEXT: in throws at a.jl:4:1
func.func @throws(%x: !global) attributes {gpu.kernel} {
  gpu.printf "before\n"
  %false = arith.constant false
  debug.assert %false, "bounds" "too far" loc("a.jl":4:1)
  return
}

// RUN: sed s/KERNEL/unknown_function/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=UNKNOWN-FUNCTION
// UNKNOWN-FUNCTION: the kernel calls `elsewhere`, which is declared but not defined
func.func @unknown_function(%x: !global) attributes {gpu.kernel} {
  func.call @elsewhere() : () -> ()
  return
}

// RUN: sed s/KERNEL/huge_odd_exponent/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=HUGE-ODD-EXPONENT
// HUGE-ODD-EXPONENT: x: i32[8] = [1, -1, 1, -1, 1, -1, 1, -1]
func.func @huge_odd_exponent(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %low = arith.index_cast %id : index to i64
  %huge = arith.constant 0x1000000000000000 : i64
  %n = arith.addi %huge, %low : i64
  %base = arith.constant -1.0 : f32
  %power = math.fpowi %base, %n : f32, i64
  %r = arith.fptosi %power : f32 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/copysign_keeps_the_payload/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=COPYSIGN-KEEPS-THE-PAYLOAD
// COPYSIGN-KEEPS-THE-PAYLOAD: x: i32[8] = [2139095041, 2139095041, 2139095041, 2139095041, 2139095041, 2139095041, 2139095041, 2139095041]
func.func @copysign_keeps_the_payload(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %signaling = arith.constant 0xff800001 : f32
  %one = arith.constant 1.0 : f32
  %positive = math.copysign %signaling, %one : f32
  %r = arith.bitcast %positive : f32 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/other_floats_are_no_integers/ %{launch} | not %{run} 2>&1 | FileCheck %s --check-prefix=OTHER-FLOATS-ARE-NO-INTEGERS
// OTHER-FLOATS-ARE-NO-INTEGERS: the interpreter cannot run this `vector.reduction`
func.func @other_floats_are_no_integers(%x: memref<8xi32>) attributes {gpu.kernel} {
  %terms = arith.constant dense<[1.0, 2.0]> : vector<2xf8E3M4>
  %sum = vector.reduction <add>, %terms : vector<2xf8E3M4> into f8E3M4
  return
}

// RUN: sed s/KERNEL/long_bitcast/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=LONG-BITCAST
// LONG-BITCAST: x: i32[8] = [4, 3, 2, 1, 4, 3, 2, 1]
func.func @long_bitcast(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %own = gpu.global_id x
  %words = arith.constant dense<0x01020304> : vector<30001xi32>
  %bytes = vector.bitcast %words : vector<30001xi32> to vector<120004xi8>
  %last = vector.shuffle %bytes, %bytes [120000, 120001, 120002, 120003] : vector<120004xi8>, vector<120004xi8>
  %byte = vector.extract %last[%id] : i8 from vector<4xi8>
  %r = arith.extui %byte : i8 to i32
  memref.store %r, %x[%own] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/acosh_below_its_domain/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=ACOSH-BELOW-ITS-DOMAIN
// ACOSH-BELOW-ITS-DOMAIN: x: i32[8] = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @acosh_below_its_domain(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %far = arith.constant -16777216.0 : f32
  %angle = math.acosh %far : f32
  %is_nan = math.isnan %angle : f32
  %r = arith.extui %is_nan : i1 to i32
  memref.store %r, %x[%id] : memref<8xi32>
  return
}

// RUN: sed s/KERNEL/far_tail_of_normcdf/ %{launch} | %{run} 2>&1 | FileCheck %s --check-prefix=FAR-TAIL-OF-NORMCDF
// FAR-TAIL-OF-NORMCDF: 2.76861834694244e-269
func.func @far_tail_of_normcdf(%x: memref<8xi32>) attributes {gpu.kernel} {
  %far = arith.constant -35.04 : f64
  %tail = num.call normcdf(%far) : (f64) -> f64
  gpu.printf "%.14e\n", %tail : f64
  return
}
