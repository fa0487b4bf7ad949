// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics)' --verify-diagnostics

func.func @loop_in_structured_code(%c: i1, %a: i32) -> i32 {
  %r = scf.if %c -> i32 {
    // expected-error @below {{needs branches, which cannot stand in 'scf.if'}}
    %power = math.ipowi %a, %a : i32
    scf.yield %power : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
