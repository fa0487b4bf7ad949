kernel void shift(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
  int x = get_global_id(0);
  write_imagei(to, (int2)(x, 0), read_imagei(from, sampler, (int2)(x + 1, 0)));
}
