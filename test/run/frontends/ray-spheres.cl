// Rays against a constant table of spheres: float3 geometry, structs passed and returned by value.
//
// REQUIRES: clang
// RUN: %opencl -O0 -g %s -o %t.0.ll
// RUN: %opencl -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [-1050, 2098, -1050, 2094, 2097, 2091, 2094, 2091,
// CHECK-SAME: 2096, 2091, 76, 71, 71, 67, 68, 66,
// CHECK-SAME: 66, 68, 67, 68, 71, 71, 81, 1068,
// CHECK-SAME: 1011, 1013, 1010, 1013, 1012, 1010, 1011, 1015]

typedef struct {
  float3 centre;
  float radius;
} Sphere;
typedef struct {
  float distance;
  int index;
} Hit;

constant Sphere SCENE[] = {{(float3)(0, 0, 9), 2}, {(float3)(3, 1, 7), 1.5f}, {(float3)(-4, -1, 12), 3}};

static Hit nearer(Hit best, Sphere sphere, int index, float3 direction) {
  float along = dot(sphere.centre, direction);
  float depth = pown(sphere.radius, 2) - pown(length(cross(sphere.centre, direction)), 2);
  return depth > 0 && along - sqrt(depth) < best.distance ? (Hit){along - sqrt(depth), index} : best;
}

kernel void run(global const int *input, global int *output, int n) {
  int i = get_global_id(0);
  float cosine, sine = sincos(radians(2.0f * (i - n / 2)), &cosine);
  float3 direction = normalize((float3)(sine, clamp(input[i] / 900.0f, -0.1f, 0.1f), cosine));
  Hit best = {INFINITY, -1};
  for (int index = 0; index < 3; index++) best = nearer(best, SCENE[index], index, direction);
  float shade = isinf(best.distance) ? sign(sine) : smoothstep(4.0f, 12.0f, best.distance) + step(7.0f, best.distance);
  output[i] = 1000 * best.index + convert_int_rte(50 * shade);
}
