// RUN: kopt %s --eliminate-allocations | FileCheck %s --implicit-check-not=mem.new
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=interp -p 'builtin.module(eliminate-allocations)' | FileCheck %s --check-prefix=RESULT

!ref = !mem.ptr<generic>

// CHECK-LABEL: func.func private @make(%arg0: i32, %arg1: !mem.ptr<generic>)
// CHECK:         return %arg1
func.func private @make(%x: i32) -> !ref attributes {no_inline} {
  %size = arith.constant 4 : i64
  %object = mem.new %size
  mem.store %x, %object align 4 : i32, !ref
  return %object : !ref
}

func.func private @double(%object: !ref, %times: i32) {
  %one = arith.constant 1 : i32
  %x = mem.load %object align 4 : !ref -> i32
  %twice = arith.addi %x, %x : i32
  mem.store %twice, %object align 4 : i32, !ref
  %more = arith.cmpi ugt, %times, %one : i32
  cf.cond_br %more, ^again, ^done
^again:
  %left = arith.subi %times, %one : i32
  func.call @double(%object, %left) : (!ref, i32) -> ()
  cf.br ^done
^done:
  return
}

// Each call gets a slot of its own.
// CHECK-LABEL: func.func @test
// CHECK-COUNT-2: mem.alloca 4
// RESULT: [27]
func.func @test(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %three = arith.constant 3 : i32
  %a = func.call @make(%three) : (i32) -> !ref
  func.call @double(%a, %three) : (!ref, i32) -> ()
  %b = func.call @make(%three) : (i32) -> !ref
  %x = mem.load %a align 4 : !ref -> i32
  %y = mem.load %b align 4 : !ref -> i32
  %sum = arith.addi %x, %y : i32
  mem.store %sum, %out align 4 : i32, !mem.ptr<global>
  return
}
