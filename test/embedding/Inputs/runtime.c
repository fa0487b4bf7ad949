// What the runtime does for a program that uses it rightly.

#include <fenv.h>
#include <sys/mman.h>
#include <xmmintrin.h>

#include "harness.h"

static KoptModule *module;
static KoptQueue *queue;

static int printed(const char *wanted) {
  char text[256];
  size_t size = 0, more;
  do {
    OK(kopt_queue_take_output(queue, text + size, 5, &more));
    size += more;
  } while (more);
  return size == strlen(wanted) && !memcmp(text, wanted, size);
}

static void copies_and_fills_go_to_any_offset(void) {
  enum { SIZE = (9 << 20) + 3 };
  static char model[SIZE];
  for (size_t i = 0; i < SIZE; i++) model[i] = (char)(i % 251);
  KoptDeviceBuffer *x = new_buffer(queue, model, SIZE);
  for (size_t period = 1; period <= 12; period++) {
    size_t start = 20001 * period, size = 1001 * period;
    OK(kopt_queue_fill(queue, x, start, size, "abcdefghijkl", period));
    for (size_t i = 0; i < size; i++) model[start + i] = (char)('a' + i % period);
  }
  OK(kopt_queue_write(queue, x, 3, "hello", 5));
  memcpy(model + 3, "hello", 5);
  OK(kopt_queue_copy(queue, x, SIZE - 7, x, 1, 7));
  memcpy(model + SIZE - 7, model + 1, 7);
  EXPECT(holds(queue, x, model, SIZE));
  char end[5];
  OK(kopt_queue_read(queue, x, SIZE - 5, end, 5));
  EXPECT(!memcmp(end, "hello", 5));
  OK(kopt_queue_read(queue, x, SIZE, NULL, 0));
  OK(kopt_buffer_free(x));
}

static void arguments_are_values_or_bytes(void) {
  KoptKernel *add = kernel_of(module, "add"), *add_struct = kernel_of(module, "add_struct");
  KoptDeviceBuffer *x = new_buffer(queue, NULL, 16);
  struct { uint64_t address; int32_t padding[47], amount; } args = {.amount = 100};
  int32_t ten = 10;
  OK(kopt_buffer_address(x, &args.address));
  EXPECT(args.address % 256 == 0);
  OK(LAUNCH(queue, add, LINE(1, 3), BUFFER(x, 4), I32(1)));
  OK(LAUNCH(queue, add, LINE(2, 1), BYTES(args.address), BYTES(ten)));
  OK(LAUNCH(queue, add_struct, LINE(1, 1), BYTES(args)));
  args.amount = 1000;
  OK(LAUNCH(queue, add_struct, LINE(2, 2), BYTES(args)));
  EXPECT(HOLDS(queue, x, 1110, 1011, 1001, 1001));
  KoptArg fields[] = {BUFFER(x, 8), BYTES(args.padding), I32(-1000)};
  const KoptArg by_fields = {KOPT_ARG_KIND_STRUCT, .data = fields, .size = 3};
  OK(LAUNCH(queue, add_struct, LINE(1, 2), by_fields));
  EXPECT(HOLDS(queue, x, 1110, 1011, 1, 1));
  fields[2] = by_fields;
  FAILS(LAUNCH(queue, add_struct, LINE(1, 2), by_fields), 1, "argument 1: a field cannot be a struct");

  KoptExtent block;
  uint32_t most;
  OK(kopt_kernel_suggest_block(add, 0, &block));
  OK(kopt_kernel_max_block_items(add, &most));
  EXPECT(32 <= block.x && block.x <= most && block.y == 1 && block.z == 1);
  OK(kopt_buffer_free(x));
  OK(kopt_kernel_free(add));
  OK(kopt_kernel_free(add_struct));
}

static void views_have_offsets_and_any_strides(void) {
  KoptKernel *gather = kernel_of(module, "gather");
  KoptDeviceBuffer *in = new_buffer(queue, (int32_t[]){0, 1, 2, 3, 4, 5, 6, 7}, 32), *out = new_buffer(queue, NULL, 24);
  const KoptGeometry geometry = {.grid = {1, 1, 1}, .block = {3, 2, 1}};
  KoptArg to = {KOPT_ARG_KIND_VIEW, KOPT_TYPE_I32, .buffer = out, .rank = 2, .shape = (uint64_t[]){2, 3}}, from = to;
  from.buffer = in;
  from.offset = 28;
  from.strides = (int64_t[]){-1, -2};
  OK(LAUNCH(queue, gather, &geometry, to, from));
  EXPECT(HOLDS(queue, out, 7, 5, 3, 6, 4, 2));
  from.offset = 8;
  from.strides = (int64_t[]){0, 2};
  OK(LAUNCH(queue, gather, &geometry, to, from));
  EXPECT(HOLDS(queue, out, 2, 4, 6, 2, 4, 6));
  from.strides = NULL;
  OK(LAUNCH(queue, gather, &geometry, to, from));
  EXPECT(HOLDS(queue, out, 2, 3, 4, 5, 6, 7));
  OK(kopt_buffer_free(in));
  OK(kopt_buffer_free(out));
  OK(kopt_kernel_free(gather));
}

