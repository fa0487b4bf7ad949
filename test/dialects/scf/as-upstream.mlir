// RUN: kopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// Patterns on the results and arguments of regions. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @equal_results(%arg0: i1) -> (i32, i32) {
// CHECK-NEXT:   %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:     %1 = "t.x"() : () -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %1 = "t.y"() : () -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0, %0 : i32, i32
func.func @equal_results(%arg0: i1) -> (i32, i32) {
  %0:2 = scf.if %arg0 -> (i32, i32) {
    %1 = "t.x"() : () -> i32
    scf.yield %1, %1 : i32, i32
  } else {
    %1 = "t.y"() : () -> i32
    scf.yield %1, %1 : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func.func @known_results_of_a_switch(%arg0: index, %arg1: i32) -> (i32, i32, i32) {
// CHECK-NEXT:   %0 = scf.index_switch %arg0 -> i32
// CHECK-NEXT:   case 1 {
// CHECK-NEXT:     %1 = "t.x"() : () -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   default {
// CHECK-NEXT:     %1 = "t.y"() : () -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0, %arg1, %0 : i32, i32, i32
func.func @known_results_of_a_switch(%arg0: index, %arg1: i32) -> (i32, i32, i32) {
  %0:3 = scf.index_switch %arg0 -> i32, i32, i32
  case 1 {
    %1 = "t.x"() : () -> i32
    scf.yield %1, %arg1, %1 : i32, i32, i32
  }
  default {
    %1 = "t.y"() : () -> i32
    scf.yield %1, %arg1, %1 : i32, i32, i32
  }
  return %0#0, %0#1, %0#2 : i32, i32, i32
}

// CHECK-LABEL: func.func @known_results_of_a_region(%arg0: i32, %arg1: i1) -> (i32, i32) {
// CHECK-NEXT:   %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT:     %1 = "t.x"() : () -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0, %arg0 : i32, i32
func.func @known_results_of_a_region(%arg0: i32, %arg1: i1) -> (i32, i32) {
  %0:3 = scf.execute_region -> (i32, i32, i32) no_inline {
    %1 = "t.x"() : () -> i32
    scf.yield %1, %arg0, %1 : i32, i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func.func @bound_one_step_away(%arg0: index, %arg1: i32) -> i32 {
// CHECK-NEXT:   %0 = "t.x"(%arg0, %arg1) : (index, i32) -> i32
// CHECK-NEXT:   return %0 : i32
func.func @bound_one_step_away(%arg0: index, %arg1: i32) -> i32 {
  %c4 = arith.constant 4 : index
  %0 = arith.addi %arg0, %c4 overflow<nsw> : index
  %1 = scf.for %arg2 = %arg0 to %0 step %c4 iter_args(%arg3 = %arg1) -> (i32) {
    %2 = "t.x"(%arg2, %arg3) : (index, i32) -> i32
    scf.yield %2 : i32
  }
  return %1 : i32
}

// CHECK-LABEL: func.func @swapped_equal_values(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32) -> (i32, i32) {
// CHECK-NEXT:   scf.for %arg5 = %arg0 to %arg1 step %arg2 {
// CHECK-NEXT:     "t.x"(%arg3, %arg3) : (i32, i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return %arg3, %arg3 : i32, i32
func.func @swapped_equal_values(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32) -> (i32, i32) {
  %0:2 = scf.for %arg5 = %arg0 to %arg1 step %arg2 iter_args(%arg6 = %arg3, %arg7 = %arg3) -> (i32, i32) {
    "t.x"(%arg6, %arg7) : (i32, i32) -> ()
    scf.yield %arg7, %arg6 : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func.func @permuted_condition(%arg0: i32, %arg1: i64) -> (i64, i32) {
// CHECK-NEXT:   %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i64) -> (i32, i64) {
// CHECK-NEXT:     %1 = "t.c"() : () -> i1
// CHECK-NEXT:     scf.condition(%1) %arg2, %arg3 : i32, i64
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg2: i32, %arg3: i64):
// CHECK-NEXT:     %1:2 = "t.y"(%arg3, %arg2) : (i64, i32) -> (i32, i64)
// CHECK-NEXT:     scf.yield %1#0, %1#1 : i32, i64
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0#1, %0#0 : i64, i32
func.func @permuted_condition(%arg0: i32, %arg1: i64) -> (i64, i32) {
  %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i64) -> (i64, i32) {
    %1 = "t.c"() : () -> i1
    scf.condition(%1) %arg3, %arg2 : i64, i32
  } do {
  ^bb0(%arg2: i64, %arg3: i32):
    %1:2 = "t.y"(%arg2, %arg3) : (i64, i32) -> (i32, i64)
    scf.yield %1#0, %1#1 : i32, i64
  }
  return %0#0, %0#1 : i64, i32
}

// CHECK-LABEL: func.func @if_before_condition(%arg0: i32) -> i32 {
// CHECK-NEXT:   %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
// CHECK-NEXT:     %1 = "t.c"(%arg1) : (i32) -> i1
// CHECK-NEXT:     scf.condition(%1) %arg1 : i32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg1: i32):
// CHECK-NEXT:     %1 = "t.t"(%arg1) : (i32) -> i32
// CHECK-NEXT:     %2 = "t.y"(%1) : (i32) -> i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0 : i32
func.func @if_before_condition(%arg0: i32) -> i32 {
  %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
    %1 = "t.c"(%arg1) : (i32) -> i1
    %2 = scf.if %1 -> (i32) {
      %3 = "t.t"(%arg1) : (i32) -> i32
      scf.yield %3 : i32
    } else {
      scf.yield %arg1 : i32
    }
    scf.condition(%1) %2 : i32
  } do {
  ^bb0(%arg1: i32):
    %1 = "t.y"(%arg1) : (i32) -> i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// CHECK-LABEL: func.func @equal_arguments(%arg0: i32) -> (i32, i32) {
// CHECK-NEXT:   %0 = scf.while (%arg1 = %arg0) : (i32) -> i32 {
// CHECK-NEXT:     %1 = "t.c"(%arg1, %arg1) : (i32, i32) -> i1
// CHECK-NEXT:     scf.condition(%1) %arg1 : i32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg1: i32):
// CHECK-NEXT:     %1 = "t.y"(%arg1, %arg1) : (i32, i32) -> i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0, %0 : i32, i32
func.func @equal_arguments(%arg0: i32) -> (i32, i32) {
  %0:2 = scf.while (%arg1 = %arg0, %arg2 = %arg0) : (i32, i32) -> (i32, i32) {
    %1 = "t.c"(%arg1, %arg2) : (i32, i32) -> i1
    scf.condition(%1) %arg1, %arg2 : i32, i32
  } do {
  ^bb0(%arg1: i32, %arg2: i32):
    %1 = "t.y"(%arg1, %arg2) : (i32, i32) -> i32
    scf.yield %1, %1 : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func.func @constant_bounds(%arg0: index) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   scf.forall (%arg1, %arg2) in (4, %arg0) {
// CHECK-NEXT:     "t.x"(%arg1, %c0, %arg2) : (index, index, index) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @constant_bounds(%arg0: index) {
  %c4 = arith.constant 4 : index
  scf.forall (%arg1, %arg2, %arg3) in (%c4, 1, %arg0) {
    "t.x"(%arg1, %arg2, %arg3) : (index, index, index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @trivial_grids(%arg0: index) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   "t.x"(%c2) : (index) -> ()
// CHECK-NEXT:   scf.forall (%arg1, %arg2) in (1, %arg0) {
// CHECK-NEXT:     "t.x"(%c0, %arg2) : (index, index) -> ()
// CHECK-NEXT:   } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
// CHECK-NEXT:   return
func.func @trivial_grids(%arg0: index) {
  scf.forall (%arg1, %arg2) in (0, %arg0) {
    "t.x"(%arg1, %arg2) : (index, index) -> ()
  }
  scf.forall (%arg1) = (2) to (3) step (1) {
    "t.x"(%arg1) : (index) -> ()
  }
  scf.forall (%arg1, %arg2) in (1, %arg0) {
    "t.x"(%arg1, %arg2) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
