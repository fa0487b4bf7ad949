// An asynchronous copy into local memory, atomics of OpenCL 1.2, half-precision storage, and vload3.
//
// REQUIRES: clang
// RUN: %opencl -O0 -g %s -o %t.0.ll
// RUN: %opencl -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [8726, 11873, 8098, 10056, 8676, 9470, 9209, 19026,
// CHECK-SAME: 8632, 10209, 8769, 9976, 8120, -1973, 10538, 8955,
// CHECK-SAME: 77955, 74534, 74547, 598590, 74516, 73780, 74807, 75741,
// CHECK-SAME: 74623, 79774, 74383, 74576, 75325, 74919, 74496, 74634]

kernel void run(global const int *input, global int *output, int n) {
  local int tile[16], largest, odd;
  local ushort halves[16];
  size_t t = get_local_id(0), size = get_local_size(0);
  if (t == 0) largest = INT_MIN, odd = 0;
  event_t copied = async_work_group_copy(tile, input + get_group_id(0) * size, size, 0);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_max(&largest, tile[t]);
  if (tile[t] & 1) atomic_inc(&odd);
  vstore_half_rtz(tile[t] * 1.37f, t, (local half *)halves);
  barrier(CLK_LOCAL_MEM_FENCE);
  int3 window = vload3(t % 5, tile);
  float neighbour = vload_half((t + 1) % size, (local half *)halves);
  output[get_global_id(0)] = largest + 1000 * odd + window.x - window.z + (int)(8 * neighbour) + get_num_groups(0);
}
