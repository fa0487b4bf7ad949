; RUN: kopt %s --repair-debug-info --remarks --mlir-print-debuginfo --mlir-print-local-scope 2> %t.remarks | FileCheck %s
; RUN: FileCheck %s --check-prefix=SAID --implicit-check-not=remark: < %t.remarks
; RUN: kopt %s --repair-debug-info --mlir-print-debuginfo | kopt --repair-debug-info --remarks -o %t.again 2>&1 | FileCheck %s --allow-empty --check-prefix=AGAIN
; AGAIN-NOT: remark
; RUN: kopt %s -g --target=cuda | FileCheck %s --check-prefix=PTX
; RUN: %if llvm-tools %{ kopt %s -g --target=cuda --emit=llvm | opt -passes=verify -S 2>&1 | FileCheck %s --check-prefix=LLVM %}

; The two compile units become one.
; LLVM-NOT: warning
; LLVM-COUNT-1: distinct !DICompileUnit
; LLVM-NOT: distinct !DICompileUnit

; CHECK: #mem.flag<"Dwarf Version", warning, 4 : i64>, #mem.flag<"Debug Info Version", warning, 3 : i64>]

; CHECK-LABEL: @whole
; CHECK: mem.store {{.*}} loc(fused<#debug.subprogram<"whole", {{[^>]*}}>>["a.c":2:1])
define void @whole(ptr %p) !dbg !10 {
  store i32 1, ptr %p, !dbg !DILocation(line: 2, column: 1, scope: !10)
  ret void
}

; SAID: remark: 'no_subprogram' had locations but no subprogram
; SAID: remark: a location of 'whole' stood in 'no_subprogram'
; CHECK-LABEL: @no_subprogram
; CHECK: mem.store {{.*}}["a.c":3:1] at fused<#debug.subprogram<"no_subprogram"
; PTX-LABEL: .entry no_subprogram
; PTX: .loc {{[0-9]+}} 3 1
define ptx_kernel void @no_subprogram(ptr %p) {
  store i32 2, ptr %p, !dbg !DILocation(line: 3, column: 1, scope: !10)
  ret void
}

; SAID: remark: a location of 'whole' stood in 'wrong_subprogram'
; CHECK-LABEL: @wrong_subprogram
; CHECK: mem.store {{.*}}["a.c":4:1] at fused<#debug.subprogram<"wrong_subprogram", {{[^>]*}}>>["b.c":20:0]
define ptx_kernel void @wrong_subprogram(ptr %p) !dbg !11 {
  store i32 3, ptr %p, !dbg !DILocation(line: 4, column: 1, scope: !10)
  ret void
}

; SAID: remark: a call in 'call_without_location' had no location
; CHECK-LABEL: @call_without_location
; CHECK: call @whole{{.*}}["b.c":31:1]
define ptx_kernel void @call_without_location(ptr %p) !dbg !12 {
  store i32 4, ptr %p, !dbg !DILocation(line: 31, column: 1, scope: !12)
  call void @whole(ptr %p)
  ret void
}

; SAID: remark: the module had the flag 'Dwarf Version' twice
; SAID: remark: the module had debug info but no flag 'Debug Info Version'
!llvm.dbg.cu = !{!0, !1}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "a.c", directory: ".")
!3 = !DIFile(filename: "b.c", directory: ".")
!4 = !{i32 2, !"Dwarf Version", i32 2}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!10 = distinct !DISubprogram(name: "whole", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!11 = distinct !DISubprogram(name: "wrong_subprogram", file: !3, line: 20, spFlags: DISPFlagDefinition, unit: !1)
!12 = distinct !DISubprogram(name: "call_without_location", file: !3, line: 30, spFlags: DISPFlagDefinition, unit: !1)
