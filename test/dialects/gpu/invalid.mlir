// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @reduction_without_kind(%x: f32) {
  // expected-error @+1 {{either an op attribute or a non-empty body}}
  %y = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @cluster_size(%x: f32) {
  // expected-error @+1 {{powers of two}}
  %y = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @dynamic_memory_is_bytes() {
  // expected-error @+1 {{must be memref<?xi8}}
  %m = gpu.dynamic_shared_memory : memref<?xf32, #gpu.address_space<workgroup>>
  return
}

// -----

// expected-error @+1 {{needs an offloading handler}}
gpu.binary @binary <1> [#gpu.object<"a", "code">]
