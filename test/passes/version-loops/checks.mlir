// RUN: kopt %s --convert-scf-to-cf --version-loops --canonicalize --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --input-file=%t

!global = !mem.ptr<global>

// Of two versions, one has the check.
// CHECK-LABEL:   func.func @bounds_check
// CHECK:           num.freeze
// CHECK:           mem.store
// CHECK:           debug.assert
// CHECK-NOT:       debug.assert
// CHECK:           mem.store
func.func @bounds_check(%p: !global, %first: i64, %n: i64, %length: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %byte = arith.constant 7 : i8
  // REMARK: checks.mlir:[[@LINE+1]]:{{.*}} remark: this loop has a version without 1 of its tests
  scf.for %k = %c0 to %n step %c1 : i64 {
    %i = arith.addi %first, %k : i64
    %inside = arith.cmpi ult, %i, %length : i64
    debug.assert %inside, "bounds" ""
    %at = mem.offset %p, %i : !global
    mem.store %byte, %at align 1 : i8, !global
  }
  return
}

// One test before the nest stands for both loops.
// CHECK-LABEL:   func.func @border_of_a_nest
// CHECK:           cf.br {{.*}} {target.short_loop}
// CHECK:           arith.cmpi sge, %{{[0-9]+}}, %c0_i32
// CHECK-NOT:       num.freeze
func.func @border_of_a_nest(%p: !global, %x: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    scf.for %k = %c0 to %n step %c1 : i32 {
      %row = arith.subi %x, %j : i32
      %i = arith.subi %row, %k : i32
      %inside = arith.cmpi sge, %i, %c0 : i32
      scf.if %inside {
        mem.store %i, %p align 4 : i32, !global
      }
    }
  }
  return
}

// CHECK-LABEL:   func.func @triangle_loaded_index_and_barrier_stay
// CHECK-NOT:       num.freeze
func.func @triangle_loaded_index_and_barrier_stay(%p: !global, %x: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %k = %c0 to %n step %c1 : i32 {
    %above = arith.cmpi sgt, %k, %x : i32
    scf.if %above {
      mem.store %k, %p align 4 : i32, !global
    }
    %i = mem.load %p align 4 : !global -> i32
    %inside = arith.cmpi ult, %i, %x : i32
    debug.assert %inside, "bounds" ""
  }
  scf.for %k = %c0 to %n step %c1 : i32 {
    %inside = arith.cmpi ult, %k, %x : i32
    debug.assert %inside, "bounds" ""
    gpu.barrier
  }
  return
}
