; RUN: kopt %s --raise-amdgcn --sroa --canonicalize | FileCheck %s
target triple = "amdgcn-amd-amdhsa"
declare double @__ocml_log1p_f64(double)

; CHECK-LABEL: @workgroup_height
; CHECK-NEXT: gpu.block_dim y
; CHECK-NOT: mem.load
define i16 @workgroup_height() {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 6
  %size = load i16, ptr addrspace(4) %field, !invariant.load !{}
  ret i16 %size
}

; CHECK-LABEL: @others
; CHECK: math.log1p
; CHECK: target.intrinsic amdgpu "llvm.amdgcn.s.memtime"
define double @others(double %x) {
  %y = call double @__ocml_log1p_f64(double %x)
  %time = call i64 @llvm.amdgcn.s.memtime()
  ret double %y
}
