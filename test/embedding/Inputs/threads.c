// Eight threads drive one device at random, and hold each buffer against a model of it.
//
//   threads KERNELS DEVICE SEED STEPS

#include <pthread.h>

#include "harness.h"

enum { THREADS = 8, BUFFERS = 4, WORDS = 64 };

static unsigned long steps;
static KoptKernel *shared_add;
static KoptQueue *shared_queue;
// Any thread may use, free or replace this one at any time, so a use may fail but must not crash.
static KoptDeviceBuffer *_Atomic contested;

typedef struct {
  uint64_t state;
  KoptQueue *queue;
  KoptKernel *add, *below;
  KoptDeviceBuffer *buffers[BUFFERS];
  int32_t models[BUFFERS][WORDS];
} Client;

// SplitMix64.
static uint32_t below(Client *client, uint32_t bound) {
  uint64_t z = client->state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return (uint32_t)((z ^ z >> 31) % bound);
}

static void reload(Client *client) {
  KoptModule *module = new_module();
  OK(kopt_kernel_free(client->add));
  OK(kopt_kernel_free(client->below));
  client->add = kernel_of(module, "add");
  client->below = kernel_of(module, "below");
  OK(kopt_module_free(module));
}

static void change_queue(Client *client) {
  KoptQueue *next = new_queue();
  KoptEvent *event;
  OK(kopt_queue_record(client->queue, &event));
  OK(kopt_queue_wait_for(next, event));
  OK(kopt_event_free(event));
  OK(kopt_queue_free(client->queue));
  client->queue = next;
}

static void contest(Client *client) {
  KoptDeviceBuffer *seen = contested;
  if (below(client, 2)) {
    KoptError *error = LAUNCH(shared_queue, shared_add, LINE(1, 1), BUFFER(seen, 0), I32(1));
    if (error) FAILS(error, 1, "has been freed");
  } else {
    OK(kopt_buffer_free(__atomic_exchange_n(&contested, new_buffer(shared_queue, NULL, 4), __ATOMIC_SEQ_CST)));
  }
}

static void step(Client *client) {
  uint32_t index = below(client, BUFFERS), start = below(client, WORDS), count = 1 + below(client, WORDS - start);
  uint32_t other = (index + 1) % BUFFERS, choice = below(client, 100);
  int32_t value = (int32_t)below(client, 1000), *model = client->models[index];
  KoptDeviceBuffer *buffer = client->buffers[index];
  KoptQueue *queue = client->queue;
  if (choice < 30) {
    OK(LAUNCH(queue, choice % 2 ? client->add : shared_add, LINE(count, 1), BUFFER(buffer, 4 * start), I32(value)));
    for (uint32_t i = 0; i < count; i++) model[start + i] += value;
  } else if (choice < 40) {
    OK(kopt_queue_fill(queue, buffer, 4 * start, 4 * count, &value, 4));
    for (uint32_t i = 0; i < count; i++) model[start + i] = value;
  } else if (choice < 50) {
    OK(kopt_queue_write(queue, buffer, 4 * start, client->models[other], 4 * count));
    memcpy(model + start, client->models[other], 4 * count);
  } else if (choice < 60) {
    OK(kopt_queue_copy(queue, buffer, 4 * start, client->buffers[other], 0, 4 * count));
    memcpy(model + start, client->models[other], 4 * count);
  } else if (choice < 70) {
    // The old buffer is freed while the copy from it is queued.
    OK(kopt_buffer_allocate(device, NULL, 4 * WORDS, &client->buffers[index]));
    OK(kopt_queue_copy(queue, client->buffers[index], 0, buffer, 0, 4 * WORDS));
    OK(kopt_buffer_free(buffer));
  } else if (choice < 80) {
    EXPECT(holds(queue, buffer, model, 4 * WORDS));
  } else if (choice < 84) {
    OK(LAUNCH(queue, client->below, LINE(1, 1), I32(0)));
    FAILS(kopt_queue_wait(queue), 3, "past the limit");
  } else if (choice < 94) {
    contest(client);
  } else if (choice < 97) {
    change_queue(client);
  } else if (choice < 99) {
    OK(kopt_device_trim(device));
  } else {
    reload(client);
  }
}

static void *drive(void *argument) {
  Client *client = argument;
  client->queue = new_queue();
  reload(client);
  for (int i = 0; i < BUFFERS; i++) client->buffers[i] = new_buffer(client->queue, NULL, 4 * WORDS);
  for (unsigned long i = 0; i < steps; i++) step(client);
  for (int i = 0; i < BUFFERS; i++) {
    EXPECT(holds(client->queue, client->buffers[i], client->models[i], 4 * WORDS));
    OK(kopt_buffer_free(client->buffers[i]));
  }
  OK(kopt_kernel_free(client->add));
  OK(kopt_kernel_free(client->below));
  OK(kopt_queue_free(client->queue));
  return NULL;
}

int main(int argc, char **argv) {
  static Client clients[THREADS];
  pthread_t threads[THREADS];
  EXPECT(argc == 5);
  set_up(argv, NULL);
  kopt_request_set(request, "only", "add");
  kopt_request_set(request, "only", "below");
  steps = strtoul(argv[4], NULL, 10);
  KoptModule *module = new_module();
  shared_add = kernel_of(module, "add");
  shared_queue = new_queue();
  contested = new_buffer(shared_queue, NULL, 4);
  for (int i = 0; i < THREADS; i++) {
    clients[i].state = strtoull(argv[3], NULL, 10) * THREADS + i;
    EXPECT(!pthread_create(&threads[i], NULL, drive, &clients[i]));
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  OK(kopt_queue_wait(shared_queue));
  OK(kopt_buffer_free(contested));
  OK(kopt_queue_free(shared_queue));
  OK(kopt_kernel_free(shared_add));
  OK(kopt_module_free(module));
  tear_down();
}
