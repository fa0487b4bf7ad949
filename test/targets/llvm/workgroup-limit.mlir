// A kernel with more static workgroup memory than its assembler takes is refused. Other kernels' memory does not count.

// RUN: sed s/SIZE/49152/ %s | kopt --target=cuda:sm_90 -o %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
// RUN: sed s/SIZE/64000/ %s | not kopt --target=cuda:sm_90 2>&1 | FileCheck %s --check-prefix=CUDA
// CUDA: tile.cu:7:1: error: kernel 'large' needs 64000 bytes of static workgroup memory, and cuda:sm_90 allows 49152

// RUN: sed s/SIZE/64000/ %s | kopt --target=cuda:sm_90a -o %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_90a %t.ptx -o %t.cubin %}

// RUN: sed s/SIZE/65536/ %s | kopt --target=amdgpu -o %t.o
// RUN: sed s/SIZE/65540/ %s | not kopt --target=amdgpu 2>&1 | FileCheck %s --check-prefix=AMDGPU
// AMDGPU: tile.cu:7:1: error: kernel 'large' needs 65540 bytes of static workgroup memory, and amdgpu:gfx90a allows 65536

mem.global @tile workgroup SIZE align 4
mem.global @row workgroup 128 align 4

func.func @large(%i: i32) attributes {gpu.kernel} {
  %p = mem.address_of @tile : !mem.ptr<workgroup>
  %old = atomic.rmw add %p, %i relaxed workgroup : !mem.ptr<workgroup>, i32
  return
} loc("tile.cu":7:1)

func.func @small(%i: i32) attributes {gpu.kernel} {
  %p = mem.address_of @row : !mem.ptr<workgroup>
  %old = atomic.rmw add %p, %i relaxed workgroup : !mem.ptr<workgroup>, i32
  return
}
