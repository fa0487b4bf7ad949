// REQUIRES: spirv-tools
// RUN: kopt %s --target=vulkan -o %t.spv && spirv-val --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpLoopMerge %{{.*}} %{{.*}} PartialCount 4
// CHECK: OpLoopMerge %{{.*}} %{{.*}} DontUnroll
func.func @k(%p: !mem.ptr<global>) attributes {gpu.kernel} {
  cf.br ^first
^first:
  %a = mem.load %p align 4 flags<volatile> : !mem.ptr<global> -> i1
  cf.cond_br %a, ^first, ^second {target.unroll = 4}
^second:
  %b = mem.load %p align 4 flags<volatile> : !mem.ptr<global> -> i1
  cf.cond_br %b, ^second, ^end {target.unroll = 1}
^end:
  return
}
