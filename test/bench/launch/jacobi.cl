// One step of Jacobi's method. kopt and PyOpenCL both run this.
kernel void relax(global float *next, global const float *last, global int *moved, int n, float tolerance) {
  long x = get_global_id(0), y = get_global_id(1), at = y * n + x;
  if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
  float value = 0.25f * ((last[at - 1] + last[at + 1]) + (last[at - n] + last[at + n]));
  next[at] = value;
  if (fabs(value - last[at]) > tolerance) *moved = 1;
}
