// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},legalize-wide-int)' | FileCheck %s

// CHECK-LABEL: func.func @no_byte_past_the_integer_is_touched
// CHECK:         mem.load %arg0 align 16 flags<volatile> {{.*}} -> i64
// CHECK:         mem.load %{{.*}} align 8 flags<volatile> {{.*}} -> i16
// CHECK:         mem.load %{{.*}} align 2 flags<volatile> {{.*}} -> i8
// CHECK-NOT:     mem.load
func.func @no_byte_past_the_integer_is_touched(%p: !mem.ptr<global>) -> i88 {
  %r = mem.load %p align 16 flags<volatile> : !mem.ptr<global> -> i88
  return %r : i88
}

// CHECK-LABEL: func.func @kernel_parameters
// CHECK-SAME:    %arg0: i8 {launch.from = #launch.from<bytes, param = 0, at = 0>}
// CHECK-SAME:    %arg1: i64 {launch.from = #launch.from<bytes, param = 1, at = 0>}
// CHECK-SAME:    %arg2: i64 {launch.from = #launch.from<bytes, param = 1, at = 8>}
// CHECK-SAME:    launch.params = [i1, i128, !mem.ptr<global>]
// CHECK:         mem.store %{{.*}} : i8,
func.func @kernel_parameters(%flag: i1, %wide: i128, %p: !mem.ptr<global>) attributes {gpu.kernel} {
  mem.store %flag, %p align 1 : i1, !mem.ptr<global>
  return
}
