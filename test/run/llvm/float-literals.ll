; The float literals of LLVM 23 and 24 mean the same to an earlier libLLVM.
;
; RUN: kopt %s | FileCheck %s
; RUN: %if llvm-23 %{ env KOPT_LLVM=%llvm-23 kopt %s | FileCheck %s %}

; CHECK: = "float f0x3F800000"
@text = constant [17 x i8] c"float f0x3F800000"

; CHECK-LABEL: func.func @literals
; CHECK-DAG: 1.44269502 : f32
; CHECK-DAG: 1.000000e-01 : f32
; CHECK-DAG: 0xFF800000 : f32
; CHECK-DAG: 0x7F800001 : f32
; CHECK-DAG: 0xFFC00005 : f32
; CHECK-DAG: 0x7E00 : f16
; CHECK-DAG: 9.997550e-02 : f16
; CHECK-DAG: dense<[1.000000e+00, 0x7F80]> : vector<2xbf16>
; CHECK-DAG: 3.1415926535897931 : f64
define void @literals(ptr %inf, float %f0x1) {
  %product = fmul float %f0x1, f0x3FB8AA3B ; "an open quote
  store float %product, ptr %inf
  store float 1.000000e-01, ptr %inf
  store float -inf, ptr %inf
  store float +snan(0x1), ptr %inf
  store float -nan(0x5), ptr %inf
  store half +qnan, ptr %inf
  store half 1.000000e-01, ptr %inf
  store <2 x bfloat> <bfloat f0x3F80, bfloat +inf>, ptr %inf
  store double f0x400921FB54442D18, ptr %inf
  ret void
}
