// RUN: kopt %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module(lower-thread-locals)' | FileCheck %s

// CHECK: mem.global @count global 4 align 4 readonly = "\07"
mem.global @count private 4 align 4 = "\07"
mem.global @link private 8 align 8 {relocations = [#mem.relocation<at = 0, @count, addend = 0, generic>]}

// CHECK-LABEL: func.func private @leaf(%arg0: !mem.ptr<private>)
// CHECK-NOT: mem.address_of
func.func private @leaf() -> !mem.ptr<private> {
  %p = mem.address_of @link : !mem.ptr<private>
  return %p : !mem.ptr<private>
}

// CHECK-LABEL: func.func private @unrelated() {
func.func private @unrelated() {
  return
}

// CHECK-LABEL: func.func @kernel()
// CHECK: %[[ALL:.*]] = mem.alloca 16 align 8
// CHECK: mem.copy
// CHECK: mem.copy
// CHECK: mem.store
// CHECK: call @leaf(%[[ALL]])
// CHECK: call @unrelated()
func.func @kernel() attributes {gpu.kernel} {
  %p = call @leaf() : () -> !mem.ptr<private>
  call @unrelated() : () -> ()
  return
}

// CHECK-LABEL: func.func @called_from_elsewhere()
// CHECK-NEXT: debug.unsupported {{.*}} whose callers are not all known
func.func @called_from_elsewhere() -> !mem.ptr<private> {
  %p = mem.address_of @count : !mem.ptr<private>
  return %p : !mem.ptr<private>
}

// -----

mem.global @own private 4 align 4
// expected-error @below {{cannot start out with an address that differs between work-items}}
mem.global @shared global 8 align 8 {relocations = [#mem.relocation<at = 0, @own, addend = 0, generic>]}