static void local_pointers_get_memory_of_their_own(void) {
  KoptKernel *reverse = kernel_of(module, "reverse");
  KoptDeviceBuffer *x = new_buffer(queue, (int32_t[]){1, 2, 3, 4}, 16);
  KoptArg local = {KOPT_ARG_KIND_WORKGROUP, .size = 16};
  OK(LAUNCH(queue, reverse, LINE(1, 4), BUFFER(x, 0), local, local));
  EXPECT(HOLDS(queue, x, 44, 33, 22, 11));
  OK(kopt_buffer_free(x));
  OK(kopt_kernel_free(reverse));
}

static void exceptions_and_prints_arrive_with_the_wait(void) {
  KoptKernel *below = kernel_of(module, "below"), *say = kernel_of(module, "say"), *shout = kernel_of(module, "shout");
  OK(LAUNCH(queue, say, LINE(1, 1), I32(1)));
  OK(LAUNCH(queue, below, LINE(1, 4), I32(4)));
  OK(LAUNCH(queue, shout, LINE(1, 1), I32(2)));
  OK(LAUNCH(queue, below, LINE(2, 4), I32(7)));
  OK(LAUNCH(queue, below, LINE(1, 1), I32(0)));
  OK(LAUNCH(queue, say, LINE(1, 1), I32(3)));
  KoptError *error = kopt_queue_wait(queue);
  EXPECT(strstr(kopt_error_message(error), "by work-item [3, 0, 0] of workgroup [1, 0, 0]"));
  EXPECT(strstr(kopt_error_json(error), "\"kind\":\"bounds\""));
  FAILS(error, 3, "below.jl:7:3");
  EXPECT(printed("say 1\nSHOUT 2\nsay 3\n"));

  // The queue goes on, and finds the one exception among more launches than it has headers.
  int count = is("interp") ? 10 : 5000;
  for (int i = 0; i < count; i++) OK(LAUNCH(queue, below, LINE(1, 1), I32(i != 3)));
  FAILS(kopt_queue_wait(queue), 3, "past the limit");
  OK(LAUNCH(queue, shout, LINE(1, 1), I32(4)));
  OK(kopt_queue_wait(queue));
  EXPECT(printed("SHOUT 4\n"));

  if (!is("interp")) {
    OK(kopt_queue_set_print_capacity(queue, 40));
    for (int i = 0; i < 3; i++) OK(LAUNCH(queue, say, LINE(1, 1), I32(i)));
    FAILS(kopt_queue_wait(queue), 4, "output was lost: kernel `say`");
    EXPECT(printed("say 0\nsay 1\n"));
  }
  OK(kopt_kernel_free(below));
  OK(kopt_kernel_free(say));
  OK(kopt_kernel_free(shout));
}

static void each_module_has_its_own_variables(void) {
  KoptModule *other = new_module();
  KoptKernel *amplify = kernel_of(module, "amplify"), *other_amplify = kernel_of(other, "amplify");
  KoptDeviceBuffer *x = new_buffer(queue, (int32_t[]){1, 2}, 8), *gain, *calls, *unused;
  OK(kopt_module_variable(module, "gain", &gain));
  OK(kopt_module_variable(module, "calls", &calls));
  OK(kopt_module_variable(other, "filter::unused", &unused));
  OK(kopt_module_free(other));
  EXPECT(HOLDS(queue, gain, 2) && HOLDS(queue, unused, 7, 0));
  OK(LAUNCH(queue, amplify, LINE(1, 2), BUFFER(x, 0)));
  OK(kopt_queue_write(queue, gain, 0, &(int32_t){5}, 4));
  OK(LAUNCH(queue, amplify, LINE(1, 2), BUFFER(x, 0)));
  OK(LAUNCH(queue, other_amplify, LINE(1, 2), BUFFER(x, 0)));
  EXPECT(HOLDS(queue, x, 20, 40) && HOLDS(queue, calls, 4));
  KoptDeviceBuffer *buffers[] = {x, gain, calls, unused};
  for (int i = 0; i < 4; i++) OK(kopt_buffer_free(buffers[i]));
  OK(kopt_kernel_free(amplify));
  OK(kopt_kernel_free(other_amplify));
}

