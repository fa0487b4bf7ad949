// RUN: kopt %s --pass-pipeline='builtin.module(func.func(host-version-guards))' | FileCheck %s
// RUN: kopt %s --pass-pipeline='builtin.module(func.func(host-version-guards{max-ops=5}))' \
// RUN:   | FileCheck %s --check-prefix=LARGE
// RUN: kopt %s --target=host:x86-64-v3 --only=guarded --emit=llvm | FileCheck %s --check-prefix=VECTOR

// LARGE-NOT: num.freeze

!p = !mem.ptr<global>

// CHECK-LABEL: @guarded
// CHECK:         cf.cond_br %{{.*}}, ^[[FAST:bb[0-9]+]], ^[[SLOW:bb[0-9]+]] {host.versions}
// CHECK:       ^[[FAST]]:
// CHECK:         arith.addi {{.*}} overflow<nsw>
// CHECK-NOT:     cf.cond_br
// CHECK:         mem.store
// CHECK:       ^[[SLOW]]:
// CHECK:         cf.cond_br
// CHECK:         mem.store
// VECTOR: store <8 x i32>
func.func @guarded(%out: !p, %n: i32) attributes {gpu.kernel} {
  %c4 = arith.constant 4 : i64
  %group = gpu.block_id x
  %size = gpu.block_dim x
  %item = gpu.thread_id x
  %wide_first = arith.muli %group, %size : index
  %first = arith.index_castui %wide_first : index to i32
  %own = arith.index_castui %item : index to i32
  %i = arith.addi %first, %own : i32
  %is_outside = arith.cmpi sge, %i, %n : i32
  cf.cond_br %is_outside, ^done, ^work
^work:
  %wide = arith.extsi %i : i32 to i64
  %bytes = arith.muli %wide, %c4 : i64
  %at = mem.offset inbounds %out, %bytes : !p
  mem.store %i, %at align 4 : i32, !p
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @strided
// CHECK:         cf.br ^[[TEST:bb[0-9]+]](%c0
// CHECK:       ^[[TEST]](%[[DISTANCE:.*]]: index):
// CHECK:         %[[NEXT:.*]] = arith.addi %[[DISTANCE]], %arg2
// CHECK:         num.freeze
// CHECK:         cf.cond_br
// CHECK-NOT:     cf.cond_br
// CHECK:         mem.store
// CHECK-NEXT:    cf.br ^[[TEST]](%[[NEXT]]
// CHECK:         cf.cond_br
// CHECK:         mem.store
func.func @strided(%out: !p, %n: index, %step: index) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  cf.br ^test(%item : index)
^test(%i: index):
  %is_inside = arith.cmpi ult, %i, %n : index
  cf.cond_br %is_inside, ^work, ^done
^work:
  %bytes = arith.index_cast %i : index to i64
  %at = mem.offset inbounds %out, %bytes : !p
  %byte = arith.trunci %bytes : i64 to i8
  mem.store %byte, %at align 1 : i8, !p
  %next = arith.addi %i, %step : index
  cf.br ^test(%next : index)
^done:
  return
}

// No workgroup passes a test of its own ids unless all do.
// CHECK-LABEL: @first_few
// CHECK-NOT:     num.freeze
func.func @first_few(%out: !p, %n: index, %value: i32) attributes {gpu.kernel} {
  %item = gpu.thread_id x
  %is_inside = arith.cmpi ult, %item, %n : index
  cf.cond_br %is_inside, ^work, ^done
^work:
  mem.store %value, %out align 4 : i32, !p
  cf.br ^done
^done:
  return
}
