// An OpenCL driver need align a parameter only for its declared type.

// REQUIRES: spirv-tools
// RUN: kopt %s --target=opencl -o %t.spv && spirv-val --target-env opencl2.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpDecorate %[[VALUE:.*]] FuncParamAttr ByVal
// CHECK: OpDecorate %[[VALUE]] Alignment 16
// CHECK: %[[STRUCT:.*]] = OpTypeStruct %_arr_v2ulong_uint_1
// CHECK: %[[POINTER:.*]] = OpTypePointer Function %[[STRUCT]]
// CHECK: %[[VALUE]] = OpFunctionParameter %[[POINTER]]
// CHECK: OpFunctionParameter %_ptr_Workgroup_v4ulong
func.func @k(%value: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 16, align = 16>}) attributes {gpu.kernel} {
  %tile = mem.dynamic_workgroup
  %x = mem.load %value align 16 : !mem.ptr<param> -> vector<4xf32>
  mem.store %x, %tile align 16 : vector<4xf32>, !mem.ptr<workgroup>
  return
}
