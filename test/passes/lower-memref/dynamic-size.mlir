// The size of dynamic workgroup memory is refused, rather than read as 0.
// RUN: kopt %s --lower-memref --lower-index --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
func.func @asked() -> index {
  %c0 = arith.constant 0 : index
  %bytes = gpu.dynamic_shared_memory : !bytes
  // expected-error @+1 {{needs the size of 'gpu.dynamic_shared_memory'}}
  %size = memref.dim %bytes, %c0 : !bytes
  return %size : index
}

// -----

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
func.func @clear(%from: memref<?xi8>, %to: !bytes) {
  %generic = memref.memory_space_cast %to : !bytes to memref<?xi8>
  // expected-error @+1 {{needs the size of 'gpu.dynamic_shared_memory'}}
  memref.copy %from, %generic : memref<?xi8> to memref<?xi8>
  return
}
func.func @copied_in_a_callee(%from: memref<?xi8>) {
  %bytes = gpu.dynamic_shared_memory : !bytes
  call @clear(%from, %bytes) : (memref<?xi8>, !bytes) -> ()
  return
}

// -----

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
func.func @yielded(%c: i1, %other: !bytes) -> index {
  %either = scf.if %c -> !bytes {
    %bytes = gpu.dynamic_shared_memory : !bytes
    scf.yield %bytes : !bytes
  } else {
    scf.yield %other : !bytes
  }
  // expected-error @+1 {{needs the size of 'gpu.dynamic_shared_memory'}}
  %base, %offset, %size, %stride = memref.extract_strided_metadata %either
    : !bytes -> memref<i8, #gpu.address_space<workgroup>>, index, index, index
  return %size : index
}

// -----

// CHECK-LABEL: func.func @a_view_has_its_own_size
// CHECK-NEXT: return %arg0
!bytes = memref<?xi8, #gpu.address_space<workgroup>>
func.func @a_view_has_its_own_size(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %bytes = gpu.dynamic_shared_memory : !bytes
  %view = memref.view %bytes[%c0][%n] : !bytes to !bytes
  %size = memref.dim %view, %c0 : !bytes
  return %size : index
}
