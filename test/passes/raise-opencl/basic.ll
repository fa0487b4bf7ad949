; RUN: kopt %s --raise-opencl | FileCheck %s
target triple = "spir64"

; CHECK-LABEL: @signedness_comes_from_the_name
; CHECK: arith.maxsi
; CHECK: arith.maxui
; CHECK: vector.broadcast
; CHECK: arith.maxnumf
; CHECK: atomic.rmw minu {{.*}} acquire workgroup
define void @signedness_comes_from_the_name(i32 %i, <2 x float> %v, ptr addrspace(1) %p) {
  %a = call i32 @_Z3maxii(i32 %i, i32 1)
  %b = call i32 @_Z3maxjj(i32 %i, i32 1)
  %c = call <2 x float> @_Z3maxDv2_ff(<2 x float> %v, float 1.0)
  %d = call i32 @_Z25atomic_fetch_min_explicitPU3AS1VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(1) %p, i32 %i, i32 2, i32 1)
  ret void
}

; Neither a function that the program defines nor a vector that is passed as an integer is raised.
; CHECK-LABEL: @near_misses
; CHECK: call @_Z3minii
; CHECK: call @_Z3clzDv4_c
define void @near_misses(i32 %i) {
  %a = call i32 @_Z3minii(i32 %i, i32 1)
  %b = call i32 @_Z3clzDv4_c(i32 %i)
  ret void
}

define i32 @_Z3minii(i32 %a, i32 %b) {
  ret i32 %a
}

declare i32 @_Z3maxii(i32, i32)
declare i32 @_Z3maxjj(i32, i32)
declare i32 @_Z3clzDv4_c(i32)
declare <2 x float> @_Z3maxDv2_ff(<2 x float>, float)
declare i32 @_Z25atomic_fetch_min_explicitPU3AS1VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(1), i32, i32, i32)
