// RUN: kopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect \
// RUN:   --pass-pipeline='builtin.module(read-kernel-attributes)' | FileCheck %s

// CHECK: func.func @marked() attributes {gpu.kernel, launch.max_block_items = 256 : i32, target.tuning = {nvvm.maxnreg = "40"}}
func.func @marked() attributes {nvvm.kernel, nvvm.maxntid = array<i32: 16, 16>, nvvm.maxnreg = 40 : i32} {
  return
}

// CHECK: func.func @helper() attributes {nvvm.anything}
func.func @helper() attributes {nvvm.anything} {
  return
}

gpu.module @shaders {
  // CHECK: gpu.func @shader() kernel attributes {launch.block_size = array<i32: 8, 2, 1>, launch.subgroup_size = 16 : i32}
  gpu.func @shader() kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1], subgroup_size = 16>} {
    gpu.return
  }
}

gpu.module @waves [#rocdl.target<chip = "gfx90a">] {
  // CHECK: gpu.func @wave() kernel attributes {launch.max_block_items = 128 : i32, launch.subgroup_size = 64 : i32}
  gpu.func @wave() kernel attributes {rocdl.flat_work_group_size = "1,128", rocdl.uniform_work_group_size = true} {
    gpu.return
  }
}

// -----

// expected-error @below {{cannot use the attribute 'nvvm.blocksareclusters': kopt does not know whether it changes the result}}
func.func @unknown() attributes {gpu.kernel, nvvm.blocksareclusters} {
  return
}

// -----

gpu.module @lowered {
  // expected-error @below {{'other.func' op is or holds a kernel, but its dialect is not registered}}
  "other.func"() <{sym_name = "k"}> ({
    "other.return"() : () -> ()
  }) {gpu.kernel} : () -> ()
}

// -----

// expected-error @below {{is or holds a kernel}}
"other.func"() <{sym_name = "k", CConv = #llvm.cconv<ptx_kernelcc>}> ({
  "other.return"() : () -> ()
}) : () -> ()