static void the_heap_lasts_until_it_is_reset(void) {
  KoptKernel *box = kernel_of(module, "box"), *unbox = kernel_of(module, "unbox");
  KoptDeviceBuffer *cells = new_buffer(queue, NULL, 32), *out = new_buffer(queue, NULL, 16);
  for (int i = 0; i < 4; i++) {
    OK(LAUNCH(queue, box, LINE(1, 1), BUFFER(cells, 8 * i), I32(10 + i)));
    if (i == 1) OK(kopt_queue_wait(queue));
  }
  for (int i = 0; i < 4; i++) OK(LAUNCH(queue, unbox, LINE(1, 1), BUFFER(out, 4 * i), BUFFER(cells, 8 * i)));
  EXPECT(HOLDS(queue, out, 10, 11, 12, 13));
  if (!is("interp")) {
    OK(LAUNCH(queue, box, LINE(1, 1), BUFFER(cells, 0), I32(0)));
    FAILS(kopt_queue_wait(queue), 3, "heap of 64 bytes is exhausted");
  }
  OK(kopt_module_reset_heap(module));
  OK(LAUNCH(queue, box, LINE(1, 1), BUFFER(cells, 0), I32(0)));
  OK(kopt_queue_wait(queue));
  OK(kopt_buffer_free(cells));
  OK(kopt_buffer_free(out));
  OK(kopt_kernel_free(box));
  OK(kopt_kernel_free(unbox));
}

static void events_order_queues_and_what_is_freed_outlasts_its_commands(void) {
  enum { ITEMS = 1 << 12 };
  KoptModule *passing = new_module();
  KoptKernel *add = kernel_of(passing, "add");
  KoptQueue *first = new_queue();
  KoptDeviceBuffer *x = new_buffer(first, NULL, 4 * ITEMS), *y = new_buffer(queue, NULL, 4);
  KoptEvent *start, *end;
  int count = is("interp") ? 3 : 200;
  OK(kopt_queue_record(first, &start));
  for (int i = 0; i < count; i++) OK(LAUNCH(first, add, LINE(ITEMS / 64, 64), BUFFER(x, 0), I32(1)));
  OK(kopt_queue_record(first, &end));
  OK(kopt_queue_wait_for(queue, end));
  OK(kopt_queue_copy(queue, y, 0, x, 4 * ITEMS - 4, 4));
  OK(kopt_buffer_free(x));
  OK(kopt_kernel_free(add));
  OK(kopt_module_free(passing));
  // This would get the memory of `x`, and spoil it, if that were free.
  KoptQueue *third = new_queue();
  x = new_buffer(third, NULL, 4 * ITEMS);
  EXPECT(HOLDS(queue, y, count));

  uint32_t is_done;
  double seconds;
  OK(kopt_event_is_done(end, &is_done));
  OK(kopt_event_elapsed(start, end, &seconds));
  EXPECT(is_done && 0 < seconds && seconds < 100);
  OK(kopt_event_elapsed(end, start, &seconds));
  EXPECT(seconds == 0);
  OK(kopt_queue_free(first));
  OK(kopt_queue_free(third));
  OK(kopt_event_wait(end));
  OK(kopt_event_free(start));
  OK(kopt_event_free(end));
  OK(kopt_buffer_free(x));
  OK(kopt_buffer_free(y));
}

static void host_memory_is_used_in_place(void) {
  const char *description;
  OK(kopt_device_describe(device, &description));
  if (is("cuda") || strstr(description, "NVIDIA")) return;
  KoptKernel *add = kernel_of(module, "add");
  int32_t words[6] = {1, 2, 3, 4, 5, 6};
  KoptDeviceBuffer *x, *y = new_buffer(queue, NULL, 8);
  OK(kopt_buffer_import(device, (uintptr_t)&words[1], 16, &x));
  words[1] = 20;
  OK(LAUNCH(queue, add, LINE(1, 3), BUFFER(x, 0), I32(100)));
  OK(kopt_queue_fill(queue, x, 12, 4, &(int32_t){-1}, 4));
  OK(kopt_queue_copy(queue, y, 0, x, 8, 8));
  EXPECT(HOLDS(queue, y, 104, -1));
  EXPECT(!memcmp(words, (int32_t[]){1, 120, 103, 104, -1, 6}, sizeof words));
  OK(kopt_buffer_free(x));

  // Memory may be unmapped once its own queue is idle, though another has not been awaited.
  KoptQueue *other = new_queue();
  void *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  OK(kopt_buffer_import(device, (uintptr_t)page, 4096, &x));
  OK(LAUNCH(other, add, LINE(1, 1), BUFFER(y, 0), I32(1)));
  OK(kopt_buffer_free(x));
  munmap(page, 4096);
  OK(LAUNCH(other, add, LINE(1, 1), BUFFER(y, 0), I32(1)));
  EXPECT(HOLDS(other, y, 106));
  OK(kopt_queue_free(other));
  OK(kopt_buffer_free(y));
  OK(kopt_kernel_free(add));
}

