// RUN: not kopt %s --split-input-file 2>&1 | FileCheck %s --implicit-check-not=error:

// An error in one op hides none in another, be it the parser's or the verifier's, and causes none.
func.func @syntax(%x: i32) -> i32 {
  // CHECK: [[@LINE+1]]:8: error: custom op 'arith.adi' is unknown
  %a = arith.adi %x, %x : i32
  // CHECK: [[@LINE+1]]:23: error: use of undeclared SSA value name '%y'
  %b = arith.addi %a, %y : i32
  // CHECK: [[@LINE+1]]:8: error: 'arith.addf' op operand 'lhs' must be
  %c = arith.addf %a, %b : i32
  // CHECK: [[@LINE+1]]:22: error: expected SSA operand
  %d = arith.addi %c,
  %e = arith.muli %d, %d : i32
  return %e : i32
}

func.func @verifier(%x: i32) -> i32 {
  // CHECK: [[@LINE+1]]:8: error: operand #0 does not dominate this use
  %a = arith.addi %b, %x : i32
  // CHECK: [[@LINE+1]]:8: error: operand #1 does not dominate this use
  %b = arith.addi %x, %c : i32
  %c = arith.addi %x, %x : i32
  return %a : i32
}

func.func @symbols(%x: i32) {
  %0 = call @syntax(%x) : (i32) -> i32
  // CHECK: [[@LINE+1]]:3: error: {{.*}}absent
  call @absent() : () -> ()
  return
}

// -----

// The regions of an op that cannot be read are read still, and the names before them are their arguments.
// CHECK: [[@LINE+1]]:23: error: expected non-function type
func.func @header(%n: indx, %x: f32) -> f32 {
  // CHECK: [[@LINE+1]]:24: error: expected 'to'
  %r = scf.for %i = %n too %n step %n iter_args(%sum = %x) -> f32 {
    // CHECK: [[@LINE+1]]:30: error: use of undeclared SSA value name '%z'
    %next = arith.addf %sum, %z : f32
    scf.yield %next : f32
  }
  return %r : f32
}

func.func @caller(%n: index, %x: f32) {
  %0 = call @header(%n, %x) : (index, f32) -> f32
  return
}

// -----

// A missing brace is reported where the indentation says that it belongs.
func.func @open(%c: i1) {
  scf.if %c {
    // CHECK: [[@LINE+1]]:19: error: expected '}'
    gpu.printf "a"
  return
}

func.func @after() -> i32 {
  // CHECK: [[@LINE+1]]:3: error: {{.*}}operand
  return
}

// -----

// CHECK: [[@LINE+1]]:17: error: expected
!row = vector<4x>
func.func private @uses_broken_alias(!row)

func.func @blocks(%c: i1) {
  // CHECK: [[@LINE+1]]:24: error: reference to an undefined block
  cf.cond_br %c, ^one, ^none
  // CHECK: [[@LINE+1]]:9: error: expected ':'
^one(%a i32):
  // CHECK: [[@LINE+1]]:37: error: expected attribute value
  %b = arith.addi %a, %a {k = 1, l =} : i32
  return
}

// -----

// A location that is written after an op is the user's.
func.func @located(%x: i32) {
  // CHECK: kernel.jl:3:1: error:
  %a = arith.addf %x, %x : i32 loc("kernel.jl":3:1)
  // CHECK: kernel.jl:4:1: error:
  %b = arith.mulf %x, %x : i32 loc("kernel.jl":4:1)
  return
}

// RUN: python3 -c "print('unknown.op\n' * 1000)" | not kopt 2>&1 | FileCheck %s --check-prefix=MANY --implicit-check-not=error:
// MANY-COUNT-20: error: custom op 'unknown.op' is unknown
// MANY: note: stopped after 20 errors

// As for mlir-opt, a test announces only the first error.
// RUN: echo -e 'a.b // expected-error {{unknown}}\nc.d' | kopt --verify-diagnostics
