; Remainders by a reciprocal that a loop does not change.

; RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=SHIFT --implicit-check-not='{_,'
; RUN: kopt %s --target=cuda --features=-high-halves | FileCheck %s --check-prefix=UNPACK
; SHIFT: shr.u64 %high
; UNPACK: mov.b64 {_,

; RUN: kopt-run %s --launch=%S/Inputs/high-halves.toml | FileCheck %s
; RUN: %if cuda-gpu %{ kopt-run %s --launch=%S/Inputs/high-halves.toml --device=cuda | FileCheck %s %}
; CHECK: x: u32[5] = [0, 6, 2, 4, 1]

define ptx_kernel void @remainders(ptr %x, i32 %count, i32 %divisor, i32 %reciprocal) {
entry:
  %m = zext i32 %reciprocal to i64
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %x, i32 %i
  %n = load i32, ptr %at
  %wide = zext i32 %n to i64
  %product = mul i64 %wide, %m
  %shifted = lshr i64 %product, 32
  %quotient = trunc i64 %shifted to i32
  %multiple = mul i32 %quotient, %divisor
  %rest = sub i32 %n, %multiple
  %less = sub i32 %rest, %divisor
  %remainder = call i32 @llvm.umin.i32(i32 %rest, i32 %less)
  store i32 %remainder, ptr %at
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %count
  br i1 %again, label %loop, label %done

done:
  ret void
}
