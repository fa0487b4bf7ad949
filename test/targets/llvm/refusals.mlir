// RUN: not kopt %s --target=cuda 2>&1 | FileCheck %s --check-prefix=INTRINSIC
// INTRINSIC: a.cu:4:2: error: {{.*}}llvm.nvvm.no.such.thing

// RUN: env KOPT_LLVM=%s not kopt %s --target=cuda 2>&1 | FileCheck %s --check-prefix=LIBRARY
// LIBRARY: KOPT_LLVM names no usable libLLVM: {{.*}} install LLVM 22 or 23

func.func @kernel() attributes {gpu.kernel} {
  target.intrinsic cuda "llvm.nvvm.no.such.thing"() : () -> () loc("a.cu":4:2)
  return
}
