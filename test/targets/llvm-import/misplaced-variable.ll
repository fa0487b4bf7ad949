; RUN: kopt %s | FileCheck %s --implicit-check-not=debug.value

; LLVM accepts a `#dbg_value` that its value does not dominate. That one is dropped.
; CHECK: debug.value #debug.variable<"inside"
; CHECK: debug.value #debug.variable<"parameter"
define void @branching(i32 %x, i1 %is_taken, ptr %out) !dbg !2 {
  br i1 %is_taken, label %taken, label %join
taken:
  %sum = add i32 %x, 1
  #dbg_value(i32 %sum, !DILocalVariable(name: "inside", scope: !2), !DIExpression(), !3)
  store i32 %sum, ptr %out
  br label %join
join:
  #dbg_value(i32 %sum, !DILocalVariable(name: "after", scope: !2), !DIExpression(), !3)
  #dbg_value(i32 %x, !DILocalVariable(name: "parameter", scope: !2), !DIExpression(), !3)
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = distinct !DISubprogram(name: "branching", file: !1, line: 3, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocation(line: 5, column: 3, scope: !2)
