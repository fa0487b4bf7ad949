// The cycle counter advances on the host, and is refused where there is none. Instructions that only talk to a profiler
// or to overlapping launches do nothing.
//
// REQUIRES: clang
// RUN: clang -w -emit-llvm -S -x cuda --cuda-device-only --cuda-gpu-arch=sm_90 -nocudainc -nocudalib -O2 -g %s -o %t.ll
// RUN: kopt-run %t.ll --launch=%S/Inputs/warps.toml --device=host | FileCheck %s
// RUN: kopt %t.ll --target=amdgpu:gfx90a --emit=asm | FileCheck %s --check-prefix=AMD
// RUN: not kopt %t.ll --target=vulkan 2>&1 | FileCheck %s --check-prefix=REFUSED --implicit-check-not=griddepcontrol
// CHECK: failed: i32[1] = [0]
// AMD: s_memtime
// REFUSED: clock.cu:{{.*}} 'llvm.nvvm.read.ptx.sreg.clock64' is for cuda

#include "Inputs/check.h"

extern "C" __global__ void run(int *failed, int *memory) {
  asm volatile("griddepcontrol.wait; pmevent 1;" ::: "memory");
  unsigned low = __nvvm_read_ptx_sreg_clock();
  long long start = __nvvm_read_ptx_sreg_clock64(), now = start;
  for (int tries = 0; tries < 1000000 && now - start < 1000; tries++) asm volatile("mov.u64 %0, %%clock64;" : "=l"(now));
  EXPECT(now - start >= 1000);
  __syncthreads();
  EXPECT(__nvvm_read_ptx_sreg_clock() != low);
  if (memory[0]) asm volatile("brkpt;");
}
