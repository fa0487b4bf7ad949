// PTX's accesses to memory, with shared addresses in 32 bits; and a carry from one `asm` to another.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]

#include "Inputs/check.h"

__device__ unsigned add_with_carry_out(unsigned x, unsigned y) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(x) : "r"(y));
  return x;
}

extern "C" __global__ void run(int *failed, int *memory) {
  __shared__ __attribute__((aligned(16))) int tile[64][4];
  int t = threadIdx.x, *own = memory + 4 * t, a, b, c, d;
  asm volatile("st.global.cs.v4.b32 [%0], {%1, %2, 0xff80, %3};" ::"l"(own), "r"(t), "r"(2 * t), "n"(-7) : "memory");
  asm volatile("ld.global.cg.s8 %0, [%1 + 2 * %2];" : "=r"(a) : "l"(own), "n"(4) : "memory");
  EXPECT(a == -128);

  // Of 16 bytes, the first `t % 5` words are copied, and the others become zeros.
  unsigned address;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(address) : "l"(tile[t]));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(own), "r"(t % 5 * 4) : "memory");
  asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
  asm volatile("ld.shared.v4.s32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "r"(address) : "memory");
  EXPECT(a == (t % 5 > 0) * t && b == (t % 5 > 1) * 2 * t && c == (t % 5 > 2) * 0xff80 && d == (t % 5 > 3) * -7);

  // A load that is not run may have any address, and leaves its register.
  a = -1;
  asm volatile("{ .reg .pred p; setp.ne.s32 p, %2, 0; @p ld.global.b32 %0, [%1]; }"
               : "+r"(a) : "l"(t % 2 ? own : nullptr), "r"(t % 2) : "memory");
  EXPECT(a == (t % 2 ? t : -1));

  int *counters = memory + 1024;
  asm volatile("red.relaxed.gpu.global.max.u32 [%0], %1;" ::"l"(counters), "r"(t - 1) : "memory");
  asm volatile("atom.inc.u32 %0, [%1 + 4], 9;" : "=r"(a) : "l"(counters) : "memory");
  asm volatile("atom.add.noftz.f16x2 %0, [%1 + 8], %2;" : "=r"(b) : "l"(counters), "r"(0x38003c00) : "memory");
  asm volatile("atom.acq_rel.cta.cas.b32 %0, [%1], %2, 5;" : "=r"(c) : "l"(own), "r"(t) : "memory");
  asm volatile("bar.sync 1;" ::: "memory");
  asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(d) : "l"(counters) : "memory");
  EXPECT(d == -1 && counters[1] == 4 && counters[2] == 0x50005400 && c == t && own[0] == 5);

  a = add_with_carry_out(t, -32);
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(b));
  EXPECT(a == t - 32 && b == (t >= 32));
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %0, 9; @p exit; }" ::"r"(t));
  EXPECT(t <= 9);
}
