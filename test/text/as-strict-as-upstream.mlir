// RUN: kopt %s --split-input-file --verify-diagnostics | FileCheck %s

// An attribute may have the name of a property that is given too. Only the generic form can show both.
// CHECK: "arith.constant"() <{value = 1 : i32}> {value = "note"}
%0 = "arith.constant"() <{value = 1 : i32}> {value = "note"} : () -> i32

// -----

// expected-error @+1 {{can only have attributes of a dialect, not 'plain'}}
module attributes {plain} {}

// -----

// expected-error @+1 {{parameters and results can only have attributes of a dialect, not 'plain'}}
func.func private @f(i32 {plain})

// -----

// expected-error @+1 {{takes its 'sym_name' from its header}}
func.func private @f() attributes {sym_name = "g"}

// -----

// expected-error @+1 {{'true' or 'false'}}
#bits = array<i1: 0>

// -----

// expected-error @+1 {{expects at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// expected-error @+1 {{initial value should be a unit, or elements}}
memref.global @text : memref<2xf32> = "text"

// -----

func.func @no_dimension(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{expects a memref that has dimensions}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @no_weight(%condition: i1) {
  // expected-error @+1 {{expects a weight that is not zero}}
  cf.cond_br %condition weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @mapping_rank() {
  // expected-error @+1 {{expects a mapping with one entry for each dimension}}
  scf.forall (%i) in (4) {
  } {mapping = [#gpu.block<x>, #gpu.block<y>]}
  return
}
