; Assembly that touches memory keeps the accesses around it in their places, down to the target's code.
; RUN: kopt %s --raise-nvvm | FileCheck %s
; RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
; RUN: kopt %s --target=vulkan --emit=asm | FileCheck %s --check-prefix=SPIRV

; CHECK-LABEL: @spin
; CHECK:       atomic.fence acq_rel work_item
; PTX:         [[LOOP:.L__BB[0-9_]+]]:
; PTX:         fence
; PTX-NEXT:    ld.global
; PTX:         bra [[LOOP]]
; SPIRV:       OpLoopMerge
; SPIRV:       OpMemoryBarrier
; SPIRV:       OpLoad
define ptx_kernel void @spin(ptr addrspace(1) %flag) {
  br label %wait
wait:
  call void asm sideeffect "", "~{memory}"()
  %seen = load i32, ptr addrspace(1) %flag
  %is_clear = icmp eq i32 %seen, 0
  br i1 %is_clear, label %wait, label %done
done:
  ret void
}

; CHECK-LABEL: @operand_in_memory_counts_as_an_output
; CHECK-NEXT:  atomic.fence
; CHECK-NEXT:  return %arg2
define i32 @operand_in_memory_counts_as_an_output(ptr %p, i32 %old, i32 %x) {
  %same = call i32 asm sideeffect "", "=*r|m,=r,0,1"(ptr elementtype(i32) %p, i32 %old, i32 %x)
  ret i32 %same
}

; CHECK-LABEL: @instruction_that_clobbers
; CHECK:       atomic.fence acq_rel work_item
define i32 @instruction_that_clobbers() {
  %id = call i32 asm sideeffect "mov.u32 $0, %tid.x;", "=r,~{memory}"()
  ret i32 %id
}

; CHECK-LABEL: @needs_no_fence
; CHECK-NOT:   work_item
define i32 @needs_no_fence(i32 %x) {
  call void asm sideeffect "membar.gl;", "~{memory}"()
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  %same = call i32 asm sideeffect "", "=r,0"(i32 %x)
  ret i32 %same
}
