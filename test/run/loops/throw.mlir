// A kernel that can throw is tiled, and its exception names the work-item and the line as before.

// DEFINE: %{launch} = %S/Inputs/throw.toml
// RUN: kopt %s --target=cuda --specialize=%{launch} --schedule=tiled:0 --emit=mlir --mlir-print-debuginfo -o %t.mlir \
// RUN:   --mlir-print-ir-after=jam-work-items 2>&1 | FileCheck %s --check-prefix=JAMMED
// RUN: not kopt-run %s --launch=%{launch} --device=interp 2>&1 | FileCheck %s
// RUN: not kopt-run %t.mlir --launch=%{launch} --device=interp 2>&1 | FileCheck %s
// RUN: not kopt-run %s --launch=%{launch} --device=host --specialize=%{launch} --schedule=tiled:0 2>&1 | FileCheck %s

// JAMMED:     launch.preferred_geometry
// JAMMED-NOT: launch.independent
// JAMMED:     debug.throw_for "bounds"
// JAMMED-NOT: launch.independent

// CHECK:      raised an exception: bounds
// CHECK-NEXT: by work-item [5, 3, 0] of workgroup [18, 50, 0]
// CHECK-NEXT: throw.mlir:[[@LINE+11]]
func.func @checked(%a: memref<320x320xi32>) attributes {gpu.kernel} {
  %x = gpu.global_id x
  %y = gpu.global_id y
  %zero = memref.load %a[%y, %x] : memref<320x320xi32>
  %hidden = arith.index_cast %zero : i32 to index
  %width = arith.constant 320 : index
  %row = arith.muli %y, %width : index
  %item = arith.addi %row, %x : index
  %sum = arith.addi %item, %hidden : index
  %is_fine = func.call @differs(%sum) : (index) -> i1
  debug.assert %is_fine, "bounds" ""
  %value = arith.index_cast %sum : index to i32
  memref.store %value, %a[%y, %x] : memref<320x320xi32>
  return
}

// From the work-item at x = 293, y = 203.
func.func private @differs(%item: index) -> i1 {
  %culprit = arith.constant 65253 : index
  %differs = arith.cmpi ne, %item, %culprit : index
  return %differs : i1
}
