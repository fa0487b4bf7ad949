// Line tables keep the chain of inlined calls, whatever scopes the input has.
// RUN: kopt %s --target=cuda -g --emit=llvm | FileCheck %s
// RUN: kopt %s --target=amdgpu -g --emit=llvm | FileCheck %s
// RUN: kopt %s --target=host -g --emit=llvm | FileCheck %s
// RUN: kopt %s --target=cuda -g | FileCheck %s --check-prefix=PTX
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=WITHOUT

// CHECK:     store volatile i32 {{.*}} !dbg ![[STORE:[0-9]+]]
// CHECK-DAG: ![[STORE]] = !DILocation(line: 3, column: 5, scope: !{{[0-9]+}}, inlinedAt: ![[CALL:[0-9]+]])
// CHECK-DAG: ![[CALL]] = {{.*}}!DILocation(line: 12, column: 7
// CHECK-DAG: !DIFile(filename: "odd \22name\22.h"

// PTX-NOT: .target {{.*}}debug
// PTX:     .loc {{[0-9]+}} 3 5
// WITHOUT-NOT: .loc

func.func private @put(%p: !mem.ptr<global>, %x: i32) {
  mem.store %x, %p align 4 flags<volatile> : i32, !mem.ptr<global> loc("odd \"name\".h":3:5)
  return
}

func.func @kernel(%p: !mem.ptr<global>, %x: i32) attributes {gpu.kernel} {
  func.call @put(%p, %x) : (!mem.ptr<global>, i32) -> () loc("main.cu":12:7)
  return
} loc("main.cu":10:1)
