// Whatever the names of a user's files and functions hold, they stay inside their strings.

// RUN: kopt %s -g --target=cuda:sm_90 -o %t.ptx && FileCheck %s < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_90 -lineinfo %t.ptx -o %t.cubin %}
// RUN: kopt %s -g --target=host --emit=asm -o %t.s
// RUN: %if clang %{ clang -c %t.s -o %t.o %}
// RUN: kopt %s -g --target=amdgpu --emit=asm -o %t.s
// RUN: %if clang %{ clang -c --target=amdgcn-amd-amdhsa -mcpu=gfx90a -mcode-object-version=5 -nogpulib %t.s -o %t.o %}

// CHECK-DAG: .file {{[0-9]}} "the \042fast\042 one$forward\n.cu"
// CHECK-DAG: .file {{[0-9]}} "back\\\042slash \303\251.h"

// A global that points at itself makes the emitter rewrite names.
mem.global @ring global 8 align 8 {relocations = [#mem.relocation<at = 0, @ring, addend = 0, global>]}

#helper = #debug.subprogram<"operator\22\22 _km\0A*/", linkage = "", file = "x", line = 1>
func.func @k(%p: !mem.ptr<global>) attributes {gpu.kernel} {
  %ring = mem.address_of @ring : !mem.ptr<global>
  mem.store %ring, %p align 8 : !mem.ptr<global>, !mem.ptr<global>
      loc(callsite(fused<#helper>["back\\\22slash é.h":3:1] at "the \22fast\22 one$forward\0A.cu":9:1))
  return
} loc("the \22fast\22 one$forward\0A.cu":1:1)
