// RUN: kopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{symbol declaration cannot have public visibility}}
func.func @declared()

// -----

func.func @returns_too_little() -> i32 {
  // expected-error @+1 {{has 0 operands, but enclosing function returns 1}}
  return
}

// -----

func.func @misspelt() {
  // expected-error @+1 {{'mispelt' does not reference a valid function}}
  call @mispelt() : () -> ()
  return
}

// -----

func.func @wrong_argument(%x: i32) {
  %y = arith.constant 1.0 : f32
  // expected-error @+1 {{expected operand type 'i32', but provided 'f32'}}
  call @wrong_argument(%y) : (f32) -> ()
  return
}

// -----

// expected-error @+1 {{entry block arguments must match the function signature}}
"func.func"() <{function_type = () -> (), sym_name = "extra_argument"}> ({
^bb0(%a: i1):
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @+1 {{has no body, so 'nvvm.kernel' cannot make it a kernel}}
func.func private @declared() attributes {nvvm.kernel}

// -----

func.func @unknown_op() {
  // expected-error @+1 {{there is no op 'func.retrun'}}
  "func.retrun"() : () -> ()
  return
}
