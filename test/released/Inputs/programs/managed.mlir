// What the front end of a garbage-collected language might emit. Each work-item boxes its number,
// hashes it with a 128-bit product, and counts the hash in one of four bins.
//
//     kopt-run examples/managed.mlir --launch=examples/managed.toml --pass-pipeline='builtin.module(
//       set-target{name=opencl},inline,expand-intrinsics,legalize-wide-int,eliminate-allocations,repair-debug-info)'

!ref = !mem.ptr<generic>
#count = #debug.subprogram<"count", linkage = "count", file = "count.lang", line = 1>

func.func private @box(%x: i64) -> !ref {
  %size = arith.constant 8 : i64
  %box = mem.new %size
  mem.store %x, %box align 8 : i64, !ref
  return %box : !ref
}

// The top half of a product with 2^64 / phi.
func.func private @hash(%box: !ref) -> i64 {
  %x = mem.load %box align 8 : !ref -> i64
  %wide = arith.extui %x : i64 to i128
  %golden = arith.constant 11400714819323198485 : i128
  %product = arith.muli %wide, %golden : i128
  %half = arith.constant 64 : i128
  %high = arith.shrui %product, %half : i128
  %hash = arith.trunci %high : i128 to i64
  return %hash : i64
}

// The kernel's own location lacks the subprogram that one of its ops has, which is repaired.
func.func @count(%bins: !mem.ptr<global>, %length: i64) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %i = arith.index_cast %id : index to i64
  %box = func.call @box(%i) : (i64) -> !ref
  %hash = func.call @hash(%box) : (!ref) -> i64

  %real = arith.uitofp %hash : i64 to f32
  %three = arith.constant 3.0 : f32
  %grown = arith.addf %real, %three : f32
  %log = math.log %grown : f32
  %bin = arith.fptoui %log : f32 to i64
  %is_inside = arith.cmpi ult, %bin, %length : i64
  debug.assert %is_inside, "bounds" "there is no such bin" loc(fused<#count>["count.lang":4:3])

  %four = arith.constant 4 : i64
  %bytes = arith.muli %bin, %four : i64
  %place = mem.offset inbounds %bins, %bytes : !mem.ptr<global>
  %one = arith.constant 1 : i32
  %old = atomic.rmw add %place, %one relaxed device : !mem.ptr<global>, i32
  return
}
