// RUN: kopt %s --guard-host-objects | FileCheck %s
// RUN: kopt %s --guard-host-objects=only-exchanges | FileCheck %s --check-prefix=EXCHANGES
// RUN: sed 's/mem.interned_objects/test.other/' %s | kopt --guard-host-objects | FileCheck %s --check-prefix=UNDECLARED
// EXCHANGES-NOT:  host memory
// EXCHANGES:      debug.unsupported
// UNDECLARED-NOT: debug.

module attributes {mem.interned_objects = [140000000000000], mem.host_objects = ["the array `TABLE`"]} {

// CHECK-LABEL: @reads_a_symbol
// CHECK:         debug.unsupported "host-address" "{{.*}}the contents of a symbol
// CHECK-NOT:     mem.load
func.func @reads_a_symbol() -> i64 {
  %symbol = mem.constant 140000000000000 : !mem.ptr<generic>
  %c16 = arith.constant 16 : i64
  %field = mem.offset %symbol, %c16 : !mem.ptr<generic>
  %hash = mem.load %field align 8 : !mem.ptr<generic> -> i64
  return %hash : i64
}

// CHECK-LABEL: @may_read_a_symbol
// CHECK:         debug.assert {{.*}} "host-memory"
// CHECK-NEXT:    mem.load
func.func @may_read_a_symbol(%odd: i1, %size: i64) -> i64 {
  %symbol = mem.constant 140000000000000 : !mem.ptr<generic>
  %object = mem.new %size
  %either = arith.select %odd, %symbol, %object : !mem.ptr<generic>
  %field = mem.load %either align 8 : !mem.ptr<generic> -> i64
  return %field : i64
}

// CHECK-LABEL: @reads_through_a_stack_slot
// CHECK:         debug.unsupported "host-address" "the kernel accesses host memory: the array `TABLE`"
func.func @reads_through_a_stack_slot(%bytes: i64) -> i64 {
  %table = mem.constant 524288 : !mem.ptr<generic>
  %slot = mem.alloca 16 align 8
  mem.store %table, %slot align 8 : !mem.ptr<generic>, !mem.ptr<private>
  %element = mem.offset %slot, %bytes : !mem.ptr<private>
  %chosen = mem.load %element align 8 : !mem.ptr<private> -> !mem.ptr<generic>
  %length = mem.load %chosen align 8 : !mem.ptr<generic> -> i64
  return %length : i64
}

// CHECK-LABEL: @exchanges_a_symbol
// CHECK-NOT:     debug.
func.func @exchanges_a_symbol(%buffer: !mem.ptr<global>) attributes {gpu.kernel} {
  %symbol = mem.constant 140000000000000 : !mem.ptr<generic>
  %passed = mem.load %buffer align 8 : !mem.ptr<global> -> !mem.ptr<generic>
  %is_same = mem.compare eq, %passed, %symbol : !mem.ptr<generic>
  mem.store %symbol, %buffer align 8 : !mem.ptr<generic>, !mem.ptr<global>
  return
}

// CHECK-LABEL:   @exchanges_a_type
// CHECK-COUNT-2:   debug.unsupported "host-address" "the kernel exchanges a type
func.func @exchanges_a_type(%buffer: !mem.ptr<global>) attributes {gpu.kernel} {
  %type = mem.constant 1280 : !mem.ptr<generic>
  %passed = mem.load %buffer align 8 : !mem.ptr<global> -> !mem.ptr<generic>
  %is_same = mem.compare eq, %passed, %type : !mem.ptr<generic>
  mem.store %type, %buffer align 8 : !mem.ptr<generic>, !mem.ptr<global>
  return
}

}
