; What only LLVM 23 can write, and what it numbers differently.
; REQUIRES: llvm-23
; RUN: env KOPT_LLVM=%llvm-23 kopt %s | FileCheck %s
; RUN: env KOPT_LLVM=%llvm-23 kopt %s --target=cuda | FileCheck %s --check-prefix=PTX

; CHECK: mem.global @table {{.*}} = "\00\00\C0?\07"
@table = global {float, b8} {float 1.5, b8 7}

; CHECK-LABEL: func.func @constants
; CHECK-DAG: arith.constant 2.500000e+00 : f32
; CHECK-DAG: arith.constant dense<1.500000e+00> : vector<2xf32>
; CHECK-DAG: arith.constant 9 : i32
; CHECK-DAG: ub.poison
; CHECK-DAG: mem.constant 0
; CHECK: cf.cond_br %arg1, ^[[YES:bb[0-9]]], ^[[NO:bb[0-9]]]
; CHECK: ^[[YES]]:
; CHECK-NEXT: target.asm
; PTX: {{0x40200000|1075838976}}
define ptx_kernel void @constants(ptr %p, i1 %c) {
  store volatile float 2.5, ptr %p
  store volatile <2 x float> splat (float 1.5), ptr %p
  store volatile b32 9, ptr %p
  store volatile ptr null, ptr %p
  %unused = freeze i8 poison
  br i1 %c, label %yes, label %no
yes:
  call void asm sideeffect "", ""()
  br label %no
no:
  ret void
}

; CHECK-LABEL: func.func @bytes
; CHECK: mem.from_int %arg0
define ptr @bytes(b64 %bytes) {
  %pointer = bitcast b64 %bytes to ptr
  ret ptr %pointer
}

; CHECK-LABEL: func.func @atomic_minimum
; CHECK: atomic.cas
define void @atomic_minimum(ptr %p, float %x) {
  atomicrmw fminimumnum ptr %p, float %x monotonic
  ret void
}

; PTX-LABEL: .entry atomic_sum
; PTX: atom.{{.*}}add.f32
define ptx_kernel void @atomic_sum(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("device") monotonic
  store float %old, ptr addrspace(1) %p
  ret void
}

; CHECK: func.func @flushes() attributes {num.subnormals_f32 = #num.subnormals<flush>}
define void @flushes() denormal_fpenv(float: preservesign) flatten noipa nooutline {
  ret void
}

; CHECK: func.func @follows() attributes {num.subnormals = #num.subnormals<either>, num.subnormals_f32 = #num.subnormals<either>}
define void @follows() denormal_fpenv(dynamic) {
  ret void
}
