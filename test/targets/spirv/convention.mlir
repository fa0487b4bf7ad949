// What a user's own program relies on to launch a kernel.

// REQUIRES: spirv-tools
// RUN: kopt %s -g --target=vulkan --allow-flushing -o %t.spv && spirv-val --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=VULKAN,LINES
// RUN: kopt %s -g --target=opencl -o %t.spv && spirv-val --target-env opencl2.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=OPENCL,LINES
// RUN: kopt %s --target=vulkan --emit=asm | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpLine

// VULKAN:     OpEntryPoint GLCompute %{{.*}} "scale"
// OPENCL:     OpEntryPoint Kernel %{{.*}} "scale"
// OPENCL:     OpExecutionMode %{{.*}} ContractionOff
// LINES:      %[[FILE:.*]] = OpString "scale.cu"
// VULKAN-DAG: SpecId 0
// VULKAN-DAG: SpecId 1
// VULKAN-DAG: SpecId 2
// VULKAN-DAG: SpecId 3
// VULKAN-DAG: BuiltIn WorkgroupSize
// VULKAN-DAG: NoContraction
// VULKAN:     OpVariable %{{.*}} PushConstant
// OPENCL:     OpFunctionParameter %_ptr_CrossWorkgroup_uchar
// OPENCL:     OpFunctionParameter %float
// OPENCL:     OpFunctionParameter %_ptr_Workgroup_v4ulong
// LINES:      OpLine %{{.*}} 7 3
// LINES-NEXT: OpFMul
// PLAIN:      OpFMul

func.func @scale(%out: !mem.ptr<global>, %factor: f32) attributes {gpu.kernel} {
  %tile = mem.dynamic_workgroup
  %x = mem.load %tile align 4 : !mem.ptr<workgroup> -> f32
  %y = arith.mulf %x, %factor : f32 loc("scale.cu":7:3)
  mem.store %y, %out align 4 : f32, !mem.ptr<global>
  return
}
