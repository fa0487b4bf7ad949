// HIP's printf, which sends its arguments piece by piece, with the sizes that the implicit arguments hold.
//
// REQUIRES: clang
// RUN: %hip -O0 -g %s -o %t.0.ll
// RUN: %hip -O3 %s -o %t.3.ll
// RUN: kopt-run %t.0.ll %launch --device=interp | FileCheck %s
// RUN: kopt-run %t.3.ll %launch --device=host | FileCheck %s
// CHECK: size 16 of 32: -4 is 0.50 1 2 3 4 5 6 7 8

extern "C" __attribute__((device)) int printf(const char *, ...);

extern "C" __attribute__((global)) void run(const int *input, int *output, int n) {
  if (__builtin_amdgcn_workitem_id_x() == 1 && __builtin_amdgcn_workgroup_id_x() == 0)
    printf("size %u of %u: %d %s %.2f %d %d %d %d %d %d %d %lld\n", __builtin_amdgcn_workgroup_size_x(),
           __builtin_amdgcn_grid_size_x(), input[1], "is", -2.0 / input[1], 1, 2, 3, 4, 5, 6, 7, 8ll);
}
