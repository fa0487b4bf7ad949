// Kernels reach the host's memory and the device's, also through views that overlap, and tokens order the work.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if opencl %{ kopt-run %s --device=opencl | FileCheck %s --match-full-lines %}
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}
// RUN: %if cuda-gpu %{ kopt-run %s --device=cuda | FileCheck %s --match-full-lines %}

!part = memref<3xi32, strided<[1], offset: ?>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @add(%x: !part, %y: !part, %n: i32) kernel {
      %i = gpu.thread_id x
      %a = memref.load %x[%i] : !part
      %b = arith.addi %a, %n : i32
      memref.store %b, %y[%i] : !part
      gpu.return
    }
  }

  memref.global "private" constant @start : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
  func.func private @printMemrefI32(memref<*xi32>)

  func.func @print(%x: memref<6xi32>) {
    %any = memref.cast %x : memref<6xi32> to memref<*xi32>
    call @printMemrefI32(%any) : (memref<*xi32>) -> ()
    return
  }

  func.func @main() -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %ten = arith.constant 10 : i32
    %start = memref.get_global @start : memref<6xi32>
    %host = memref.alloca() : memref<6xi32>
    memref.copy %start, %host : memref<6xi32> to memref<6xi32>

    // CHECK: Unranked Memref base@ = {{0x[0-9a-f]+}} rank = 1 offset = 0 sizes = [6] strides = [1] data =
    // CHECK-NEXT: [1, 2, 3, 11, 12, 13]
    %low = memref.subview %host[%c0] [3] [1] : memref<6xi32> to !part
    %high = memref.subview %host[%c3] [3] [1] : memref<6xi32> to !part
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c3, %c1, %c1) args(%low : !part, %high : !part, %ten : i32)
    call @print(%host) : (memref<6xi32>) -> ()

    // CHECK: [11, 12, 13, 10, 10, 10]
    %t0 = gpu.wait async
    %device, %t1 = gpu.alloc async [%t0] () : memref<6xi32>
    %t2 = gpu.memset async [%t1] %device, %ten : memref<6xi32>, i32
    %other = gpu.wait async
    %first = memref.subview %start[%c0] [3] [1] : memref<6xi32> to !part
    %there = memref.subview %device[%c0] [3] [1] : memref<6xi32> to !part
    %t3 = gpu.launch_func async [%other, %t2] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c3, %c1, %c1)
        args(%first : !part, %there : !part, %ten : i32)
    %t4 = gpu.memcpy async [%t3] %host, %device : memref<6xi32>, memref<6xi32>
    %t5 = gpu.dealloc async [%t4] %device : memref<6xi32>
    gpu.wait [%t5]
    call @print(%host) : (memref<6xi32>) -> ()

    // CHECK-NEXT: 10
    return %ten : i32
  }
}
