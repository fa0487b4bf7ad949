// RUN: kopt %s --extract-device-code --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: module {
// CHECK-NOT:     @host
// CHECK:         func.func @run() attributes {gpu.kernel, launch.block_size = array<i32: 4, 2, 1>, launch.module = "first"}
// CHECK-NEXT:      memref.alloca() : memref<4xf32, #gpu.address_space<workgroup>>
// CHECK-NEXT:      call @helper()
// CHECK:         func.func @helper()
// CHECK:         func.func @second_run() attributes {gpu.kernel, launch.module = "second", launch.name = "run"}
// CHECK-NEXT:      call @second_helper()
// CHECK-NEXT:      gpu.block_id y
module attributes {gpu.container_module} {
  func.func @host(%n: index) {
    gpu.launch_func @first::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
  gpu.module @first {
    gpu.func @run() workgroup(%tile : memref<4xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 4, 2, 1>} {
      func.call @helper() : () -> ()
      gpu.return
    }
    func.func @helper() {
      return
    }
  }
  gpu.module @second {
    gpu.func @run() kernel {
      func.call @helper() : () -> ()
      %id = gpu.cluster_id y
      gpu.return
    }
    func.func @helper() {
      return
    }
  }
}

// -----

// A flat module has no host code.
// CHECK-LABEL: func.func @library
func.func @library() {
  return
}

// -----

gpu.module @device {
  // expected-error @+1 {{needs attributions of static shape}}
  gpu.func @dynamic() workgroup(%tile : memref<?xf32, 3>) kernel {
    gpu.return
  }
}
