// RUN: not kopt %s --target=vulkan --features=-storage-8 -o %t.spv 2>&1 | FileCheck %s
// CHECK: refusals.mlir:[[@LINE+6]]:3: error: this needs the feature 'storage-8', which vulkan lacks

// RUN: not kopt %s --target=opencl:gfx90a 2>&1 | FileCheck %s --check-prefix=CHIP
// CHIP: describe the device with --features

func.func @bytes(%out: !mem.ptr<global>, %x: i8) attributes {gpu.kernel} {
  mem.store %x, %out align 1 : i8, !mem.ptr<global>
  return
}
