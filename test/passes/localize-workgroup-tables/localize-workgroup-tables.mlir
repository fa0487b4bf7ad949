// RUN: kopt %s --pass-pipeline='builtin.module(localize-workgroup-tables)' | FileCheck %s

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/launch.toml
// RUN: %{run} --device=interp | FileCheck %s --check-prefix=RESULT
// RUN: %{run} --device=host | FileCheck %s --check-prefix=RESULT
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s --check-prefix=RESULT %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s --check-prefix=RESULT %}
// RUN: kopt %s --target=cuda -o %t.ptx && kopt %s --target=amdgpu -o %t.o
// RESULT: out: i32[2] = [11, 10]

// RUN: sed 's/16 align 8 readonly/16 align 8/' %s | not kopt --target=cuda 2>&1 | FileCheck %s --check-prefix=VARIABLE
// VARIABLE: error: the variable 'buffers' cannot start out with the address of 'back', which differs between workgroups

// RUN: sed 's|// ESCAPE||' %s | not kopt --target=cuda 2>&1 | FileCheck %s --check-prefix=ESCAPES
// ESCAPES: error: a constant that holds a workgroup address can be passed on only through a generic pointer

mem.global @front workgroup 4 align 4
mem.global @back workgroup 8 align 4

// CHECK: mem.global @buffers private 16 align 8
mem.global @buffers constant 16 align 8 readonly {relocations = [
  #mem.relocation<at = 0, @front, addend = 0, generic>, #mem.relocation<at = 8, @back, addend = 4, generic>]}
// CHECK: mem.global @indirect private 8 align 8
mem.global @indirect global 8 align 8 readonly {relocations = [#mem.relocation<at = 0, @buffers, addend = 0, generic>]}
// CHECK: mem.global @ten constant 4 align 4 readonly
mem.global @ten constant 4 align 4 readonly = "\0A"

!any = !mem.ptr<generic>

// Each of two work-items writes one buffer, and reads the other.
// CHECK: mem.address_of @buffers : !mem.ptr<private>
func.func @swap(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %c4 = arith.constant 4 : i64
  %c8 = arith.constant 8 : i64
  %id = gpu.thread_id x
  %item = arith.index_cast %id : index to i64
  %own = arith.muli %item, %c8 : i64
  %other = arith.xori %own, %c8 : i64

  %buffers = mem.address_of @buffers : !mem.ptr<constant>
  // ESCAPE mem.store %buffers, %out align 8 : !mem.ptr<constant>, !mem.ptr<global>
  %own_entry = mem.offset %buffers, %own : !mem.ptr<constant>
  %to = mem.load %own_entry align 8 : !mem.ptr<constant> -> !any
  %ten_at = mem.address_of @ten : !mem.ptr<constant>
  %ten = mem.load %ten_at align 4 : !mem.ptr<constant> -> i32
  %narrow = arith.trunci %item : i64 to i32
  %value = arith.addi %ten, %narrow : i32
  mem.store %value, %to align 4 : i32, !any
  gpu.barrier

  %indirect = mem.address_of @indirect : !mem.ptr<global>
  %table = mem.load %indirect align 8 : !mem.ptr<global> -> !any
  %other_entry = mem.offset %table, %other : !any
  %from = mem.load %other_entry align 8 : !any -> !any
  %seen = mem.load %from align 4 : !any -> i32
  %bytes = arith.muli %item, %c4 : i64
  %result = mem.offset %out, %bytes : !mem.ptr<global>
  mem.store %seen, %result align 4 : i32, !mem.ptr<global>
  return
}
