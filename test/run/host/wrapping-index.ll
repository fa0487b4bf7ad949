; An index that wraps is not vectorized as one that does not, whatever other indices the loop has.
; RUN: kopt-run %s --launch=%S/Inputs/wrapping-index.toml --device=host | FileCheck %s
; RUN: %if llvm-23 %{ env KOPT_LLVM=%llvm-23 kopt-run %s --launch=%S/Inputs/wrapping-index.toml --device=host | FileCheck %s %}
; CHECK: out: i32[64] = [1, 2, 3, 4, 1, 2, 3, 4,

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @wrap(ptr noalias %x, ptr noalias %table, ptr noalias %out) {
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul nuw nsw i32 %group, 32
  %i = add nuw nsw i32 %first, %item
  %row = mul nuw nsw i32 %i, 7
  %row.wide = zext i32 %row to i64
  %px = getelementptr inbounds i32, ptr %x, i64 %row.wide
  %a = load i32, ptr %px
  %low = and i32 %i, 3
  %low.wide = zext i32 %low to i64
  %pt = getelementptr inbounds i32, ptr %table, i64 %low.wide
  %b = load i32, ptr %pt
  %sum = add i32 %a, %b
  %i.wide = zext i32 %i to i64
  %po = getelementptr inbounds i32, ptr %out, i64 %i.wide
  store i32 %sum, ptr %po
  ret void
}
