; One of everything that the importer reads, for probe.rs.
@plain = global [2 x i16] [i16 258, i16 772], align 32
@special = thread_local externally_initialized constant i8 0

define ptx_kernel void @probe(ptr byval(i24) align 64 %p, i1 %c, i32 %i) memory(none) "key"="value" !dbg !1 {
first:
  call spir_kernel void %p(half 1.5, bfloat 1.5, float -1.5, double 1.5, i1 true, i128 -2, <2 x float> splat (float 1.5))
  call amdgpu_kernel void asm sideeffect "text", "r"(i32 noundef %i) memory(read) [ "tag"() ]
  %add = add nsw i32 %i, 1, !dbg !2
  %trunc = trunc nuw i32 %i to i8
  %div = udiv exact i32 %i, 3
  store volatile i32 %i, ptr %p, align 2
  %pair = cmpxchg ptr %p, i32 1, i32 2 syncscope("agent") release acquire
  %field = extractvalue {i8, [3 x i8]} poison, 1, 2
  %lanes = shufflevector <2 x i8> poison, <2 x i8> poison, <3 x i32> <i32 3, i32 poison, i32 0>
  %element = getelementptr i24, ptr %p, i32 %i
  br i1 %c, label %second, label %third
second:
  switch i32 %i, label %third [ i32 7, label %second ]
third:
  %phi = phi i32 [ 5, %first ], [ 6, %second ]
    #dbg_value(i32 %phi, !4, !DIExpression(), !2)
  ret void
}

!1 = distinct !DISubprogram(name: "name", linkageName: "linkage", file: !5, line: 11, type: !{})
!2 = !DILocation(line: 12, column: 13, scope: !DILexicalBlock(scope: !1, file: !5), inlinedAt: !3)
!3 = !DILocation(line: 14, scope: !1)
!4 = !DILocalVariable(name: "variable", scope: !1, line: 15)
!5 = !DIFile(filename: "file", directory: "folder")
