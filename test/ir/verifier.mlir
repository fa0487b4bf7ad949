// RUN: kopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @use_before_definition(%a: i32) -> i32 {
  // expected-error @below {{operand #1 does not dominate this use}}
  %0 = arith.addi %a, %1 : i32
  // expected-note @below {{operand defined here}}
  %1 = arith.muli %a, %a : i32
  return %0 : i32
}

// -----

func.func @defined_on_one_path(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^left, ^join
^left:
  %0 = arith.muli %a, %a : i32
  cf.br ^join
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  return %0 : i32
}

// -----

func.func @order_is_free_in_unreachable_code(%a: i32) {
  return
^dead:
  %0 = arith.addi %a, %0 : i32
  cf.br ^dead
}

// -----

func.func @branch_passes_too_few(%a: i32) {
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%b: i32):
  return
}

// -----

func.func @no_terminator(%a: i32) {
  // expected-error @below {{block with no terminator}}
  %0 = arith.muli %a, %a : i32
}

// -----

func.func @operand_types_differ(%a: i32, %b: i64) {
  // expected-error @below {{operand 'rhs' must be 'i32' to match 'lhs', but got 'i64'}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32
  return
}

// -----

func.func @missing_property(%a: i32) {
  // expected-error @below {{requires attribute 'predicate'}}
  %0 = "arith.cmpi"(%a, %a) : (i32, i32) -> i1
  return
}

// -----

func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()
