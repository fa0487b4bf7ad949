// RUN: kopt %s --combine | FileCheck %s

!global = !mem.ptr<global>
#char = #mem.alias_type<"char", parent = "C">
#int = #mem.alias_type<"int", parent = #char>
#float = #mem.alias_type<"float", parent = #char>

// CHECK-LABEL: func.func @same_type
// CHECK-NOT:     mem.load
// CHECK:         return %arg2
func.func @same_type(%p: !global, %q: !global, %x: i32, %y: f32) -> i32 {
  mem.store %x, %p align 4 {alias_type = #int} : i32, !global
  mem.store %y, %q align 4 {alias_type = #float} : f32, !global
  %read = mem.load %p align 4 {alias_type = #int} : !global -> i32
  return %read : i32
}

// Memory may be used again for another type, and `memcpy` then reads the float.
// CHECK-LABEL: func.func @any_type
// CHECK:         %[[READ:.*]] = mem.load
// CHECK:         return %[[READ]]
func.func @any_type(%p: !global, %q: !global, %x: i32, %y: f32) -> i32 {
  mem.store %x, %p align 4 {alias_type = #int} : i32, !global
  mem.store %y, %q align 4 {alias_type = #float} : f32, !global
  %read = mem.load %p align 4 : !global -> i32
  return %read : i32
}
