// Texts at the edges, whose printed form has to read back as the same IR.
// RUN: kopt --allow-unregistered-dialect --split-input-file --verify-roundtrip %s | FileCheck %s

// CHECK: (d0, d1, d2)[s0] -> (d0 + d1 + d2, d0 * 2 + d1, d0 + d1 + s0 + 3, d0 - (d1 + d2))
"t.sums"() {a = affine_map<(i, j, k)[n] -> (j + (i + k), i + (i + j), (i + 1) + (j + (n + 2)), i - (j + k))>} : () -> ()

// -----

// CHECK: (d0, d1) -> (-9223372036854775808, d0 + -9223372036854775808, d0 + d1 * -9223372036854775808)
"t.least"() {a = affine_map<(i, j) -> (-9223372036854775807 - 1, i - 9223372036854775807 - 1, i + j * -4611686018427387904 * 2)>} : () -> ()

// -----

// CHECK: #t.id<distinct[18446744073709551615]<>>
"t.greatest"() {a = #t.id<distinct[18446744073709551615]<>>} : () -> ()

// -----

// CHECK: #gpu.object<"t", fatbin = 1 : i64>, #gpu.object<"t", "code">
gpu.binary @objects [#gpu.object<"t", fatbin = 1>, #gpu.object<"t", fatbin = "code">]

// -----

// CHECK: memref.load %arg0[] : memref<f32>
// CHECK: memref.store %0, %arg0[] {nontemporal = true}
func.func @false_is_the_default(%m: memref<f32>) {
  %x = memref.load %m[] {nontemporal = false} : memref<f32>
  memref.store %x, %m[] {nontemporal = true} : memref<f32>
  return
}
