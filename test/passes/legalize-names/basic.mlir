// RUN: kopt %s --legalize-names | FileCheck %s

// CHECK: func.func private @llvm.declared
func.func private @llvm.declared()
// CHECK: func.func @a_b()
func.func @a_b() { return }
// CHECK: func.func @a_b_1()
func.func @a.b() { return }
// CHECK: func.func @k_WARP_SZ()
func.func @WARP_SZ() { return }
// CHECK: func.func @k_2_scale_() attributes {gpu.kernel, launch.name = "2 scale!"}
// CHECK-NEXT: call @a_b_1()
func.func @"2 scale!"() attributes {gpu.kernel} {
  call @a.b() : () -> ()
  return
}
