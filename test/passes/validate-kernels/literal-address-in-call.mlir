// A literal address with an index is followed into a function that asks to stay a call.

// RUN: not kopt %s --target=cuda 2>&1 | FileCheck %s
// RUN: not kopt %s --target=host 2>&1 | FileCheck %s

// CHECK: literal-address-in-call.mlir:[[@LINE+2]]:{{.*}} error: the kernel accesses host memory: the literal address 0x7f0000000000
func.func private @set(%place: !mem.ptr<generic>, %value: i32) attributes {no_inline} {
  mem.store %value, %place align 4 : i32, !mem.ptr<generic>
  return
}

func.func @captured(%bytes: i64, %value: i32) attributes {gpu.kernel} {
  %array = arith.constant 0x7f0000000000 : i64
  %address = arith.addi %bytes, %array : i64
  %place = mem.from_int %address : !mem.ptr<generic>
  func.call @set(%place, %value) : (!mem.ptr<generic>, i32) -> ()
  return
}
