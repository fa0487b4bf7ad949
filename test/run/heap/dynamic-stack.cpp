// A stack of a run-time size is given back at each return, and at the end of each array's scope.
//
// REQUIRES: clang
// DEFINE: %{args} = %t.ll --kernel=count --launch=%S/Inputs/eight.toml --heap-size=64K
// RUN: clang -w -emit-llvm -S -x c++ -O1 %s -o %t.ll
// RUN: %on-each-device
// RUN: kopt-run %{args} --device=interp | FileCheck %s
// CHECK: out: i32[8] = [19900, 20100, 20300, 20500, 20700, 20900, 21100, 21300]

unsigned long get_global_id(unsigned);

__attribute__((noinline)) static int last_of_scratch(int count) {
  volatile int *scratch = (int *)__builtin_alloca_with_align(4 * count, 8 * 64);
  for (int k = 0; k < count; k++) scratch[k] = k;
  return scratch[count - 1] + (unsigned long)scratch % 64;
}

extern "C" void count(int *out) {
  int id = get_global_id(0), sum = 0;
  for (int i = 0; i < 200; i++) {
    volatile int array[100 + i];
    array[i] = id;
    sum += last_of_scratch(i + 1) + array[i];
  }
  out[id] = sum;
}
