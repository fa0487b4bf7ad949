// RUN: kopt %s --devirtualize | FileCheck %s
!any = !mem.ptr<generic>

mem.global @outer_table global 16 align 8 readonly {sym_visibility = "private", relocations = [
  #mem.relocation<at = 0, @outer_a, addend = 0, generic>, #mem.relocation<at = 8, @outer_b, addend = 0, generic>]}
func.func private @inner_a(%self: !any) { return }
func.func private @inner_b(%self: !any) { return }
func.func private @outer_b(%self: !any) { return }

// All four have one type. Only the inner two reach the second field of an object, so this is no recursion.
// CHECK-LABEL: func.func private @outer_a
// CHECK-NOT:     call @outer
// CHECK:         call @inner_a
// CHECK:         call @inner_b
// CHECK-NOT:     call @outer
// CHECK:         debug.assert {{.*}} "trap" "the kernel calls a function pointer that can be no function
func.func private @outer_a(%self: !any) {
  %c8 = arith.constant 8 : i64
  %field = mem.offset %self, %c8 : !any
  %inner = mem.load %field align 8 : !any -> !any
  mem.call %inner(%self) : !any, (!any) -> ()
  %never_set = mem.load %self align 8 : !any -> !any
  mem.call %never_set(%self) : !any, (!any) -> ()
  return
}

// CHECK-LABEL: func.func @kernel
// CHECK-NOT:     call @inner
// CHECK:         call @outer_b
// CHECK:         call @outer_a
// CHECK-NOT:     call @inner
func.func @kernel(%which: i1, %bytes: i64) attributes {gpu.kernel} {
  %c8 = arith.constant 8 : i64
  %a = mem.address_of @inner_a : !any
  %b = mem.address_of @inner_b : !any
  %inner = arith.select %which, %a, %b : !any
  %slot = mem.alloca 16 align 8
  %self = mem.cast %slot : !mem.ptr<private> to !any
  %field = mem.offset %self, %c8 : !any
  mem.store %inner, %field align 8 : !any, !any
  %table = mem.address_of @outer_table : !mem.ptr<global>
  %entry = mem.offset %table, %bytes : !mem.ptr<global>
  %outer = mem.load %entry align 8 : !mem.ptr<global> -> !any
  mem.call %outer(%self) : !any, (!any) -> ()
  return
}

// An address that has been through arithmetic, or through a buffer, may come back from either.
// CHECK-LABEL: func.func @through_a_buffer
// CHECK-NOT:     call @{{inner|outer}}
// CHECK:         call @hidden
// CHECK-NOT:     call @{{inner|outer}}
func.func @through_a_buffer(%buffer: !mem.ptr<global>, %key: i64, %self: !any) attributes {gpu.kernel} {
  %hidden = mem.address_of @hidden : !any
  %number = mem.to_int %hidden : !any
  %mixed = arith.xori %number, %key : i64
  mem.store %mixed, %buffer align 8 : i64, !mem.ptr<global>
  %loaded = mem.load %buffer align 8 : !mem.ptr<global> -> !any
  mem.call %loaded(%self) : !any, (!any) -> ()
  return
}
func.func private @hidden(%self: !any) { return }
