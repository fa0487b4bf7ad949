// CUDA's texture and surface objects, in the assembly that clang's headers have for them, against a NumPy model. On a
// GPU, that also holds the model against the hardware.
//
// REQUIRES: clang, numpy
// RUN: %cuda -O2 -gline-tables-only %s -o %t.ll
// RUN: %compare textures %t.ll --device=interp
// RUN: %compare textures %t.ll --device=host
// RUN: %if opencl %{ %compare textures %t.ll --device=opencl %}
// RUN: %if vulkan %{ %compare textures %t.ll --device=vulkan %}
// RUN: %if cuda-gpu %{ %compare textures %t.ll --device=cuda %}
//
// RUN: kopt %t.ll --target=cuda | FileCheck %s --check-prefix=NATIVE
// NATIVE: tex.2d.v4.f32.f32
// NATIVE: tld4.g.2d.v4.f32.f32
// NATIVE: suld.b.2d.b32.trap
//
// RUN: not kopt-run %t.ll --launch=%S/Inputs/outside.toml 2>&1 | FileCheck %s --check-prefix=TRAP
// TRAP: an access lies outside of its surface
// TRAP: textures.cu:

#include "../frontends/Inputs/cuda.h"

using Object = unsigned long long;
struct alignas(16) Four { float x, y, z, w; };

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define LOOKUP(name, instruction, coordinates)                                                   \
  extern "C" __global__ void name(Object texture, const Four *at, Four *out) {                   \
    Four p = at[INDEX], r;                                                                       \
    asm(instruction " {%0, %1, %2, %3}, [%4, " coordinates ";"                                   \
        : "=f"(r.x), "=f"(r.y), "=f"(r.z), "=f"(r.w)                                             \
        : "l"(texture), "f"(p.x), "f"(p.y), "f"(p.z), "r"(int(p.x)), "r"(int(p.y)), "r"(int(p.z))); \
    out[INDEX] = r;                                                                              \
  }

LOOKUP(sample_1d, "tex.1d.v4.f32.f32", "{%5}]")
LOOKUP(sample_1d_array, "tex.a1d.v4.f32.f32", "{%9, %5}]")
LOOKUP(sample_2d, "tex.2d.v4.f32.f32", "{%5, %6}]")
LOOKUP(sample_2d_array, "tex.level.a2d.v4.f32.f32", "{%10, %5, %6, %6}], 0f00000000")
LOOKUP(sample_3d, "tex.3d.v4.f32.f32", "{%5, %6, %7, %7}]")
LOOKUP(gather_green, "tld4.g.2d.v4.f32.f32", "{%5, %6}]")

struct Tables { int shift; Object texture; };

extern "C" __global__ void fetch(Tables tables, int *out) {
  int r, g, b, a;
  asm("tex.1d.v4.s32.s32 {%0, %1, %2, %3}, [%4, {%5}];"
      : "=r"(r), "=r"(g), "=r"(b), "=r"(a) : "l"(tables.texture), "r"(INDEX + tables.shift));
  out[2 * INDEX] = r;
  out[2 * INDEX + 1] = g;
}

// Adds a word of a plane, clamped, to the same one or zero, and writes the low bytes of that to a volume.
extern "C" __global__ void surfaces(Object plane, Object volume, int *out) {
  int x = threadIdx.x - 1, y = threadIdx.y - 1, clamped, zeroed;
  asm("suld.b.2d.b32.clamp {%0}, [%1, {%2, %3}];" : "=r"(clamped) : "l"(plane), "r"(4 * x), "r"(y));
  asm("suld.b.2d.b32.zero {%0}, [%1, {%2, %3}];" : "=r"(zeroed) : "l"(plane), "r"(4 * x), "r"(y));
  out[threadIdx.y * blockDim.x + threadIdx.x] = clamped + zeroed;
  asm volatile("sust.b.3d.v2.b8.zero [%0, {%1, %2, %3, %3}], {%4, %5};"
               : : "l"(volume), "r"(2 * x), "r"(y), "r"(1), "h"(short(clamped)), "h"(short(clamped >> 8)));
}

extern "C" __global__ void outside(Object plane, int *out) {
  asm("suld.b.2d.b32.trap {%0}, [%1, {%2, %3}];" : "=r"(*out) : "l"(plane), "r"(0), "r"(2));
}
