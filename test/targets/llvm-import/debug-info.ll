; RUN: kopt %s --mlir-print-debuginfo | kopt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

; CHECK: mem.alloca 4 align 4 {debug.variable = #debug.variable<"slot", line = 4>}
; CHECK: debug.value #debug.variable<"x", line = 3> = %arg0
; CHECK: mem.store {{.*}} loc(callsite(fused<#debug.subprogram<"inner", {{.*}}>["a.c":11:2] at fused<#debug.subprogram<"outer", {{.*}}>["a.c":5:3]))
define void @outer(i32 %x) !dbg !3 {
  %slot = alloca i32
  #dbg_declare(ptr %slot, !DILocalVariable(name: "slot", scope: !3, line: 4), !DIExpression(), !5)
  #dbg_value(i32 %x, !DILocalVariable(name: "x", scope: !3, line: 3), !DIExpression(), !5)
  store i32 %x, ptr %slot, !dbg !DILocation(line: 11, column: 2, scope: !DILexicalBlock(scope: !4, file: !1), inlinedAt: !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!3 = distinct !DISubprogram(name: "outer", file: !1, line: 3, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "inner", file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 5, column: 3, scope: !3)
