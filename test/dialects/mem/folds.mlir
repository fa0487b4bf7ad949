// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @offsets_add_up_and_casts_vanish
// CHECK: %[[P:.*]] = mem.offset %arg0, %c12_i64 : !mem.ptr<global>
// CHECK: mem.load %[[P]] align 4 : !mem.ptr<global>
func.func @offsets_add_up_and_casts_vanish(%p: !mem.ptr<global>) -> i32 {
  %four = arith.constant 4 : i64
  %eight = arith.constant 8 : i64
  %view = mem.cast %p : !mem.ptr<global> to !mem.ptr<generic>
  %a = mem.offset inbounds %view, %four : !mem.ptr<generic>
  %b = mem.offset %a, %eight : !mem.ptr<generic>
  %x = mem.load %b align 4 : !mem.ptr<generic> -> i32
  return %x : i32
}

// One past the end of a slot may be the start of another.
// CHECK-LABEL: @compares
// CHECK: %[[OPEN:.*]] = mem.compare eq
// CHECK: return %false, %false, %true, %[[OPEN]]
func.func @compares() -> (i1, i1, i1, i1) {
  %a = mem.alloca 8 align 8
  %b = mem.alloca 8 align 8
  %null = mem.constant 0 : !mem.ptr<private>
  %eight = arith.constant 8 : i64
  %end = mem.offset inbounds %a, %eight : !mem.ptr<private>
  %0 = mem.compare eq, %a, %null : !mem.ptr<private>
  %1 = mem.compare eq, %a, %b : !mem.ptr<private>
  %2 = mem.compare ult, %a, %end : !mem.ptr<private>
  %3 = mem.compare eq, %end, %b : !mem.ptr<private>
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// The number of a workgroup pointer is not that of its generic view.
// CHECK-LABEL: @round_trips
// CHECK: mem.cast %arg0
// CHECK: mem.to_int %arg1
// CHECK: mem.from_int
func.func @round_trips(%p: !mem.ptr<global>, %q: !mem.ptr<workgroup>) -> (!mem.ptr<generic>, !mem.ptr<generic>) {
  %0 = mem.to_int %p : !mem.ptr<global>
  %1 = mem.from_int %0 : !mem.ptr<generic>
  %2 = mem.to_int %q : !mem.ptr<workgroup>
  %3 = mem.from_int %2 : !mem.ptr<generic>
  return %1, %3 : !mem.ptr<generic>, !mem.ptr<generic>
}
