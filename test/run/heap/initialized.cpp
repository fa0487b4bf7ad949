// Constructors run once and in the order of their priorities, and so does the initializer of a static local.
//
// REQUIRES: clang
// DEFINE: %{args} = %t.ll --kernel=count --launch=%S/Inputs/eight.toml
// RUN: clang -w -emit-llvm -S -x c++ -fno-exceptions -O0 %s -o %t.ll
// RUN: %on-each-device
// RUN: kopt-run %{args} --device=interp | FileCheck %s
// CHECK: out: i32[8] = [12341, 12342, 12343, 12344, 12345, 12346, 12347, 12348]

unsigned long get_global_id(unsigned);

int order;

struct Step {
  int digit;
  explicit Step(int digit) : digit(digit) { order = 10 * order + digit; }
  ~Step() { order = 0; }
};

Step third(3);
Step second __attribute__((init_priority(300))) (2);
Step first __attribute__((init_priority(200))) (1);

extern "C" void count(int *out) {
  static Step local(4);
  out[get_global_id(0)] = 10 * order + get_global_id(0) + 5 - local.digit;
}
