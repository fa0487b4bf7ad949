// RUN: kopt %s --convert-scf-to-cf --promote-memory --canonicalize --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --input-file=%t

!global = !mem.ptr<global>
#char = #mem.alias_type<"char", parent = "C">
#int = #mem.alias_type<"int", parent = #char>
#float = #mem.alias_type<"float", parent = #char>

// CHECK-LABEL: func.func @unrelated_types_need_no_test
// CHECK-NOT:     mem.to_int
// CHECK:         mem.load %arg0
// CHECK:       ^bb1(
// CHECK:         mem.store %{{.*}}, %arg0
// CHECK-NEXT:    return
// CHECK-NOT:     %arg0
func.func @unrelated_types_need_no_test(%sum: !global, %a: !global) {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  scf.for %k = %c0 to %end step %c4 : i64 {
    %at = mem.offset %a, %k : !global
    %x = mem.load %at align 4 {alias_type = #int} : !global -> f32
    %old = mem.load %sum align 4 {alias_type = #float} : !global -> f32
    %new = arith.addf %old, %x : f32
    // REMARK-DAG: promote.mlir:[[@LINE+1]]:{{.*}} remark: this value stays in a register
    mem.store %new, %sum align 4 {alias_type = #float} : f32, !global
  }
  return
}

// CHECK-LABEL: func.func @overlap_is_tested
// CHECK:         mem.to_int %arg0
// CHECK-COUNT-2: mem.store
func.func @overlap_is_tested(%sum: !global, %a: !global, %n: i64, %stride: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %k = %c0 to %n step %c1 : i64 {
    %bytes = arith.muli %k, %stride : i64
    %at = mem.offset %a, %bytes : !global
    %x = mem.load %at align 4 {alias_type = #char} : !global -> f32
    %old = mem.load %sum align 4 {alias_type = #float} : !global -> f32
    %new = arith.addf %old, %x : f32
    mem.store %new, %sum align 4 {alias_type = #float} : f32, !global
  }
  return
}

// CHECK-LABEL: func.func @near_misses
// CHECK-NEXT:    arith.constant
// CHECK-NOT:     mem.{{load|to_int}}
// CHECK:       ^bb1(
// CHECK-COUNT-3: mem.store
// CHECK-NOT:     mem.store
func.func @near_misses(%sum: !global, %a: !global, %c: i1) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %end = arith.constant 400 : i64
  scf.for %k = %c0 to %end step %c1 : i64 {
    %square = arith.muli %k, %k : i64
    %at = mem.offset %a, %square : !global
    %x = mem.load %at align 1 : !global -> i8
    // REMARK-DAG: promote.mlir:[[@LINE+1]]:{{.*}} remark: this store stays in its loop: another access of the loop may overlap it
    mem.store %x, %sum align 1 : i8, !global
  }
  scf.for %k = %c0 to %end step %c1 : i64 {
    scf.if %c {
      // REMARK-DAG: promote.mlir:[[@LINE+1]]:{{.*}} remark: this store stays in its loop: the loop is not sure to make it
      mem.store %k, %sum align 8 : i64, !global
    }
  }
  scf.for %k = %c0 to %end step %c1 : i64 {
    mem.store %k, %sum align 8 : i64, !global
    gpu.barrier
  }
  return
}
