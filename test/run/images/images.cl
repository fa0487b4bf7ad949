// Every shape, format and sampler of OpenCL's images, in software and as the device's own, against a NumPy model.
//
// REQUIRES: clang, numpy
// RUN: %opencl -target spir64 -O2 %s -o %t.ll
// RUN: %compare images %t.ll --device=interp
// RUN: %compare images %t.ll --device=host
// RUN: %if opencl %{ %compare images %t.ll --device=opencl %}
// RUN: %if vulkan %{ %compare images %t.ll --device=vulkan %}
// RUN: %if vulkan %{ %compare images %t.ll --device=vulkan --features=-images %}
// RUN: %if cuda-gpu %{ %compare images %t.ll --device=cuda %}
//
// Without optimization handles pass through the stack, and for AMD they are pointers.
// RUN: %opencl -target amdgcn-amd-amdhsa -nogpulib -O0 -g %s -o %t.amd.ll
// RUN: %compare images %t.amd.ll --device=interp
// RUN: %if opencl %{ %compare images %t.amd.ll --device=opencl %}
//
// RUN: %if spirv-tools %{ kopt %t.ll --target=opencl -o %t.spv && spirv-val --target-env spv1.3 %t.spv %}
// RUN: %if spirv-tools %{ kopt %t.ll --target=vulkan --features=+images -o %t.spv %}
// RUN: %if spirv-tools %{ spirv-val --target-env vulkan1.2 %t.spv %}
// RUN: kopt %t.ll --target=opencl --only=sharpen --emit=asm | FileCheck %s --check-prefix=OPENCL
// OPENCL: OpConstantSampler {{.*}} ClampToEdge 0 Nearest
// OPENCL: OpImageSampleExplicitLod
// OPENCL: OpImageWrite
// RUN: kopt %t.ll --target=vulkan --features=+images --only=sharpen --emit=asm | FileCheck %s --check-prefix=VULKAN
// VULKAN: OpImageFetch
// VULKAN: OpImageWrite

#define SAMPLE(name, type, lanes)                                                                  \
  kernel void name(read_only type image, sampler_t sampler, global float4 *at, global float4 *out) { \
    out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)].lanes);               \
  }

SAMPLE(sample_1d, image1d_t, x)
SAMPLE(sample_1d_array, image1d_array_t, xy)
SAMPLE(sample_2d, image2d_t, xy)
SAMPLE(sample_2d_array, image2d_array_t, xyzw)
SAMPLE(sample_3d, image3d_t, xyzw)

constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

// Reads each texel and the border around them, and writes each texel of another image.
#define CONVERT(suffix, type)                                                                         \
  kernel void convert_##suffix(read_only image2d_t in, global type *read, write_only image2d_t out,   \
                               global type *written) {                                                \
    int2 at = (int2)(get_global_id(0), get_global_id(1));                                             \
    read[at.y * get_global_size(0) + at.x] = read_image##suffix(in, border, at - 1);                  \
    if (all(at < get_image_dim(out)))                                                                 \
      write_image##suffix(out, at, written[at.y * get_image_width(out) + at.x]);                      \
  }

CONVERT(f, float4)
CONVERT(i, int4)
CONVERT(ui, uint4)

kernel void describe(read_only image3d_t volume, read_only image1d_array_t lines, write_only image1d_buffer_t line,
                     global int *out) {
  vstore4(get_image_dim(volume), 0, out);
  out[4] = get_image_array_size(lines);
  out[5] = get_image_width(line);
  out[6] = get_image_channel_order(volume) == CLK_RG;
  out[7] = get_image_channel_data_type(volume) == CLK_SNORM_INT16;
}

kernel void sharpen(read_only image2d_t in, write_only image2d_t out, read_only image1d_buffer_t gain) {
  const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sides = read_imagef(in, edge, at - (int2)(1, 0)) + read_imagef(in, edge, at + (int2)(1, 0));
  write_imagef(out, at, read_imagef(gain, at.y).x * (2 * read_imagef(in, at) - sides));
}

// One workgroup mirrors the layers of an image in place.
kernel void mirror(read_write image2d_array_t image) {
  int4 at = (int4)(get_local_id(0), get_local_id(1), get_local_id(2), 0);
  uint4 texel = read_imageui(image, at);
  barrier(CLK_IMAGE_MEM_FENCE);
  at.z = get_image_array_size(image) - 1 - at.z;
  write_imageui(image, at, texel);
}
