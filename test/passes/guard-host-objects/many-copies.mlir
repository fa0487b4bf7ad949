// The test for many copies stays a function, which knows those that the lost one leads to.
//
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
// PTX: call{{.*}}kopt_is_in_copy
// RUN: echo "launch = [{ kernel = 'k', grid = [1], block = [1], args = [{ i64 = 32 }] }]" > %t.own.toml
// RUN: echo "launch = [{ kernel = 'k', grid = [1], block = [1], args = [{ i64 = 64 }] }]" > %t.copy.toml
// DEFINE: %{device} = host
// DEFINE: %{run} = kopt-run %s --device=%{device}
// DEFINE: %{check} = %{run} --launch=%t.own.toml && not %{run} --launch=%t.copy.toml 2>&1 | FileCheck %s
// RUN: %{check}
// REDEFINE: %{device} = opencl
// RUN: %if opencl %{ %{check} %}
// REDEFINE: %{device} = vulkan
// RUN: %if vulkan %{ %{check} %}
// CHECK: exception: host-memory: the kernel changes a constant object
!ref = !mem.ptr<generic>

module attributes {mem.interned_objects = []} {
mem.global @c0 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c1, addend = 0, generic>]}
mem.global @c1 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c2, addend = 0, generic>]}
mem.global @c2 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c3, addend = 0, generic>]}
mem.global @c3 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c4, addend = 0, generic>]}
mem.global @c4 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c5, addend = 0, generic>]}
mem.global @c5 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c6, addend = 0, generic>]}
mem.global @c6 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c7, addend = 0, generic>]}
mem.global @c7 global 48 align 16 readonly {mem.host_copy, relocations = [#mem.relocation<at = 0, @c8, addend = 0, generic>]}
mem.global @c8 global 48 align 16 readonly {mem.host_copy}

func.func @k(%size: i64) attributes {gpu.kernel} {
  %first = mem.address_of @c0 : !mem.ptr<global>
  %constant = mem.cast %first : !mem.ptr<global> to !ref
  %object = mem.new %size
  %c64 = arith.constant 64 : i64
  %takes_constant = arith.cmpi eq, %size, %c64 : i64
  %either = arith.select %takes_constant, %constant, %object : !ref
  mem.store %either, %object align 8 : !ref, !ref
  %start = arith.remui %size, %c64 : i64
  %c32 = arith.constant 32 : i64
  %zero = arith.remui %start, %c32 : i64
  %place = mem.offset %object, %zero : !ref
  %loaded = mem.load %place align 8 : !ref -> !ref
  %next = mem.load %loaded align 8 : !ref -> !ref
  mem.store %size, %next align 8 : i64, !ref
  return
}
}
