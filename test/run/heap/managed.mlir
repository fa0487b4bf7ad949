// Managed objects go back to the heap when their work-item ends, unless a buffer or another object may lead to them.
// The launches make 40 times as much as the heap holds.
//
// DEFINE: %{args} = %s --launch=%t.toml --heap-size=64K
// RUN: python3 %S/Inputs/managed.py > %t.toml
// RUN: %on-each-device
// RUN: kopt-run %{args} --device=interp | FileCheck %s
// CHECK: sums: i64[8] = [820, 820, 820, 820, 820, 820, 820, 820]

!ref = !mem.ptr<generic>
!ptr = !mem.ptr<global>

func.func private @own(%buffer: !ptr) -> !ptr {
  %c8 = arith.constant 8 : i64
  %id = gpu.thread_id x
  %i = arith.index_cast %id : index to i64
  %bytes = arith.muli %i, %c8 : i64
  %element = mem.offset %buffer, %bytes : !ptr
  return %element : !ptr
}

// Overwrites `size` bytes of garbage, which would ruin an object that was freed too early.
func.func private @garbage(%size: i64) -> !ref {
  %ones = arith.constant -1 : i8
  %object = mem.new %size
  mem.fill %object, %ones, %size align 8 : !ref
  return %object : !ref
}

// Starts a list whose first node the buffer holds. A node is the next one and a number.
func.func @start(%lists: !ptr) attributes {gpu.kernel} {
  %c16 = arith.constant 16 : i64
  %zero = arith.constant 0 : i8
  %node = mem.new %c16
  mem.fill %node, %zero, %c16 align 8 : !ref
  %list = call @own(%lists) : (!ptr) -> !ptr
  mem.store %node, %list align 8 : !ref, !ptr
  return
}

// Links a node into the first one, which an earlier launch has made, or with `copies` copies the link there.
func.func @insert(%lists: !ptr, %number: i64, %size: i64, %copies: i64) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i64
  %c8 = arith.constant 8 : i64
  %c16 = arith.constant 16 : i64
  %list = call @own(%lists) : (!ptr) -> !ptr
  %first = mem.load %list align 8 : !ptr -> !ref
  %second = mem.load %first align 8 : !ref -> !ref
  %scratch = call @garbage(%size) : (i64) -> !ref
  %last = arith.subi %size, %c8 : i64
  %end = mem.offset %scratch, %last : !ref
  %minus_one = mem.load %end align 8 flags<volatile> : !ref -> i64
  %negative = arith.muli %number, %minus_one : i64
  %value = arith.subi %c0, %negative : i64
  %node = mem.new %c16
  %field = mem.offset %node, %c8 : !ref
  mem.store %second, %node align 8 : !ref, !ref
  mem.store %value, %field align 8 : i64, !ref
  %stores = arith.cmpi eq, %copies, %c0 : i64
  cf.cond_br %stores, ^store, ^copy
^store:
  mem.store %node, %first align 8 : !ref, !ref
  return
^copy:
  %slot = mem.alloca 8 align 8
  mem.store %node, %slot align 8 : !ref, !mem.ptr<private>
  mem.copy %slot to %first, %copies align 8 : !mem.ptr<private> to !ref
  return
}

// Its object could reach the buffer, but does not.
func.func @might_keep(%lists: !ptr, %size: i64, %keeps: i1) attributes {gpu.kernel} {
  %object = call @garbage(%size) : (i64) -> !ref
  cf.cond_br %keeps, ^keep, ^done
^keep:
  mem.store %object, %lists align 8 : !ref, !ptr
  cf.br ^done
^done:
  return
}

func.func @sum(%sums: !ptr, %lists: !ptr) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i64
  %c8 = arith.constant 8 : i64
  %null = mem.constant 0 : !ref
  %list = call @own(%lists) : (!ptr) -> !ptr
  %first = mem.load %list align 8 : !ptr -> !ref
  cf.br ^walk(%first, %c0 : !ref, i64)
^walk(%node: !ref, %so_far: i64):
  %field = mem.offset %node, %c8 : !ref
  %number = mem.load %field align 8 : !ref -> i64
  %total = arith.addi %so_far, %number : i64
  %next = mem.load %node align 8 : !ref -> !ref
  %has_next = mem.compare ne, %next, %null : !ref
  cf.cond_br %has_next, ^walk(%next, %total : !ref, i64), ^done
^done:
  %sum = call @own(%sums) : (!ptr) -> !ptr
  mem.store %total, %sum align 8 : i64, !ptr
  return
}
