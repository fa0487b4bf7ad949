// RUN: kopt %s --split-input-file --verify-diagnostics --pack-globals | FileCheck %s

// CHECK:     mem.global @kopt.data global 24 align 256 = "\07\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01"
// CHECK-SAME:  #mem.relocation<at = 8, @kopt.data, addend = 18, global>
// CHECK-NOT: @counter
// CHECK:     mem.global @table
// CHECK:     mem.global @tile
mem.global @counter global 4 align 4 = "\07"
mem.global @link constant 8 align 8 {relocations = [#mem.relocation<at = 0, @pointed_at, addend = 2, constant>]}
mem.global @pointed_at constant 4 align 1 = "\01"
mem.global @table constant 16 align 4 = "\02"
mem.global @tile workgroup 16 align 4

// CHECK-LABEL: func.func @packed(
// CHECK-SAME:    %[[DATA:.*]]: !mem.ptr<global> {launch.from = #launch.from<data
// CHECK:         mem.load %[[DATA]]
func.func @packed() attributes {gpu.kernel} {
  %counter = mem.address_of @counter : !mem.ptr<global>
  %count = mem.load %counter align 4 : !mem.ptr<global> -> i32
  return
}

// CHECK-LABEL: func.func @table_needs_no_parameter(%{{[a-z0-9]*}}: i64)
// CHECK:         %[[TABLE:.*]] = mem.address_of @table
// CHECK:         %[[SUM:.*]] = arith.addi
// CHECK:         %[[ENTRY:.*]] = mem.offset inbounds %[[TABLE]], %[[SUM]]
// CHECK-NEXT:    mem.load %[[ENTRY]]
func.func @table_needs_no_parameter(%at: i64) attributes {gpu.kernel} {
  %table = mem.address_of @table : !mem.ptr<constant>
  %row = mem.offset %table, %at : !mem.ptr<constant>
  %entry = mem.offset %row, %at : !mem.ptr<constant>
  %value = mem.load %entry align 4 : !mem.ptr<constant> -> i32
  return
}

// -----

// expected-error@+1 {{the global 'page' is aligned to more than 256 bytes}}
mem.global @page global 4 align 4096

// -----

// expected-error@+1 {{the global 'huge' brings the globals to more than 1 GiB}}
mem.global @huge global 2000000000 align 4
