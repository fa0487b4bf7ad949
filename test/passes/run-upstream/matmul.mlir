// Upstream turns linalg into a kernel, and kopt takes it from there.
// REQUIRES: bridge, vulkan
// DEFINE: %{loops} = convert-linalg-to-parallel-loops,func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu
// DEFINE: %{outline} = lower-affine,gpu-launch-sink-index-computations,gpu-kernel-outlining
// RUN: kopt-run %s --launch=%S/Inputs/matmul.toml --device=vulkan \
// RUN:   -p 'builtin.module(run-upstream{pipeline="%{loops},%{outline}"},canonicalize)' | FileCheck %s
// CHECK: c: f32[2, 2] = [58.0, 64.0, 139.0, 154.0]

func.func @matmul(%a: memref<2x3xf32>, %b: memref<3x2xf32>, %c: memref<2x2xf32>) {
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x2xf32>) outs(%c : memref<2x2xf32>)
  return
}
