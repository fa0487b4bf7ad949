; What `code_llvm` prints with `optimize=true`: no name of the runtime, a poll for a safepoint, and only a
; declaration of the method that throws.
; RUN: kopt %s --kernel=run --raise-julia | FileCheck %s --implicit-check-not=atomic.fence
; RUN: echo "buffers.out = { type = 'i64', shape = [2] }" > %t.toml
; RUN: echo "launch = [{ kernel = 'run', grid = [1], block = [1], args = [{ buffer = 'out' }, { i64 = 1 }] }]" >> %t.toml
; RUN: kopt-run %s --kernel=run --launch=%t.toml --device=host | FileCheck %s --check-prefix=HOST

; CHECK-LABEL: @run
; CHECK-NOT:   mem.load
; CHECK:       debug.throw "bounds" "BoundsError: thrown by `throw_boundserror`"
; HOST:        [0, 7]
define swiftcc void @run(ptr nonnull swiftself %pgcstack, ptr %out, i64 %i) {
  %ptls_field = getelementptr inbounds i8, ptr %pgcstack, i64 16
  %ptls = load ptr, ptr %ptls_field
  %safepoint_field = getelementptr inbounds i8, ptr %ptls, i64 16
  %safepoint = load ptr, ptr %safepoint_field
  fence syncscope("singlethread") seq_cst
  %poll = load volatile i64, ptr %safepoint
  fence syncscope("singlethread") seq_cst
  %is_inside = icmp ult i64 %i, 2
  br i1 %is_inside, label %pass, label %fail
fail:
  call swiftcc void @j_throw_boundserror_596(ptr swiftself %pgcstack, i64 %i)
  unreachable
pass:
  %at = getelementptr i64, ptr %out, i64 %i
  store i64 7, ptr %at
  ret void
}

declare swiftcc void @j_throw_boundserror_596(ptr swiftself, i64)
