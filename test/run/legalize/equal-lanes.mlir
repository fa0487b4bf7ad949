// The clean-up after legalization makes a broadcast of a vector whose lanes are all one value.
// REQUIRES: opencl, vulkan
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
// RUN: kopt-run %s --launch=%S/Inputs/equal-lanes.toml --device=host | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/equal-lanes.toml --device=opencl | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/equal-lanes.toml --device=vulkan | FileCheck %s

// PTX: st.global.v4
// CHECK: out: i32[4] = [7, 7, 7, 7]
func.func @fill(%out: !mem.ptr<global>, %value: i32) attributes {gpu.kernel} {
  %all = vector.from_elements %value, %value, %value, %value : vector<4xi32>
  mem.store %all, %out align 16 : vector<4xi32>, !mem.ptr<global>
  return
}
