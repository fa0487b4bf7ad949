// RUN: kopt %s --devirtualize | FileCheck %s
// RUN: kopt %s --target=vulkan --emit=mlir | FileCheck %s --check-prefix=VULKAN
!any = !mem.ptr<generic>
!mix = (i32, i32) -> i32

mem.global @table global 80 align 8 readonly {sym_visibility = "private", relocations = [
  #mem.relocation<at = 0, @f0, addend = 0, generic>, #mem.relocation<at = 8, @f1, addend = 0, generic>,
  #mem.relocation<at = 16, @f2, addend = 0, generic>, #mem.relocation<at = 24, @f3, addend = 0, generic>,
  #mem.relocation<at = 32, @f4, addend = 0, generic>, #mem.relocation<at = 40, @f5, addend = 0, generic>,
  #mem.relocation<at = 48, @f6, addend = 0, generic>, #mem.relocation<at = 56, @f7, addend = 0, generic>,
  #mem.relocation<at = 64, @f8, addend = 0, generic>, #mem.relocation<at = 72, @f9, addend = 0, generic>]}

func.func private @f0(%x: i32) -> i32 { %c = arith.constant 3 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f1(%x: i32) -> i32 { %c = arith.constant 5 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f2(%x: i32) -> i32 { %c = arith.constant 7 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f3(%x: i32) -> i32 { %c = arith.constant 9 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f4(%x: i32) -> i32 { %c = arith.constant 11 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f5(%x: i32) -> i32 { %c = arith.constant 13 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f6(%x: i32) -> i32 { %c = arith.constant 15 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f7(%x: i32) -> i32 { %c = arith.constant 17 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f8(%x: i32) -> i32 { %c = arith.constant 19 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }
func.func private @f9(%x: i32) -> i32 { %c = arith.constant 21 : i32  %y = call @mix64(%x, %c) : !mix  return %y : i32 }

// They make the functions too large to be copied for each call.
func.func private @mix1(%x: i32, %c: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %sum = arith.addi %square, %c : i32
  %mixed = arith.xori %sum, %x : i32
  return %mixed : i32
}
func.func private @mix4(%x: i32, %c: i32) -> i32 {
  %0 = call @mix1(%x, %c) : !mix
  %1 = call @mix1(%0, %c) : !mix
  %2 = call @mix1(%1, %c) : !mix
  %3 = call @mix1(%2, %c) : !mix
  return %3 : i32
}
func.func private @mix16(%x: i32, %c: i32) -> i32 {
  %0 = call @mix4(%x, %c) : !mix
  %1 = call @mix4(%0, %c) : !mix
  %2 = call @mix4(%1, %c) : !mix
  %3 = call @mix4(%2, %c) : !mix
  return %3 : i32
}
func.func private @mix64(%x: i32, %c: i32) -> i32 {
  %0 = call @mix16(%x, %c) : !mix
  %1 = call @mix16(%0, %c) : !mix
  %2 = call @mix16(%1, %c) : !mix
  %3 = call @mix16(%2, %c) : !mix
  return %3 : i32
}

// Calls that choose among many functions share one switch. It takes an integer, since Vulkan can pass no such pointer.
// CHECK-LABEL:    func.func @kernel
// CHECK-COUNT-4:    call @f0.dispatch(%{{.*}}, %{{.*}}) : (i64, i32) -> i32
// CHECK-LABEL:    func.func private @f0.dispatch(%{{.*}}: i64, %{{.*}}: i32) -> i32
// CHECK:            cf.switch
// CHECK-COUNT-10:   call @f{{[0-9]}}(
// VULKAN-COUNT-4: call @f0{{.*}}dispatch(
func.func @kernel(%out: !mem.ptr<global>, %first: i64, %second: i64, %x: i32) attributes {gpu.kernel} {
  %table = mem.address_of @table : !mem.ptr<global>
  %first_entry = mem.offset %table, %first : !mem.ptr<global>
  %f = mem.load %first_entry align 8 : !mem.ptr<global> -> !any
  %y = mem.call %f(%x) : !any, (i32) -> i32
  %second_entry = mem.offset %table, %second : !mem.ptr<global>
  %g = mem.load %second_entry align 8 : !mem.ptr<global> -> !any
  %z = mem.call %g(%y) : !any, (i32) -> i32
  %again = mem.call %f(%z) : !any, (i32) -> i32
  %last = mem.call %g(%again) : !any, (i32) -> i32
  mem.store %last, %out align 4 : i32, !mem.ptr<global>
  return
}
