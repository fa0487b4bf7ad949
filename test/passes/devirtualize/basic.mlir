// RUN: kopt %s --devirtualize | FileCheck %s
!any = !mem.ptr<generic>

// CHECK: mem.global @table global 16 align 8 = "\10\00\00\00\00\00\00\00 \00\00\00\00\00\00\00"{{$}}
mem.global @table global 16 align 8 {relocations = [
  #mem.relocation<at = 0, @first, addend = 0, generic>, #mem.relocation<at = 8, @second, addend = 0, generic>]}
func.func @first(%x: i32) { return }
func.func @second(%x: i32) { return }
func.func @never_taken(%x: i32) { return }

// CHECK-LABEL: @calls
// CHECK: call @first(%arg1)
// CHECK: debug.unsupported "wrong-signature"
// CHECK: cf.switch
// CHECK-NEXT: default: ^bb2
// CHECK-NEXT: 16: ^bb1
// CHECK: call @first(%arg1)
// CHECK: call @second(%arg1)
// CHECK-NOT: @never_taken
// CHECK: debug.unsupported "indirect-call"
func.func @calls(%unknown: !any, %x: i32) {
  %known = mem.address_of @first : !any
  mem.call %known(%x) : !any, (i32) -> ()
  mem.call %known() : !any, () -> ()
  mem.call %unknown(%x) : !any, (i32) -> ()
  mem.call %unknown(%x, %x) : !any, (i32, i32) -> ()
  return
}
