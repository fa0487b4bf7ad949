// `atom.add.f32` flushes subnormal numbers outside shared memory, so a tiny term takes another way.
//
// RUN: kopt %s --target=cuda | FileCheck %s

// CHECK-LABEL: .entry any_term
// CHECK-DAG: {{atom|red}}{{.*}}.add.f32
// CHECK-DAG: atom{{.*}}.cas.b32
func.func @any_term(%sum: memref<f32>, %x: f32) attributes {gpu.kernel} {
  memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
  return
}

// CHECK-LABEL: .entry large_term
// CHECK-NOT: cas
func.func @large_term(%sum: memref<f32>) attributes {gpu.kernel} {
  %one = arith.constant 1.0 : f32
  memref.atomic_rmw addf %one, %sum[] : (f32, memref<f32>) -> f32
  return
}
