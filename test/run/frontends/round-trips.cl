// A conversion and the one back do not cancel, although lavapipe takes them to unless they are marked.
//
// REQUIRES: clang, vulkan
// RUN: %opencl -O0 -g %s -o %t.0.ll
// RUN: kopt-run %t.0.ll %launch --device=vulkan | FileCheck %s
// CHECK: output: {{.*}} = [16777216, 16777216, 0, 16777218,

kernel void run(global const int *input, global int *output, int n) {
  if (get_global_id(0) > 0) return;
  int odd = (1 << 24) + n / 32;
  output[0] = (int)(float)odd;
  output[1] = (uint)(float)(uint)odd;
  output[2] = as_int((float)(int)(-1.0f / n));
  output[3] = (int)convert_float_rtp(odd);
}
