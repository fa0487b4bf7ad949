// Hints, data layouts and the types of back ends are read, and printed as upstream prints them.
// RUN: kopt %s --mlir-print-op-generic | kopt --mlir-print-local-scope | FileCheck %s
// RUN: %if mlir-opt %{ kopt %s > %t && mlir-opt %s | diff - %t %}

#group = #llvm.access_group<id = distinct[0]<>>
#root = #llvm.tbaa_root<id = "C">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#hints = #llvm.loop_annotation<parallelAccesses = #group>

// CHECK: dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, "dlti.endianness" = "little">
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32 : i32>, "dlti.endianness" = "little">} {
  // CHECK: #llvm.profile_summary<format = InstrProf, {{.*}} detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>>
  llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<
    format = "InstrProf", total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 3,
    num_functions = 1, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>>>]

  // CHECK: llvm.func @takes(!llvm.target<"spirv.Image", !llvm.void, 1>, !llvm.struct<"pair", packed (i8, i32)>)
  llvm.func @takes(!llvm.target<"spirv.Image", !llvm.void, 1>, !llvm.struct<"pair", packed (i8, i32)>)

  llvm.func @loop(%p: !llvm.ptr) {
    llvm.br ^loop
  ^loop:
    // CHECK: tbaa = [#llvm.tbaa_tag<base_type = {{.*}}<id = "int", members = {<#llvm.tbaa_root<id = "C">, 0>}>, {{.*}} offset = 0>]
    %x = llvm.load %p {access_groups = [#group], tbaa = [#tag]} : !llvm.ptr -> i32
    // CHECK: loop_annotation = #llvm.loop_annotation<parallelAccesses = {{.*}}<id = distinct[0]<>>>
    llvm.br ^loop {loop_annotation = #hints}
  }
}
