// No pass erases or changes a private function that is used from outside the code of its module.
// RUN: kopt %s --symbol-dce | FileCheck %s
// RUN: kopt %s --inline | FileCheck %s
// RUN: kopt %s -p 'builtin.module(remove-dead-values,gpu.module(remove-dead-values))' | FileCheck %s

module attributes {gpu.container_module, a.entry = @named_by_the_module} {
  // CHECK: func.func private @named_by_the_module(%arg0: i32)
  func.func private @named_by_the_module(%unused: i32) {
    return
  }

  gpu.module @device {
    // CHECK: gpu.func private @launched(%arg0: index)
    gpu.func private @launched(%unused: index) kernel {
      gpu.return
    }
  }

  func.func @main(%n: index) {
    gpu.launch_func @device::@launched blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}
