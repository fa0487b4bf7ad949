// RUN: kopt %s --pass-pipeline='builtin.module(specialize{kernel=scale block=64,1,1 bytes=??,2a000000 buffers=0:0 align=256 distinct=true})' | FileCheck %s
// RUN: not kopt %s --pass-pipeline='builtin.module(specialize{kernel=missing})' 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not kopt %s --pass-pipeline='builtin.module(specialize{kernel=scale grid=4})' 2>&1 | FileCheck %s --check-prefix=GRID
// RUN: not kopt %s --pass-pipeline='builtin.module(specialize{kernel=scale buffers=7:0})' 2>&1 | FileCheck %s --check-prefix=BUFFERS

// MISSING: cannot specialize 'missing': there is no such kernel
// GRID:    'grid' and 'block' take three positive numbers
// BUFFERS: each of 'buffers' is the position of a parameter

// CHECK-LABEL: func.func @scale
// CHECK-SAME:    {launch.distinct_buffers = array<i64: 0>, mem.align = 256 : i64}
// CHECK-SAME:    i32 {launch.known_bytes = array<i16: 42, 0, 0, 0>}
// CHECK-SAME:    {gpu.kernel, launch.block_size = array<i32: 64, 1, 1>, launch.buffer_align = 256 : i64}
func.func @scale(%p: !mem.ptr<global>, %n: i32) attributes {gpu.kernel} {
  return
}

// CHECK: func.func @other(%arg0: i32) attributes {gpu.kernel}
func.func @other(%n: i32) attributes {gpu.kernel} {
  return
}
