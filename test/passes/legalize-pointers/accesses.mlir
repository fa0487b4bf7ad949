// RUN: kopt %s --split-input-file --verify-diagnostics --legalize-pointers | FileCheck %s

// CHECK-LABEL: func.func @aligned_buffer_access_stays_whole
// CHECK:         %[[ADDRESS:.*]] = arith.addi
// CHECK-NEXT:    %[[POINTER:.*]] = mem.from_int %[[ADDRESS]] : !mem.ptr<global>
// CHECK-NEXT:    mem.store %{{.*}}, %[[POINTER]] align 4 : f32
func.func @aligned_buffer_access_stays_whole(%out: !mem.ptr<generic>, %at: i64, %x: f32) attributes {gpu.kernel} {
  %p = mem.offset %out, %at : !mem.ptr<generic>
  mem.store %x, %p align 4 : f32, !mem.ptr<generic>
  return
}

// CHECK-LABEL:   func.func @misaligned_access_is_split
// CHECK-COUNT-2:   mem.store {{.*}} align 2 : i16
func.func @misaligned_access_is_split(%out: !mem.ptr<global>, %x: f32) attributes {gpu.kernel} {
  mem.store %x, %out align 2 : f32, !mem.ptr<global>
  return
}

// CHECK-LABEL:   func.func @narrow_load_reads_part_of_a_word
// CHECK-COUNT-1:   mem.store {{.*}} : i64, !mem.ptr<private>
// CHECK:           mem.load {{.*}} !mem.ptr<private> -> i64
func.func @narrow_load_reads_part_of_a_word(%out: !mem.ptr<global>, %x: f64) attributes {gpu.kernel} {
  %slot = mem.alloca 8 align 8
  mem.store %x, %slot align 8 : f64, !mem.ptr<private>
  %low = mem.load %slot align 8 : !mem.ptr<private> -> i16
  mem.store %low, %out align 2 : i16, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @private_byte_is_merged_into_its_word
// CHECK:         mem.store {{.*}} : i64, !mem.ptr<private>
// CHECK:         mem.load {{.*}} !mem.ptr<private> -> i64
// CHECK:         mem.store {{.*}} : i64, !mem.ptr<private>
// CHECK-NOT:     {{mem.store|atomic}}
func.func @private_byte_is_merged_into_its_word(%at: i64, %byte: i8) attributes {gpu.kernel} {
  %slot = mem.alloca 64 align 8
  mem.store %at, %slot align 8 : i64, !mem.ptr<private>
  %p = mem.offset %slot, %at : !mem.ptr<private>
  mem.store %byte, %p align 1 : i8, !mem.ptr<private>
  return
}

// -----

mem.global @tile workgroup 16 align 4

// CHECK-LABEL:   func.func @narrowest_shared_store_is_the_word
// CHECK-COUNT-3:   mem.store {{.*}} : i16, !mem.ptr<workgroup>
func.func @narrowest_shared_store_is_the_word(%x: i32, %half: i16) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  mem.store %x, %tile align 4 : i32, !mem.ptr<workgroup>
  mem.store %half, %tile align 2 : i16, !mem.ptr<workgroup>
  return
}

// -----

mem.global @tile workgroup 16 align 4

// CHECK-LABEL: func.func @byte_store_beside_atomics
// CHECK:         atomic.rmw add
// CHECK:         atomic.rmw and
// CHECK-NEXT:    atomic.rmw or
func.func @byte_store_beside_atomics(%x: i32, %byte: i8) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  %old = atomic.rmw add %tile, %x relaxed workgroup : !mem.ptr<workgroup>, i32
  mem.store %byte, %tile align 1 : i8, !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @generic_pointer_tests_its_tag
// CHECK:         cf.cond_br
// CHECK:         mem.store {{.*}} !mem.ptr<global>
// CHECK:         mem.store {{.*}} !mem.ptr<workgroup>
// CHECK-NOT:     cf.cond_br
func.func @generic_pointer_tests_its_tag(%out: !mem.ptr<generic>, %local: i1, %x: i32) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  %generic = mem.cast %tile : !mem.ptr<workgroup> to !mem.ptr<generic>
  %either = arith.select %local, %generic, %out : !mem.ptr<generic>
  mem.store %x, %either align 4 : i32, !mem.ptr<generic>
  mem.store %x, %out align 4 : i32, !mem.ptr<generic>
  return
}

// -----

// CHECK-LABEL: func.func @constant_offset_reads_push_constants
// CHECK-NOT:     mem.alloca
// CHECK:         mem.load {{.*}} !mem.ptr<param> -> i32
func.func @constant_offset_reads_push_constants(%out: !mem.ptr<global>,
    %pair: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 8, align = 4>}) attributes {gpu.kernel} {
  %four = arith.constant 4 : i64
  %p = mem.offset %pair, %four : !mem.ptr<param>
  %x = mem.load %p align 4 : !mem.ptr<param> -> i32
  mem.store %x, %out align 4 : i32, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @run_time_offset_chooses_among_few
// CHECK-NOT:     mem.alloca
// CHECK:         %[[FIRST:.*]] = mem.load %arg2 {{.*}} -> i32
// CHECK:         %[[SECOND:.*]] = mem.load {{.*}} !mem.ptr<param> -> i32
// CHECK:         %[[IS_SECOND:.*]] = arith.cmpi eq, %arg1, %c4_i64
// CHECK:         arith.select %[[IS_SECOND]], %[[SECOND]], %[[FIRST]]
func.func @run_time_offset_chooses_among_few(%out: !mem.ptr<global>, %at: i64,
    %pair: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 8, align = 4>}) attributes {gpu.kernel} {
  %p = mem.offset %pair, %at : !mem.ptr<param>
  %x = mem.load %p align 4 : !mem.ptr<param> -> i32
  mem.store %x, %out align 4 : i32, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @run_time_offset_reads_a_copy
// CHECK:         mem.alloca 72
// CHECK:         mem.load {{.*}} !mem.ptr<private> -> i64
func.func @run_time_offset_reads_a_copy(%out: !mem.ptr<global>, %at: i64,
    %pair: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 72, align = 4>}) attributes {gpu.kernel} {
  %p = mem.offset %pair, %at : !mem.ptr<param>
  %x = mem.load %p align 4 : !mem.ptr<param> -> i32
  mem.store %x, %out align 4 : i32, !mem.ptr<global>
  return
}

// -----

// expected-error@+1 {{a kernel's parameter cannot point into workgroup or private memory on vulkan}}
func.func @workgroup_parameter(%tile: !mem.ptr<workgroup>) attributes {gpu.kernel} {
  return
}

// -----

func.func @not_legalized(%out: !mem.ptr<global>, %x: i128) attributes {gpu.kernel} {
  // expected-error@+1 {{is not supported on vulkan in this form}}
  mem.store %x, %out align 16 : i128, !mem.ptr<global>
  return
}
