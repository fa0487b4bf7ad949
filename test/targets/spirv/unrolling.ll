; kopt unrolls loops for Vulkan itself: short ones completely, and longer ones in part.

; RUN: kopt %s --target=vulkan --only=short --emit=asm | FileCheck %s --check-prefix=SHORT --implicit-check-not=OpLoopMerge
; SHORT-COUNT-10: OpUMulExtended

; RUN: kopt %s --target=vulkan --only=long --emit=asm | FileCheck %s --check-prefix=LONG
; LONG:          OpLoopMerge {{.*}} DontUnroll
; LONG-COUNT-16: OpUMulExtended

target triple = "nvptx64-nvidia-cuda"

define internal void @mix(ptr addrspace(1) %p, i32 %count) {
entry:
  %first = load i64, ptr addrspace(1) %p
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = phi i64 [%first, %entry], [%mixed, %loop]
  %wide = zext i64 %x to i128
  %product = mul i128 %wide, 15197193596820024467
  %top = lshr i128 %product, 64
  %high = trunc i128 %top to i64
  %low = trunc i128 %product to i64
  %both = xor i64 %high, %low
  %shifted = lshr i64 %both, 7
  %sum = add i64 %shifted, %first
  %mixed = xor i64 %sum, %both
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i64 %mixed, ptr addrspace(1) %p
  ret void
}

define ptx_kernel void @short(ptr addrspace(1) %p) {
  call void @mix(ptr addrspace(1) %p, i32 10)
  ret void
}

define ptx_kernel void @long(ptr addrspace(1) %p) {
  call void @mix(ptr addrspace(1) %p, i32 4096)
  ret void
}
