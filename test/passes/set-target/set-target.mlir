// RUN: kopt %s -p 'builtin.module(set-target{name=cuda:sm_80 features=-f64})' | FileCheck %s
// CHECK: #target.description<cuda, chip = "sm_80", features = "
// CHECK-NOT: {{[",]}}f64
// CHECK-SAME: subgroups-of-32", subgroup_size = 32>

// RUN: not kopt %s --target=vulcan 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: unknown target 'vulcan'
// TARGET: did you mean 'vulkan'?

// RUN: not kopt %s --target=cuda --features=+atomic-f32-ad 2>&1 | FileCheck %s --check-prefix=FEATURE
// FEATURE: did you mean 'atomic-f32-add'?

// RUN: not kopt %s --target=cuda --subgroup-size=48 2>&1 | FileCheck %s --check-prefix=SUBGROUP
// SUBGROUP: cannot give a subgroup size of 48: it must be a power of two
