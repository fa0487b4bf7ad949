// Flags and pass options as the RUN lines of upstream's tests write them.

// RUN: kopt %s -allow-unregistered-dialect=true -mlir-print-op-generic=false -mlir-print-ir-after-all -o /dev/null \
// RUN:   -pass-pipeline='builtin.module(func.func(cse,canonicalize{top-down=False}))' 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP:      IR Dump After CSE (cse)
// DUMP-NEXT: func.func @host({{.*}} affine_map<(d0) -> (d0 + 1)>
// DUMP:      IR Dump After Canonicalizer (canonicalize)

// RUN: kopt %s -allow-unregistered-dialect -inline='op-pipelines=func.func(cse,sccp),gpu.func(cse)' \
// RUN:   -convert-scf-to-cf=allow-pattern-rollback=0 -gpu-kernel-outlining='data-layout-str=#dlti.dl_spec<index=32:i32>' | FileCheck %s
// CHECK:     arith.muli
// CHECK-NOT: arith.muli
// CHECK:     gpu.module @host_kernel attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>}

// RUN: not kopt %s -mlir-print-nothing 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: '--mlir-print-nothing'

// RUN: not kopt %s -convert-func-to-llvm 2>&1 | FileCheck %s --check-prefix=LOWERING
// LOWERING: tip: --target=cuda

func.func @host(%n: index) attributes {t.map = affine_map<(i) -> (i + 1)>} {
  %a = arith.muli %n, %n : index
  %b = arith.muli %n, %n : index
  gpu.launch blocks(%x, %y, %z) in (%gx = %a, %gy = %b, %gz = %n) threads(%i, %j, %k) in (%sx = %n, %sy = %n, %sz = %n) {
    "t.work"() : () -> ()
    gpu.terminator
  }
  return
}
