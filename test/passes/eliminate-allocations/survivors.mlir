// RUN: kopt %s --eliminate-allocations --verify-diagnostics | FileCheck %s

!ref = !mem.ptr<generic>

// CHECK-LABEL: func.func @published
// CHECK:         escapes = "it is stored in memory that others can see at {{.*}}survivors.mlir:[[@LINE+10]]"
func.func @published(%out: !mem.ptr<global>) {
  %size = arith.constant 8 : i64
  // expected-remark @+1 {{it is stored in memory that others can see}}
  %outer = mem.new %size
  // expected-remark @+1 {{it is stored in an object that escapes}}
  %inner = mem.new %size
  // expected-note @+1 {{that happens here}}
  mem.store %inner, %outer align 8 : !ref, !ref
  // expected-note @+1 {{that happens here}}
  mem.store %outer, %out align 8 : !ref, !mem.ptr<global>
  return
}

func.func private @unknown(!ref)

func.func @passed_on() {
  %size = arith.constant 8 : i64
  // expected-remark @+1 {{it is passed to 'unknown', which may keep it}}
  %object = mem.new %size
  // expected-note @+1 {{that happens here}}
  func.call @unknown(%object) : (!ref) -> ()
  return
}

func.func @address_is_kept(%out: !mem.ptr<global>) {
  %size = arith.constant 8 : i64
  // expected-remark @+1 {{it has its address stored as a number}}
  %object = mem.new %size
  %address = mem.to_int %object : !ref
  %scrambled = arith.xori %address, %size : i64
  // expected-note @+1 {{that happens here}}
  mem.store %scrambled, %out align 8 : i64, !mem.ptr<global>
  return
}

// Its callers are unknown.
func.func @returned() -> !ref {
  %size = arith.constant 8 : i64
  // expected-remark @+1 {{it is returned}}
  %object = mem.new %size
  return %object : !ref
}

func.func @dynamic_size(%size: i64, %x: i8, %i: i64) -> i8 {
  // expected-remark @+1 {{it has a size that is known only at run time}}
  %object = mem.new %size
  mem.fill %object, %x, %size align 1 : !ref
  %place = mem.offset %object, %i : !ref
  %y = mem.load %place align 1 : !ref -> i8
  return %y : i8
}

func.func @old_is_read_after_the_new_is_written(%start: !ref, %limit: i32) -> i32 {
  %size = arith.constant 4 : i64
  cf.br ^loop(%start, %limit : !ref, i32)
^loop(%old: !ref, %n: i32):
  // expected-remark @+1 {{it is made in a loop, and may still be in use when the next one is made}}
  %new = mem.new %size
  mem.store %n, %new align 4 : i32, !ref
  %x = mem.load %old align 4 : !ref -> i32
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^loop(%new, %x : !ref, i32), ^done
^done:
  return %x : i32
}

func.func @old_is_kept_in_an_outer_object(%limit: i32, %slot: i64) -> i32 {
  %size = arith.constant 16 : i64
  %table = mem.new %size
  %place = mem.offset %table, %slot : !ref
  cf.br ^loop(%limit : i32)
^loop(%n: i32):
  // expected-remark @+1 {{it is made in a loop}}
  %new = mem.new %size
  mem.store %n, %new align 4 : i32, !ref
  %old = mem.load %table align 8 : !ref -> !ref
  mem.store %new, %place align 8 : !ref, !ref
  %x = mem.load %old align 4 : !ref -> i32
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^loop(%x : i32), ^done
^done:
  return %x : i32
}
