// RUN: kopt %s --pass-pipeline='builtin.module(pass-wide-params-by-value)' | FileCheck %s
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
// RUN: kopt %s --target=amdgpu --emit=llvm | FileCheck %s --check-prefix=AMDGPU

// CHECK-LABEL: func.func @wide(
// CHECK-SAME:    %[[N:[^:]*]]: !mem.ptr<param> {{.*}}size = 16, align = 16
// CHECK-SAME:    %[[V:[^:]*]]: !mem.ptr<param> {{.*}}size = 8, align = 8
// CHECK-SAME:    launch.params = [i128, vector<2xf32>, i64, !mem.ptr<global>]
// CHECK-DAG:     mem.load %[[N]] align 16 : !mem.ptr<param> -> i128
// CHECK-DAG:     mem.load %[[V]] align 8 : !mem.ptr<param> -> vector<2xf32>

// PTX-LABEL: .entry wide(
// PTX-NEXT:    .param .align 16 .b8 wide_param_0[16],
// PTX-NEXT:    .param .align 8 .b8 wide_param_1[8],
// PTX-NEXT:    .param .u64 wide_param_2,

// AMDGPU: @wide({{.*}}byref([16 x i8]) align 8
func.func @wide(%n: i128, %v: vector<2xf32>, %narrow: i64, %out: !mem.ptr<global>) attributes {gpu.kernel} {
  mem.store %n, %out align 16 flags<volatile> : i128, !mem.ptr<global>
  mem.store %v, %out align 8 flags<volatile> : vector<2xf32>, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @no_kernel(%arg0: i128)
func.func @no_kernel(%n: i128) {
  return
}
