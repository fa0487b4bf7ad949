// Pixel arithmetic on short vectors: conversions with saturation and rounding, swizzles and selections.
//
// REQUIRES: clang
// RUN: %opencl -O0 -g %s -o %t.0.ll
// RUN: %opencl -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [2395, 912, 878, 1053, 26291, 18103, 4245, 2540,
// CHECK-SAME: 611, 4474, 574, 17, 851, 1785, 9275, 3466,
// CHECK-SAME: 3106, 1663, 927, 3191, 31793, 197, 37220, 1391,
// CHECK-SAME: 16100, 2327, 4451, 640, 729, 30823, 7412, 931]

kernel void run(global const int *input, global int *output, int n) {
  size_t i = get_global_id(0);
  uchar4 pixel = as_uchar4(input[i] * 0x01030507u);
  short4 lifted = convert_short4(pixel.wzyx) * (short)3 - (short4)(100, 200, 300, 400);
  uchar4 clamped = convert_uchar4_sat(lifted);
  uchar4 mixed = hadd(clamped, rhadd(pixel, abs_diff(pixel, clamped)));
  int4 rounded = convert_int4_rtn(convert_float4(lifted) / 8) + convert_int4_sat_rtp(convert_float4(mixed) * 0.25f);
  int4 chosen = select(rounded, -rounded, convert_int4(lifted));
  int8 both = shuffle2(chosen, rounded, (uint8)(7, 0, 5, 2, 1, 1, 4, (uint)i));
  ushort2 joined = upsample(sub_sat(mixed.lo, pixel.hi), mad_sat(pixel.even, (uchar2)2, mixed.odd));
  int flags = any(lifted < (short)0) + 2 * all(lifted < (short)0) + 4 * isgreater((float)input[i], 20.0f);
  output[i] = mad24(both.s0 + both.s3, 3, both.s7) + bitselect(joined.x, joined.y, (ushort)0x0ff0) + flags;
}
