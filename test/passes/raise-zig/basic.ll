; RUN: kopt %s --raise-zig | FileCheck %s

; CHECK-LABEL: outOfBounds
; CHECK-NEXT:    debug.throw "bounds" "out of bounds"
define void @"debug.FullPanic((function 'defaultPanic')).outOfBounds"(i64 %index, i64 %length) {
  call void @format(i64 %index)
  unreachable
}

; The user's own handler runs.
; CHECK-LABEL: 'mine'
; CHECK-NEXT:    call @format
define void @"debug.FullPanic((function 'mine')).outOfBounds"(i64 %index, i64 %length) {
  call void @format(i64 %index)
  unreachable
}

declare void @format(i64)
