// Images, from making them to reading them back, and what is refused on the way.

#include "harness.h"

#define IMAGE(kind, ...) ((KoptArg){KOPT_ARG_KIND_##kind, .data = &(KoptImageArg){__VA_ARGS__}})

int main(int argc, char **argv) {
  (void)argc;
  set_up(argv, NULL);
  KoptModule *module = new_module();
  KoptQueue *queue = new_queue();
  KoptKernel *shift = kernel_of(module, "shift");
  KoptImageLayout layout = {KOPT_IMAGE_SHAPE_PLANE, {4, 1, 1}, KOPT_CHANNELS_R, KOPT_TYPE_I32, false};
  KoptImage *from, *to, *refused;
  OK(kopt_image_new(device, "from", &layout, &from));
  OK(kopt_image_new(device, "to", &layout, &to));

  int32_t texels[4] = {1, 2, 3, 4};
  KoptArg sampler = IMAGE(SAMPLER, .sampler.addressing = {0});
  KoptDeviceBuffer *copy = new_buffer(queue, NULL, 20);
  OK(kopt_queue_write_image(queue, from, texels, sizeof texels));
  OK(LAUNCH(queue, shift, LINE(1, 4), IMAGE(IMAGE, from), sampler, IMAGE(IMAGE, to)));
  OK(kopt_queue_copy_from_image(queue, copy, 4, to));
  EXPECT(HOLDS(queue, copy, 0, 2, 3, 4, 4));
  OK(kopt_queue_copy_to_image(queue, to, copy, 0));
  OK(LAUNCH(queue, shift, LINE(1, 4), IMAGE(IMAGE, to), sampler, IMAGE(IMAGE, from)));
  OK(kopt_queue_read_image(queue, from, texels, sizeof texels));
  EXPECT(!memcmp(texels, (int32_t[]){2, 3, 4, 4}, sizeof texels));

  FAILS(kopt_queue_read_image(queue, from, texels, 15), 1, "");
  FAILS(kopt_queue_copy_to_image(queue, to, copy, 8), 1, "");
  FAILS(LAUNCH(queue, shift, LINE(1, 4), BUFFER(copy, 0), sampler, IMAGE(IMAGE, to)), 1, "must be a 2d image");
  layout.sizes[0] = 0;
  FAILS(kopt_image_new(device, NULL, &layout, &refused), 1, "");
  layout.shape = 99;
  FAILS(kopt_image_new(device, NULL, &layout, &refused), 1, "99 is no KoptImageShape");

  OK(kopt_image_free(from));
  OK(kopt_image_free(to));
  OK(kopt_buffer_free(copy));
  OK(kopt_kernel_free(shift));
  OK(kopt_queue_free(queue));
  OK(kopt_module_free(module));
  tear_down();
}
