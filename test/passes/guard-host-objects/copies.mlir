// RUN: kopt %s --guard-host-objects | FileCheck %s
!ref = !mem.ptr<generic>

module attributes {mem.interned_objects = []} {
mem.global @table global 48 align 16 readonly {mem.host_copy}

// CHECK-LABEL: @reads_it
// CHECK-NOT:     debug.
func.func @reads_it() -> i64 {
  %table = mem.address_of @table : !mem.ptr<global>
  %element = mem.load %table align 8 : !mem.ptr<global> -> i64
  return %element : i64
}

// CHECK-LABEL: @writes_it
// CHECK-COUNT-2: debug.unsupported "host-address" "the kernel changes a constant object
func.func @writes_it(%value: i64) {
  %table = mem.address_of @table : !mem.ptr<global>
  mem.store %value, %table align 8 : i64, !mem.ptr<global>
  %inner = mem.load %table align 8 : !mem.ptr<global> -> !ref
  mem.store %value, %inner align 8 : i64, !ref
  return
}

// CHECK-LABEL: @may_write_it
// CHECK:         debug.assert {{.*}} "the kernel changes a constant object
// CHECK-NEXT:    mem.store
func.func @may_write_it(%odd: i1, %size: i64) {
  %table = mem.address_of @table : !mem.ptr<global>
  %constant = mem.cast %table : !mem.ptr<global> to !ref
  %object = mem.new %size
  %either = arith.select %odd, %constant, %object : !ref
  mem.store %size, %either align 8 : i64, !ref
  return
}
}
