; The instructions and intrinsics that become several ops give LLVM's answers.
; RUN: kopt-run %s --launch=%S/Inputs/launch.toml --device=interp | FileCheck %s
; RUN: kopt-run %s --launch=%S/Inputs/launch.toml --device=host | FileCheck %s
; CHECK: [5, 6, 5, 8, 7, 2, 12, 458758, 113, -128, 1, 0, -1, 1680]

define void @put(ptr %out, i32 %at, i32 %value) {
  %p = getelementptr i32, ptr %out, i32 %at
  store i32 %value, ptr %p
  ret void
}

define ptx_kernel void @run(ptr %out, i32 %two) {
  %v = load <4 x i32>, ptr %out, align 4
  %picked = extractelement <4 x i32> %v, i32 %two
  call void @put(ptr %out, i32 4, i32 %picked)
  %changed = insertelement <4 x i32> %v, i32 -9, i32 %two
  %small = icmp ult <4 x i32> %changed, <i32 0, i32 7, i32 7, i32 7>
  %slot = alloca i8
  store i8 0, ptr %slot
  %mask = bitcast <4 x i1> %small to i4
  %mask32 = zext i4 %mask to i32
  call void @put(ptr %out, i32 5, i32 %mask32)
  store <8 x i1> <i1 0, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0, i1 0>, ptr %slot
  %packed = load i8, ptr %slot
  %packed32 = zext i8 %packed to i32
  call void @put(ptr %out, i32 6, i32 %packed32)
  %narrow = trunc <4 x i32> %v to <4 x i16>
  %turned = shufflevector <4 x i16> %narrow, <4 x i16> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %words = bitcast <4 x i16> %turned to <2 x i32>
  %word = extractelement <2 x i32> %words, i32 0
  call void @put(ptr %out, i32 7, i32 %word)
  %pointers = getelementptr i32, ptr %out, <3 x i32> <i32 3, i32 99999, i32 0>
  %gathered = call <3 x i32> @llvm.masked.gather.v3i32.v3p0(<3 x ptr> %pointers, i32 4, <3 x i1> <i1 1, i1 0, i1 1>, <3 x i32> splat (i32 100))
  %sum = call i32 @llvm.vector.reduce.add.v3i32(<3 x i32> %gathered)
  call void @put(ptr %out, i32 8, i32 %sum)
  %two8 = trunc i32 %two to i8
  %shifted = call i8 @llvm.sshl.sat.i8(i8 -40, i8 %two8)
  %shifted32 = sext i8 %shifted to i32
  call void @put(ptr %out, i32 9, i32 %shifted32)
  %tiny = bitcast i32 %two to float
  %is_subnormal = call i1 @llvm.is.fpclass.f32(float %tiny, i32 128)
  %subnormal = zext i1 %is_subnormal to i32
  call void @put(ptr %out, i32 10, i32 %subnormal)
  %is_other = call i1 @llvm.is.fpclass.f32(float %tiny, i32 895)
  %other = zext i1 %is_other to i32
  call void @put(ptr %out, i32 11, i32 %other)
  %order = call i32 @llvm.ucmp.i32.i32(i32 %two, i32 -1)
  call void @put(ptr %out, i32 12, i32 %order)
  %product = call i32 @llvm.vector.reduce.mul.v4i32(<4 x i32> %v)
  call void @put(ptr %out, i32 13, i32 %product)
  %third = getelementptr i32, ptr %out, i32 2
  %old = atomicrmw usub_cond ptr %third, i32 %two monotonic
  %kept = atomicrmw usub_cond ptr %third, i32 6 monotonic
  ret void
}
