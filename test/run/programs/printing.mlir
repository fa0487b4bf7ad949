// What the host and its kernels print comes out in order.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if opencl %{ kopt-run %s --device=opencl | FileCheck %s --match-full-lines %}
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}
// RUN: %if cuda-gpu %{ kopt-run %s --device=cuda | FileCheck %s --match-full-lines %}

func.func private @printF32(f32)
func.func private @printNewline()

func.func @main() {
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %rows = arith.constant dense<[[1, -2], [3, 4]]> : vector<2x2xi8>
  // CHECK: ( ( 1, -2 ), ( 3, 4 ) )
  vector.print %rows : vector<2x2xi8>
  // CHECK-NEXT: kernel 0.50
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    gpu.printf "kernel %.2f\n", %half : f32
    gpu.terminator
  }
  // CHECK-NEXT: 0.5
  call @printF32(%half) : (f32) -> ()
  call @printNewline() : () -> ()
  // CHECK-NEXT: end
  vector.print str "end\n"
  return
}
