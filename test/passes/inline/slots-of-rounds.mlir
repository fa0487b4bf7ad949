// Each round of a callee's loop keeps a buffer of its own, as the last round's is still read.
// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=interp -p 'builtin.module(inline)' | FileCheck %s
// CHECK: x: i32[8] = [2, 2, 2, 2, 2, 2, 2, 2]

// The one that is made once still moves.
// RUN: kopt %s --inline | FileCheck %s --check-prefix=IR
// IR-LABEL: func.func @k
// IR: memref.alloca
// IR-NOT: memref.alloca
// IR: cf.br
// IR: memref.alloca

func.func private @last_but_one() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %first = memref.alloca() : memref<i32>
  memref.store %zero, %first[] : memref<i32>
  cf.br ^round(%first, %one : memref<i32>, i32)
^round(%last: memref<i32>, %count: i32):
  %own = memref.alloca() : memref<i32>
  memref.store %count, %own[] : memref<i32>
  %earlier = memref.load %last[] : memref<i32>
  %next = arith.addi %count, %one : i32
  %again = arith.cmpi ult, %count, %three : i32
  cf.cond_br %again, ^round(%own, %next : memref<i32>, i32), ^done
^done:
  return %earlier : i32
}

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %0 = call @last_but_one() : () -> i32
  memref.store %0, %x[%id] : memref<8xi32>
  return
}
