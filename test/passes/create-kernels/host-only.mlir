// RUN: kopt %s --create-kernels --split-input-file --verify-diagnostics | FileCheck %s

// Nothing else uses the variable, so the kernel keeps it.
// CHECK: gpu.func @alone() kernel
// CHECK: memref.get_global @cells
memref.global "private" @cells : memref<2xindex> = uninitialized
func.func @alone() {
  scf.forall (%i) in (2) {
    %cells = memref.get_global @cells : memref<2xindex>
    memref.store %i, %cells[%i] : memref<2xindex>
  }
  return
}

// -----

// The kernels of two functions would have a copy each.
// CHECK: gpu.func @passed(%arg0: memref<2xindex>) kernel
// CHECK-LABEL: func.func @stays(
// CHECK-NEXT: scf.forall
memref.global "private" @cells : memref<2xindex> = uninitialized
func.func private @set(%i: index) {
  %cells = memref.get_global @cells : memref<2xindex>
  memref.store %i, %cells[%i] : memref<2xindex>
  return
}
func.func @passed() {
  scf.forall (%i) in (2) {
    %cells = memref.get_global @cells : memref<2xindex>
    memref.store %i, %cells[%i] : memref<2xindex>
  }
  return
}
func.func @stays() {
  // expected-warning @+1 {{this becomes no kernel: the host runs its iterations in order}}
  scf.forall (%i) in (2) {
    // expected-note @+1 {{this needs an op or a variable of the host}}
    func.call @set(%i) : (index) -> ()
  }
  return
}
