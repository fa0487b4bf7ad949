; Assembly is raised whole or not at all, and only if every modifier is known.
; RUN: kopt %s --raise-nvvm | FileCheck %s
; RUN: not kopt %s --target=vulkan 2>&1 | FileCheck %s --check-prefix=REFUSED
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL:   @kernel
; CHECK-COUNT-7:   target.asm
; CHECK-NOT:       arith.
; REFUSED: left.ll:[[#@LINE+2]]: error: the inline assembly 'add.u32 $0, $1, 1; wgmma.fence.sync.aligned;' is for cuda
define ptx_kernel void @kernel(ptr %p, i32 %x) {
  %unknown_statement = call i32 asm sideeffect "add.u32 $0, $1, 1; wgmma.fence.sync.aligned;", "=r,r"(i32 %x)
  %unknown_modifier = call i32 asm sideeffect "fma.rn.oob.f16x2 $0, $1, $1, $1;", "=r,r"(i32 %x)
  %too_few_operands = call i32 asm sideeffect "add.u32 $0, $1;", "=r,r"(i32 %x)
  %unknown_register = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"()
  %foreign_name = call i32 asm sideeffect "selp.u32 $0, 1, 0, elsewhere;", "=r"()
  %address_as_number = call i32 asm sideeffect "add.u32 $0, [$1], 1;", "=r,l"(ptr %p)
  call void asm sideeffect "bar.sync 1, 64;", ""()
  ret void
}
