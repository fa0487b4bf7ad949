// The intrinsics that move lanes, and `llvm.func`s with stack slots, before and after `inline`.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt %s --inline | kopt-run - | FileCheck %s --match-full-lines

llvm.func @packed(%v: vector<4xi32>, %mask: vector<4xi1>, %count: i32) -> vector<4xi32> {
  %zeros = llvm.mlir.zero : vector<4xi32>
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
  %open = llvm.alloca %count x i32 {alignment = 16} : (i32) -> !llvm.ptr
  llvm.store %zeros, %fixed : vector<4xi32>, !llvm.ptr
  "llvm.intr.masked.compressstore"(%v, %fixed, %mask) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  llvm.br ^next
^next:
  %front = llvm.load %fixed : !llvm.ptr -> vector<4xi32>
  llvm.store %v, %open : vector<4xi32>, !llvm.ptr
  %both = "llvm.intr.masked.expandload"(%open, %mask, %front) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  llvm.return %both : vector<4xi32>
}

func.func @main() {
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %mask = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %four = arith.constant 4 : i32
  // CHECK: ( 2, 1, 0, 2 )
  %w = llvm.call @packed(%v, %mask, %four) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  vector.print %w : vector<4xi32>
  // CHECK-NEXT: ( 1, 2, 2, 1, 3, 0, 4, 2 )
  %mixed = "llvm.intr.vector.interleave2"(%v, %w) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
  vector.print %mixed : vector<8xi32>
  // CHECK-NEXT: ( 2, 4 )
  %halves = "llvm.intr.vector.deinterleave2"(%v) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  %odd = llvm.extractvalue %halves[1] : !llvm.struct<(vector<2xi32>, vector<2xi32>)>
  vector.print %odd : vector<2xi32>
  return
}
