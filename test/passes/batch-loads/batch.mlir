// RUN: kopt %s --convert-scf-to-cf --batch-loads | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL:   func.func @only_whole_batches
// CHECK-COUNT-4:   mem.load
// CHECK-COUNT-4:   atomic.rmw
// CHECK:           cf.br {{.*}} {target.unroll = 1 : i64}
// CHECK:           mem.load
// CHECK-NEXT:      atomic.rmw
// CHECK-NOT:       mem.load
func.func @only_whole_batches(%words: !global, %sum: !global) {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %eight_words = arith.constant 32 : i64
  %nine_words = arith.constant 36 : i64
  scf.for %i = %c0 to %eight_words step %c4 : i64 {
    %at = mem.offset %words, %i : !global
    %x = mem.load %at align 4 flags<invariant> : !global -> i32
    %old = atomic.rmw add %sum, %x relaxed device : !global, i32
  }
  scf.for %i = %c0 to %nine_words step %c4 : i64 {
    %at = mem.offset %words, %i : !global
    %x = mem.load %at align 4 flags<invariant> : !global -> i32
    %old = atomic.rmw add %sum, %x relaxed device : !global, i32
  }
  return
}