static void a_literal_address_must_lie_in_a_live_buffer(void) {
  KoptDeviceBuffer *x = new_buffer(queue, NULL, 8);
  uint64_t address;
  char text[512];
  OK(kopt_buffer_address(x, &address));
  int size = snprintf(text, sizeof text,
                      "func.func @captured(%%value: i32) attributes {gpu.kernel} {\n"
                      "  %%second = mem.constant %llu : !mem.ptr<generic>\n"
                      "  mem.store %%value, %%second align 4 : i32, !mem.ptr<generic>\n"
                      "  return\n"
                      "}",
                      (unsigned long long)address + 4);
  KoptRequest *own = kopt_request_new();
  KoptModule *captured;
  kopt_request_add_input(own, "captured.mlir", text, size);
  OK(kopt_module_load(compiler, own, device, &captured));
  KoptKernel *kernel = kernel_of(captured, "captured");
  OK(LAUNCH(queue, kernel, LINE(1, 1), I32(9)));
  EXPECT(HOLDS(queue, x, 0, 9));
  OK(kopt_buffer_free(x));
  KoptError *error = LAUNCH(queue, kernel, LINE(1, 1), I32(9));
  FAILS(error ? error : kopt_queue_wait(queue), is("interp") ? 3 : 1, "captured.mlir:3");
  OK(kopt_kernel_free(kernel));
  OK(kopt_module_free(captured));
  kopt_request_free(own);
}

static void kernels_ignore_the_callers_floating_point_mode(void) {
  enum { FLUSH_TO_ZERO = 0x8040, FLAGS = 0x3f };
  unsigned usual = _mm_getcsr();
  fesetround(FE_UPWARD);
  _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO);
  unsigned odd = _mm_getcsr() | FLAGS;
  // Threads that start now must not inherit it.
  KoptDevice *outer = device;
  OK(kopt_device_open(kind, 0, &device));
  KoptModule *own = new_module();
  KoptKernel *multiply = kernel_of(own, "multiply");
  KoptQueue *fresh = new_queue();
  KoptDeviceBuffer *x = new_buffer(fresh, NULL, 8);
  OK(LAUNCH(fresh, multiply, LINE(1, 1), BUFFER(x, 0), F32(0x1.000002p0f), F32(0x1.000002p0f)));
  OK(LAUNCH(fresh, multiply, LINE(1, 1), BUFFER(x, 4), F32(0x1p-100f), F32(0x1p-40f)));
  EXPECT(is("vulkan") ? HOLDS(fresh, x, 0x3f800002) : HOLDS(fresh, x, 0x3f800002, 1 << 9));
  OK(kopt_buffer_free(x));
  OK(kopt_queue_free(fresh));
  OK(kopt_kernel_free(multiply));
  OK(kopt_module_free(own));
  OK(kopt_device_free(device));
  device = outer;
  EXPECT((_mm_getcsr() | FLAGS) == odd && fegetround() == FE_UPWARD);
  fesetround(FE_TONEAREST);
  _mm_setcsr(usual);
}

static void the_interpreter_sanitizes(void) {
  KoptKernel *add = kernel_of(module, "add");
  KoptDeviceBuffer *x;
  OK(kopt_buffer_allocate(device, "fresh", 8, &x));
  OK(kopt_queue_write(queue, x, 0, &(int32_t){1}, 4));
  OK(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), I32(1)));
  OK(kopt_queue_wait(queue));
  OK(LAUNCH(queue, add, LINE(1, 2), BUFFER(x, 0), I32(1)));
  FAILS(kopt_queue_wait(queue), 3, "uninitialized");
  OK(kopt_queue_fill(queue, x, 0, 8, "", 1));
  OK(LAUNCH(queue, add, LINE(1, 3), BUFFER(x, 0), I32(1)));
  FAILS(kopt_queue_wait(queue), 3, "buffer `fresh`");
  OK(kopt_buffer_free(x));
  OK(kopt_kernel_free(add));
}

int main(int argc, char **argv) {
  set_up(argv, argc > 3 ? argv[3] : NULL);
  module = new_module();
  queue = new_queue();
  copies_and_fills_go_to_any_offset();
  arguments_are_values_or_bytes();
  views_have_offsets_and_any_strides();
  local_pointers_get_memory_of_their_own();
  exceptions_and_prints_arrive_with_the_wait();
  each_module_has_its_own_variables();
  the_heap_lasts_until_it_is_reset();
  events_order_queues_and_what_is_freed_outlasts_its_commands();
  host_memory_is_used_in_place();
  a_literal_address_must_lie_in_a_live_buffer();
  kernels_ignore_the_callers_floating_point_mode();
  if (is("interp")) the_interpreter_sanitizes();
  OK(kopt_queue_free(queue));
  OK(kopt_module_free(module));
  tear_down();
}
