// HIP's textures and surfaces, as its headers call AMD's device library for them.
//
// REQUIRES: clang
// RUN: %hip -O2 %s -o %t.ll
// RUN: kopt-run %t.ll --launch=%S/Inputs/hip.toml --device=interp | FileCheck %s
// RUN: kopt-run %t.ll --launch=%S/Inputs/hip.toml --device=host | FileCheck %s
// RUN: kopt %t.ll --target=amdgpu -o %t.o
// CHECK: counts: u16[2, 2] = [1, 2, 3, 7]
// CHECK: out: f32[3] = [2.25, 1.0, 12.0]

using Record = __attribute__((address_space(4))) unsigned;
using Float2 = float __attribute__((ext_vector_type(2)));
using Int2 = int __attribute__((ext_vector_type(2)));
using Float4 = float __attribute__((ext_vector_type(4)));
using Int4 = int __attribute__((ext_vector_type(4)));
#define DEVICE extern "C" __attribute__((device))

DEVICE Float4 __ockl_image_sample_2D(Record *image, Record *sampler, Float2 at);
DEVICE Float4 __ockl_image_load_2D(Record *image, Int2 at);
DEVICE void __ockl_image_store_2D(Record *image, Int2 at, Float4 texel);
DEVICE int __ockl_image_channel_order_2D(Record *image);
DEVICE int __ockl_image_channel_data_type_2D(Record *image);

extern "C" __attribute__((global)) void run(void *texture, void *surface, float *out) {
  Record *image = (Record *)texture, *counts = (Record *)surface;
  out[0] = __ockl_image_sample_2D(image, image + 12, Float2{0.75f, 1.0f}).x;
  out[1] = __ockl_image_channel_order_2D(counts);
  out[2] = __ockl_image_channel_data_type_2D(counts);
  Int4 count = (Int4)__ockl_image_load_2D(counts, Int2{0, 1});
  __ockl_image_store_2D(counts, Int2{1, 1}, (Float4)(count + 4));
}
