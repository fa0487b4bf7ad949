// A work-item that holds a lock gets through a uniform loop without waiting for the others.

// RUN: sed s/KERNEL/lock/ %S/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=host | FileCheck %s
// CHECK: 0, 420, 0

!global = !mem.ptr<global>

func.func @lock(%lock: !global, %n: i32) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i64
  %count = mem.offset %lock, %c4 : !global
  cf.br ^try
^try:
  %old, %taken = atomic.cas %lock, %c0, %c1 acquire device : !global, i32
  cf.cond_br %taken, ^locked, ^try
^locked:
  scf.for %k = %c0 to %n step %c1 : i32 {
    %before = mem.load %count align 4 : !global -> i32
    %after = arith.addi %before, %c1 : i32
    mem.store %after, %count align 4 : i32, !global
  }
  atomic.store %c0, %lock release device : i32, !global
  return
}
