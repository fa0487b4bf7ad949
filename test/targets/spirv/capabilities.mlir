// Capabilities and extensions follow from the code, that of callees too, and none is unused.

// RUN: kopt %s --target=opencl --emit=asm | FileCheck %s --check-prefixes=OPENCL,ADD --implicit-check-not=OpCapability
// RUN: kopt %s --target=vulkan --emit=asm | FileCheck %s --check-prefixes=VULKAN,ADD --implicit-check-not=OpCapability
// RUN: kopt %s --target=vulkan --features=-atomic-f32-add --emit=asm | FileCheck %s --check-prefix=LOOP --implicit-check-not=EXT

// OPENCL: OpCapability Addresses
// OPENCL: OpCapability Kernel
// OPENCL: OpCapability Int8
// VULKAN: OpCapability Shader
// VULKAN: OpCapability Int64
// VULKAN: OpCapability SignedZeroInfNanPreserve
// VULKAN: OpCapability RoundingModeRTE
// VULKAN: OpCapability VulkanMemoryModel
// VULKAN: OpCapability PhysicalStorageBufferAddresses
// ADD:    OpCapability AtomicFloat32AddEXT
// ADD:    OpExtension "SPV_EXT_shader_atomic_float_add"
// ADD:    OpAtomicFAddEXT
// LOOP:   OpAtomicCompareExchange

func.func private @add(%sum: memref<f32>, %x: f32) attributes {no_inline} {
  %old = memref.atomic_rmw addf %x, %sum[] : (f32, memref<f32>) -> f32
  return
}

func.func private @never_called(%x: f64) -> f64 {
  return %x : f64
}

func.func @accumulate(%sum: memref<f32>, %x: f32) attributes {gpu.kernel} {
  call @add(%sum, %x) : (memref<f32>, f32) -> ()
  return
}
