// RUN: kopt --split-input-file --verify-diagnostics --mlir-print-op-generic %s | kopt --split-input-file | kopt --split-input-file | FileCheck %s

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @kernel(%a: f32) kernel {
      gpu.return
    }
  }
  // CHECK: gpu.binary @binary <#gpu.select_object<1 : i64>> [#gpu.object<"a", "code">, #gpu.object<"b", assembly = "text">]
  gpu.binary @binary <#gpu.select_object<1>> [#gpu.object<"a", fatbin = "code">, #gpu.object<"b", assembly = "text">]

  // CHECK-LABEL: func.func @host
  func.func @host(%n: index, %f: f32, %host: memref<?xf32>, %any: memref<*xf32>, %i: i32) {
    // CHECK-NEXT: %0 = gpu.wait async
    // CHECK-NEXT: %memref, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?xf32>
    // CHECK-NEXT: %1 = gpu.memcpy async [%asyncToken] %memref, %arg2 : memref<?xf32>, memref<?xf32> {note}
    // CHECK-NEXT: gpu.wait [%0, %1]
    %start = gpu.wait async
    %buffer, %made = gpu.alloc async [%start] (%n) : memref<?xf32>
    %copied = gpu.memcpy async [%made] %buffer, %host : memref<?xf32>, memref<?xf32> {note}
    gpu.wait [%start, %copied]
    // CHECK-NEXT: gpu.alloc host_shared () : memref<4xf32>
    // CHECK-NEXT: gpu.memset %memref, %arg1 : memref<?xf32>, f32
    // CHECK-NEXT: gpu.dealloc %memref : memref<?xf32>
    // CHECK-NEXT: gpu.host_register %arg3 : memref<*xf32>
    // CHECK-NEXT: gpu.set_default_device %arg4
    %shared = gpu.alloc host_shared () : memref<4xf32>
    gpu.memset %buffer, %f : memref<?xf32>, f32
    gpu.dealloc %buffer : memref<?xf32>
    gpu.host_register %any : memref<*xf32>
    gpu.set_default_device %i
    // CHECK-NEXT: gpu.launch_func async [%0] @device::@kernel clusters in (%arg4, %arg4, %arg4) blocks in (%arg4, %arg4, %arg4) threads in (%arg4, %arg4, %arg4) : i32 dynamic_shared_memory_size %arg4 args(%arg1 : f32)
    // CHECK-NEXT: gpu.launch_func <%arg4 : i32> @binary::@any blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)
    %done = gpu.launch_func async [%start] @device::@kernel clusters in (%i, %i, %i) blocks in (%i, %i, %i)
        threads in (%i, %i, %i) : i32 dynamic_shared_memory_size %i args(%f : f32)
    gpu.launch_func <%i : i32> @binary::@any blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    // expected-note @+1 {{the kernel is defined here}}
    gpu.func @kernel(%a: f32) kernel {
      gpu.return
    }
  }
  func.func @wrong_argument(%n: index) {
    // expected-error @+1 {{do not match the parameters of '@device::@kernel'}}
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @other_shape(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----

// CHECK: t.a = [#gpu.thread<linear_dim_0>, #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0 * 2), bound = (d0) -> (d0)>]
module attributes {t.a = [#gpu.thread<linear_dim_0>, #gpu.loop_dim_map<bound = (i) -> (i), map = (i) -> (2 * i), processor = block_y>]} {}
