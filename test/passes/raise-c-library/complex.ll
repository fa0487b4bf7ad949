; Each ABI returns a complex number in its own way. All of these compute (1 + 2i)(3 + 4i) or undo it.
; RUN: echo "buffers.out = { type = 'f32', shape = [6] }" > %t.toml
; RUN: echo "launch = [{ kernel = 'run', grid = [1], block = [1], args = [{ buffer = 'out' }] }]" >> %t.toml
; RUN: kopt-run %s --launch=%t.toml --device=interp | FileCheck %s
; CHECK: [-5.0, 10.0, 1.0, 2.0, -5.0, 10.0]
define ptx_kernel void @run(ptr %out) {
  %vector = call <2 x float> @__mulsc3(float 1.0, float 2.0, float 3.0, float 4.0)
  store <2 x float> %vector, ptr %out

  %second = getelementptr <2 x float>, ptr %out, i64 1
  %words = call [2 x i32] @__divsc3(float -5.0, float 10.0, float 3.0, float 4.0)
  store [2 x i32] %words, ptr %second

  %third = getelementptr <2 x float>, ptr %out, i64 2
  %slot = alloca <2 x double>
  call void @__muldc3(ptr %slot, double 1.0, double 2.0, double 3.0, double 4.0)
  %stored = load <2 x double>, ptr %slot
  %narrow = fptrunc <2 x double> %stored to <2 x float>
  store <2 x float> %narrow, ptr %third
  ret void
}

declare <2 x float> @__mulsc3(float, float, float, float)
declare [2 x i32] @__divsc3(float, float, float, float)
declare void @__muldc3(ptr, double, double, double, double)
