// The collectives of work-groups and sub-groups and the atomics of OpenCL 2.0, each against a plain loop.
//
// REQUIRES: clang
// RUN: %opencl -cl-std=CL2.0 -O3 %s -o %t.ll
// RUN: kopt-run %t.ll %launch --device=interp | FileCheck %s
// RUN: kopt-run %t.ll %launch --device=host | FileCheck %s
// RUN: %if opencl %{ kopt-run %t.ll %launch --device=opencl | FileCheck %s %}
// CHECK: output: {{.*}} = [{{(1, )+}}1]

static int sum(global const int *from, size_t count) {
  int total = 0;
  while (count--) total += from[count];
  return total;
}

kernel void run(global const int *input, global int *output, int n) {
  local atomic_int total;
  size_t i = get_global_id(0), t = get_local_id(0), lane = get_sub_group_local_id();
  int x = input[i];
  if (t == 0) atomic_init(&total, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  int seen = atomic_load_explicit(&total, memory_order_relaxed, memory_scope_work_group);
  while (!atomic_compare_exchange_weak(&total, &seen, seen + x)) {}
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  bool ok = work_group_reduce_add(x) == atomic_load(&total);
  ok &= work_group_scan_exclusive_add(x) == sum(input + i - t, t);
  ok &= work_group_broadcast((float)x, 5) == input[i - t + 5];
  ok &= sub_group_scan_inclusive_add(x) == sum(input + i - lane, lane + 1);
  ok &= sub_group_reduce_add(x) == sum(input + i - lane, get_sub_group_size());
  ok &= sub_group_broadcast(x, 1) == input[i - lane + 1];
  ok &= sub_group_any(lane == 2) && !sub_group_all(lane == 2);
  output[i] = ok;
}
