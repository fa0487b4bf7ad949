// Host code that a build of the kernels drops may use dialects that kopt lacks.
// UNSUPPORTED: bridge
// RUN: kopt %s --target=cuda --emit=mlir | FileCheck %s --implicit-check-not=async
// CHECK: @fill

// RUN: not kopt %s 2>&1 | FileCheck %s --check-prefix=WHOLE
// WHOLE: error: {{.*}}async

// RUN: sed 's/memref.store/memref.stor/' %s | not kopt --target=vulkan 2>&1 | FileCheck %s --check-prefix=KERNEL
// KERNEL: error: {{.*}}memref.stor

!buffer = memref<4xindex>
module attributes {gpu.container_module} {
  func.func @main(%x: !buffer) {
    %token = async.execute {
      async.yield
    }
    async.await %token : !async.token
    return
  }
  gpu.module @kernels {
    gpu.func @fill(%x: !buffer) kernel {
      %i = gpu.thread_id x
      memref.store %i, %x[%i] : !buffer
      gpu.return
    }
  }
}
