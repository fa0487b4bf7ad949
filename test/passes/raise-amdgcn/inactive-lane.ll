; `ds.bpermute` reads 0 from a lane that takes no part.
; RUN: echo 'buffers.y = { type = "i32", shape = [4] }' > %t.toml
; RUN: echo 'launch = [{ kernel = "ahead", grid = [1], block = [8], args = [{ buffer = "y" }] }]' >> %t.toml
; RUN: kopt-run %s --launch=%t.toml --device=interp | FileCheck %s
; RUN: kopt-run %s --launch=%t.toml --device=host | FileCheck %s
; CHECK: y: i32[4] = [12, 13, 0, 0]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @ahead(ptr addrspace(1) %y) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %takes_part = icmp ult i32 %lane, 4
  br i1 %takes_part, label %read, label %done
read:
  %value = add i32 %lane, 10
  %own = shl i32 %lane, 2
  %address = add i32 %own, 8
  %other = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  %place = getelementptr i32, ptr addrspace(1) %y, i32 %lane
  store i32 %other, ptr addrspace(1) %place
  br label %done
done:
  ret void
}
