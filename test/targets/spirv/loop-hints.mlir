// REQUIRES: spirv-tools
// RUN: kopt %s --target=vulkan -o %t.spv && spirv-val --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpLoopMerge %{{.*}} %{{.*}} PartialCount 4
// CHECK: OpLoopMerge %{{.*}} %{{.*}} DontUnroll
func.func @k(%p: !mem.ptr<global>) attributes {gpu.kernel} {
  %one = arith.constant 1 : i64
  cf.br ^first(%p : !mem.ptr<global>)
^first(%q: !mem.ptr<global>):
  %a = mem.load %q align 1 : !mem.ptr<global> -> i1
  %after_q = mem.offset %q, %one : !mem.ptr<global>
  cf.cond_br %a, ^first(%after_q : !mem.ptr<global>), ^second(%after_q : !mem.ptr<global>) {target.unroll = 4}
^second(%r: !mem.ptr<global>):
  %b = mem.load %r align 1 : !mem.ptr<global> -> i1
  %after_r = mem.offset %r, %one : !mem.ptr<global>
  cf.cond_br %b, ^second(%after_r : !mem.ptr<global>), ^end {target.unroll = 1}
^end:
  mem.store %one, %r align 1 : i64, !mem.ptr<global>
  return
}
