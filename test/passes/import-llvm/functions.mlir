// RUN: kopt %s --import-llvm --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @aggregates_become_leaves
// CHECK-SAME: (%[[P:.*]]: !mem.ptr<generic>, %[[X:.*]]: i8, %[[Y:.*]]: f64) -> (i8, f64)
// CHECK: %[[BYTES:.*]] = arith.constant 40 : i64
// CHECK: %[[FIELD:.*]] = mem.offset inbounds %[[P]], %[[BYTES]]
// CHECK: %[[READ:.*]] = mem.load %[[FIELD]] align 8
// CHECK: return %[[X]], %[[READ]]
llvm.func @aggregates_become_leaves(%p: !llvm.ptr, %pair: !llvm.struct<(i8, f64)>) -> !llvm.struct<(i8, f64)> {
  %field = llvm.getelementptr inbounds %p[2, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, f64)>
  %read = llvm.load %field : !llvm.ptr -> f64
  %new = llvm.insertvalue %read, %pair[1] : !llvm.struct<(i8, f64)>
  llvm.return %new : !llvm.struct<(i8, f64)>
}

// -----

// CHECK-LABEL: func.func @kernel_takes_a_struct_by_value
// CHECK-SAME: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 16, align = 8>}
// CHECK-SAME: gpu.kernel
// CHECK-SAME: nvvm.maxntid
llvm.func @kernel_takes_a_struct_by_value(%s: !llvm.struct<(ptr, i32)>) attributes {nvvm.kernel, nvvm.maxntid = array<i32: 64>} {
  llvm.return
}

// -----

// CHECK: mem.global @table global 16 align 8 = "\07\00\00\00"
// CHECK-SAME: #mem.relocation<at = 8, @text, addend = 1, generic>
llvm.mlir.global internal constant @text("ab")
llvm.mlir.global internal @table() : !llvm.struct<(i32, ptr)> {
  %start = llvm.mlir.constant([-1 : i32, #llvm.zero]) : !llvm.struct<(i32, ptr)>
  %seven = llvm.mlir.constant(7 : i32) : i32
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %second = llvm.getelementptr %text[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %half = llvm.insertvalue %seven, %start[0] : !llvm.struct<(i32, ptr)>
  %whole = llvm.insertvalue %second, %half[1] : !llvm.struct<(i32, ptr)>
  llvm.return %whole : !llvm.struct<(i32, ptr)>
}

// -----

// A loop that the importer builds stays inside the one block of the `scf.if`.
// CHECK-LABEL: func.func @branches_in_a_region
// CHECK: scf.if
// CHECK-NEXT: scf.execute_region
// CHECK: atomic.cas
func.func @branches_in_a_region(%p: !llvm.ptr, %x: i32, %c: i1) {
  scf.if %c {
    %old = llvm.atomicrmw usub_sat %p, %x monotonic : !llvm.ptr, i32
  }
  return
}

// -----

// CHECK-LABEL: func.func @descriptor_of_a_memref
// CHECK: memref.extract_strided_metadata
// CHECK: mem.base_of
// CHECK-NOT: unrealized_conversion_cast
func.func @descriptor_of_a_memref(%m: memref<?xf32>) -> !llvm.ptr {
  %d = builtin.unrealized_conversion_cast %m : memref<?xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %p = llvm.extractvalue %d[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  return %p : !llvm.ptr
}

// -----

// Elements of another size would need other sizes and strides, so this cast means nothing.
// CHECK-LABEL: func.func @cast_without_a_meaning
// CHECK: unrealized_conversion_cast
func.func @cast_without_a_meaning(%m: memref<?xf32>) -> memref<?xi8> {
  %bytes = builtin.unrealized_conversion_cast %m : memref<?xf32> to memref<?xi8>
  return %bytes : memref<?xi8>
}

// -----

// CHECK-LABEL: func.func @refused_attribute
// CHECK: debug.unsupported {{.*}}the attribute 'naked'
llvm.func @refused_attribute() attributes {passthrough = ["naked"]} {
  llvm.return
}

// CHECK-LABEL: func.func @wrong_signature
// CHECK: debug.unsupported {{.*}}the intrinsic 'llvm.fma'
llvm.func @wrong_signature(%x: f32) {
  %0 = llvm.call_intrinsic "llvm.fma"(%x) : (f32) -> f32
  llvm.return
}

// -----

// CHECK-LABEL: func.func @unroll_hints
// CHECK: cf.cond_br {{.*}} {target.unroll = 4 : i64}
// CHECK: cf.cond_br {{.*}} {target.unroll = 1 : i64}
// CHECK: cf.br {{.*}} {target.unroll = 0 : i64}
llvm.func @unroll_hints(%c: i1) {
  llvm.br ^counted
^counted:
  llvm.cond_br %c, ^counted, ^rolled {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>>}
^rolled:
  llvm.cond_br %c, ^rolled, ^full {loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
^full:
  llvm.br ^full {loop_annotation = #llvm.loop_annotation<unroll = <full = true>>}
}

// -----

// CHECK-LABEL: func.func @layout_of_the_module
// CHECK: arith.constant 4 : i64
// CHECK: mem.load %{{.*}} align 4
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>>} {
  llvm.func @layout_of_the_module(%p: !llvm.ptr) -> i64 {
    %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    %x = llvm.load %field : !llvm.ptr -> i64
    llvm.return %x : i64
  }
}
