target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@constants = internal addrspace(1) constant [8 x i64] [i64 -8990491737534093679, i64 7668056302861041804, i64 7289340299695665391, i64 430738134029486106, i64 -3415397536515796123, i64 7535626024255934463, i64 -284773942978852900, i64 9127445606027517915], align 8
@tile = internal addrspace(3) global [1024 x i8] undef, align 8

define internal { i64, i92 } @helper72(ptr %region, i32 %arg1, i1 %arg2) {
entry:
  %hash = alloca i64
  %slot3 = alloca [64 x i8], align 16
  %slot5 = alloca i92, align 16
  %slot6 = alloca i1, align 16
  %slot12 = alloca i32, align 16
  store i64 0, ptr %hash
  call void @llvm.memcpy(ptr %slot3, ptr %region, i64 64, i1 false)
  %v4 = sext i1 %arg2 to i92
  store i92 %v4, ptr %slot5, align 16
  store i1 %arg2, ptr %slot6, align 16
  br i1 %arg2, label %exit, label %stay7
stay7:
  store i92 %v4, ptr %slot5, align 16
  store i32 8, ptr %slot12
  %v13 = trunc i32 %arg1 to i8
  %v14 = and i8 %v13, 7
  switch i8 %v14, label %node8 [ i8 0, label %node9 i8 1, label %node10 ]
node8:
  %v16 = load i32, ptr %slot12
  %v17 = sub i32 %v16, 1
  store i32 %v17, ptr %slot12
  %v18 = icmp eq i32 %v16, 0
  br i1 %v18, label %done11, label %on15
on15:
  %v19 = sext i32 %arg1 to i64
  %v20 = icmp ult i64 %v19, %v19
  br i1 %v20, label %node8, label %node8
node9:
  %v22 = load i32, ptr %slot12
  %v23 = sub i32 %v22, 1
  store i32 %v23, ptr %slot12
  %v24 = icmp eq i32 %v22, 0
  br i1 %v24, label %done11, label %on21
on21:
  %v25 = getelementptr inbounds i64, ptr %region, i64 4
  %v26 = load i96, ptr %v25, align 8
  %v27 = trunc i96 %v26 to i64
  %v28 = lshr i96 %v26, 64
  %v29 = trunc i96 %v28 to i64
  %v30 = mul i64 %v27, 3
  %v31 = add i64 %v29, %v30
  %v32 = load i64, ptr %hash
  %v33 = call i64 @llvm.fshl(i64 %v32, i64 %v32, i64 7)
  %v34 = add i64 %v33, %v31
  store i64 %v34, ptr %hash
  %v35 = sext i8 %v13 to i32
  %v36 = and i32 %arg1, %v35
  %v37 = zext i32 %v36 to i64
  %v38 = load i64, ptr %hash
  %v39 = call i64 @llvm.fshl(i64 %v38, i64 %v38, i64 7)
  %v40 = add i64 %v39, %v37
  store i64 %v40, ptr %hash
  %v41 = sext i8 %v13 to i92
  %v42 = icmp sge i92 %v4, %v41
  br i1 %v42, label %node10, label %node8
node10:
  %v44 = load i32, ptr %slot12
  %v45 = sub i32 %v44, 1
  store i32 %v45, ptr %slot12
  %v46 = icmp eq i32 %v44, 0
  br i1 %v46, label %done11, label %on43
on43:
  %v47 = icmp sle i32 %arg1, %arg1
  br i1 %v47, label %node9, label %node9
done11:
  br label %exit
exit:
  %v48 = load i92, ptr %slot5, align 16
  %v49 = trunc i92 %v48 to i64
  %v50 = lshr i92 %v48, 64
  %v51 = trunc i92 %v50 to i64
  %v52 = mul i64 %v49, 3
  %v53 = add i64 %v51, %v52
  %v54 = load i64, ptr %hash
  %v55 = call i64 @llvm.fshl(i64 %v54, i64 %v54, i64 7)
  %v56 = add i64 %v55, %v53
  store i64 %v56, ptr %hash
  %v57 = load i1, ptr %slot6, align 16
  %v58 = zext i1 %v57 to i64
  %v59 = load i64, ptr %hash
  %v60 = call i64 @llvm.fshl(i64 %v59, i64 %v59, i64 7)
  %v61 = add i64 %v60, %v58
  store i64 %v61, ptr %hash
  %v62 = getelementptr inbounds i64, ptr %region, i64 0
  %v63 = load i64, ptr %v62, align 8
  %v64 = load i64, ptr %hash
  %v65 = call i64 @llvm.fshl(i64 %v64, i64 %v64, i64 7)
  %v66 = add i64 %v65, %v63
  store i64 %v66, ptr %hash
  %v67 = getelementptr inbounds i8, ptr %slot3, i64 7
  %v68 = load i64, ptr %v67, align 1
  %v69 = load i64, ptr %hash
  %v70 = call i64 @llvm.fshl(i64 %v69, i64 %v69, i64 7)
  %v71 = add i64 %v70, %v68
  store i64 %v71, ptr %hash
  %v73 = load i64, ptr %hash
  %v74 = insertvalue { i64, i92 } poison, i64 %v73, 0
  %v75 = insertvalue { i64, i92 } %v74, i92 -2475880078570760549798248448, 1
  ret { i64, i92 } %v75
}

define internal { i64, i92 } @helper137(ptr %region, i92 %arg76, i64 %arg77, i32 %arg78) {
entry:
  %hash = alloca i64
  %slot79 = alloca [64 x i8], align 16
  %slot80 = alloca i32, align 16
  %slot81 = alloca i64, align 16
  %slot82 = alloca i92, align 16
  store i64 0, ptr %hash
  call void @llvm.memcpy(ptr %slot79, ptr %region, i64 64, i1 false)
  store i32 %arg78, ptr %slot80, align 16
  store i64 %arg77, ptr %slot81, align 16
  store i92 %arg76, ptr %slot82, align 16
  %v83 = sext i32 %arg78 to i92
  %v84 = and i92 %v83, %arg76
  %v85 = insertelement <2 x i64> splat (i64 -9223372036854775808), i64 %arg77, i32 0
  %v86 = sext i32 %arg78 to i64
  %v87 = insertelement <2 x i64> splat (i64 -9223372036854775808), i64 %v86, i32 1
  %v88 = call <2 x i64> @llvm.ctpop(<2 x i64> %v85)
  %v89 = trunc i64 %arg77 to i32
  %v90 = call { i32, i1 } @llvm.sadd.with.overflow(i32 %v89, i32 %arg78)
  %v91 = extractvalue { i32, i1 } %v90, 1
  %v92 = zext i1 %v91 to i64
  %v93 = load i64, ptr %hash
  %v94 = call i64 @llvm.fshl(i64 %v93, i64 %v93, i64 7)
  %v95 = add i64 %v94, %v92
  store i64 %v95, ptr %hash
  %v96 = extractvalue { i32, i1 } %v90, 0
  %v97 = zext i32 %v96 to i64
  %v98 = load i64, ptr %hash
  %v99 = call i64 @llvm.fshl(i64 %v98, i64 %v98, i64 7)
  %v100 = add i64 %v99, %v97
  store i64 %v100, ptr %hash
  %v101 = add i32 -2147483648, %arg78
  %v102 = zext i32 %v101 to i64
  %v103 = load i64, ptr %hash
  %v104 = call i64 @llvm.fshl(i64 %v103, i64 %v103, i64 7)
  %v105 = add i64 %v104, %v102
  store i64 %v105, ptr %hash
  %v106 = urem i64 %arg77, 31
  %v107 = getelementptr inbounds i16, ptr %region, i64 %v106
  store i32 %v96, ptr %v107, align 2
  br label %exit
exit:
  %v108 = load i32, ptr %slot80, align 16
  %v109 = zext i32 %v108 to i64
  %v110 = load i64, ptr %hash
  %v111 = call i64 @llvm.fshl(i64 %v110, i64 %v110, i64 7)
  %v112 = add i64 %v111, %v109
  store i64 %v112, ptr %hash
  %v113 = load i64, ptr %slot81, align 16
  %v114 = load i64, ptr %hash
  %v115 = call i64 @llvm.fshl(i64 %v114, i64 %v114, i64 7)
  %v116 = add i64 %v115, %v113
  store i64 %v116, ptr %hash
  %v117 = load i92, ptr %slot82, align 16
  %v118 = trunc i92 %v117 to i64
  %v119 = lshr i92 %v117, 64
  %v120 = trunc i92 %v119 to i64
  %v121 = mul i64 %v118, 3
  %v122 = add i64 %v120, %v121
  %v123 = load i64, ptr %hash
  %v124 = call i64 @llvm.fshl(i64 %v123, i64 %v123, i64 7)
  %v125 = add i64 %v124, %v122
  store i64 %v125, ptr %hash
  %v126 = getelementptr inbounds i64, ptr %region, i64 7
  %v127 = load i64, ptr %v126, align 8
  %v128 = load i64, ptr %hash
  %v129 = call i64 @llvm.fshl(i64 %v128, i64 %v128, i64 7)
  %v130 = add i64 %v129, %v127
  store i64 %v130, ptr %hash
  %v131 = and i64 %arg77, 7
  %v132 = getelementptr inbounds i64, ptr %slot79, i64 %v131
  %v133 = load i64, ptr %v132, align 8
  %v134 = load i64, ptr %hash
  %v135 = call i64 @llvm.fshl(i64 %v134, i64 %v134, i64 7)
  %v136 = add i64 %v135, %v133
  store i64 %v136, ptr %hash
  %v138 = load i64, ptr %hash
  %v139 = insertvalue { i64, i92 } poison, i64 %v138, 0
  %v140 = insertvalue { i64, i92 } %v139, i92 %arg76, 1
  ret { i64, i92 } %v140
}

define internal { i64, i64 } @helper207(ptr %region, i92 %arg141, i92 %arg142, i64 %arg143) {
entry:
  %hash = alloca i64
  %slot144 = alloca [64 x i8], align 16
  %slot146 = alloca i1, align 16
  %slot147 = alloca i1, align 16
  %slot148 = alloca i1, align 16
  %slot151 = alloca <4 x i32>, align 16
  store i64 0, ptr %hash
  call void @llvm.memcpy(ptr %slot144, ptr addrspace(1) @constants, i64 64, i1 false)
  %v145 = trunc i64 %arg143 to i1
  store i1 %v145, ptr %slot146, align 16
  store i1 %v145, ptr %slot147, align 16
  store i1 %v145, ptr %slot148, align 16
  %v149 = zext i1 %v145 to i32
  %v150 = insertelement <4 x i32> splat (i32 -512), i32 %v149, i32 1
  store <4 x i32> %v150, ptr %slot151, align 16
  %v152 = trunc i92 %arg141 to i32
  %v153 = and i32 %v152, 3
  %v154 = extractelement <4 x i32> %v150, i32 %v153
  %v155 = add i32 %v154, 1
  %v156 = icmp ugt i32 %v155, 1
  %v157 = select i1 %v156, i32 %v154, i32 1
  %v158 = sdiv i32 %v152, %v157
  %v159 = call i92 @llvm.smin(i92 %arg142, i92 %arg141)
  %v160 = trunc i92 %v159 to i64
  %v161 = lshr i92 %v159, 64
  %v162 = trunc i92 %v161 to i64
  %v163 = mul i64 %v160, 3
  %v164 = add i64 %v162, %v163
  %v165 = load i64, ptr %hash
  %v166 = call i64 @llvm.fshl(i64 %v165, i64 %v165, i64 7)
  %v167 = add i64 %v166, %v164
  store i64 %v167, ptr %hash
  store i1 %v145, ptr %slot146, align 16
  %v168 = trunc i92 %arg142 to i1
  store i1 %v168, ptr %slot146, align 16
  %v169 = icmp ule i64 %arg143, 1
  %v170 = select i1 %v169, i64 %arg143, i64 34359738368
  br label %exit
exit:
  %v171 = load i1, ptr %slot146, align 16
  %v172 = zext i1 %v171 to i64
  %v173 = load i64, ptr %hash
  %v174 = call i64 @llvm.fshl(i64 %v173, i64 %v173, i64 7)
  %v175 = add i64 %v174, %v172
  store i64 %v175, ptr %hash
  %v176 = load i1, ptr %slot147, align 16
  %v177 = zext i1 %v176 to i64
  %v178 = load i64, ptr %hash
  %v179 = call i64 @llvm.fshl(i64 %v178, i64 %v178, i64 7)
  %v180 = add i64 %v179, %v177
  store i64 %v180, ptr %hash
  %v181 = load i1, ptr %slot148, align 16
  %v182 = zext i1 %v181 to i64
  %v183 = load i64, ptr %hash
  %v184 = call i64 @llvm.fshl(i64 %v183, i64 %v183, i64 7)
  %v185 = add i64 %v184, %v182
  store i64 %v185, ptr %hash
  %v186 = load <4 x i32>, ptr %slot151, align 16
  %v187 = bitcast <4 x i32> %v186 to i128
  %v188 = trunc i128 %v187 to i64
  %v189 = lshr i128 %v187, 64
  %v190 = trunc i128 %v189 to i64
  %v191 = mul i64 %v188, 3
  %v192 = add i64 %v190, %v191
  %v193 = load i64, ptr %hash
  %v194 = call i64 @llvm.fshl(i64 %v193, i64 %v193, i64 7)
  %v195 = add i64 %v194, %v192
  store i64 %v195, ptr %hash
  %v196 = urem i64 %arg143, 15
  %v197 = getelementptr inbounds i32, ptr %region, i64 %v196
  %v198 = load i64, ptr %v197, align 4
  %v199 = load i64, ptr %hash
  %v200 = call i64 @llvm.fshl(i64 %v199, i64 %v199, i64 7)
  %v201 = add i64 %v200, %v198
  store i64 %v201, ptr %hash
  %v202 = getelementptr inbounds i64, ptr %slot144, i64 4
  %v203 = load i64, ptr %v202, align 8
  %v204 = load i64, ptr %hash
  %v205 = call i64 @llvm.fshl(i64 %v204, i64 %v204, i64 7)
  %v206 = add i64 %v205, %v203
  store i64 %v206, ptr %hash
  %v208 = load i64, ptr %hash
  %v209 = insertvalue { i64, i64 } poison, i64 %v208, 0
  %v210 = insertvalue { i64, i64 } %v209, i64 %arg143, 1
  ret { i64, i64 } %v210
}

define ptx_kernel void @random(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out, ptr addrspace(1) %counters, ptr byval([8 x i64]) align 8 %table) {
entry:
  %hash = alloca i64
  %slot218 = alloca [64 x i8], align 16
  %slot220 = alloca i1, align 16
  %slot221 = alloca i32, align 16
  %slot222 = alloca i1, align 16
  %slot223 = alloca i64, align 16
  %slot307 = alloca i32, align 16
  store i64 0, ptr %hash
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v211 = mul nuw i32 %group, %size
  %id = add nuw i32 %v211, %item
  %mine = getelementptr inbounds [16 x i64], ptr addrspace(1) %out, i32 %id
  %shared = getelementptr inbounds [64 x i8], ptr addrspace(3) @tile, i32 %item
  %v212 = trunc i32 %group to i8
  call void @llvm.memset(ptr addrspace(3) %shared, i8 %v212, i64 64, i1 false)
  %v213 = getelementptr inbounds i64, ptr addrspace(1) %in, i64 7
  %v214 = load i64, ptr addrspace(1) %v213, align 8
  %v215 = zext i32 %id to i64
  %v216 = mul i64 %v215, -4040186808932094641
  %v217 = xor i64 %v214, %v216
  call void @llvm.memset(ptr %slot218, i8 98, i64 64, i1 false)
  %v219 = trunc i8 %v212 to i1
  store i1 %v219, ptr %slot220, align 16
  store i32 1, ptr %slot221, align 16
  store i1 %v219, ptr %slot222, align 16
  store i64 %v217, ptr %slot223, align 16
  %v224 = call i1 @llvm.uadd.sat(i1 %v219, i1 %v219)
  %v225 = zext i1 %v224 to i64
  %v226 = load i64, ptr %hash
  %v227 = call i64 @llvm.fshl(i64 %v226, i64 %v226, i64 7)
  %v228 = add i64 %v227, %v225
  store i64 %v228, ptr %hash
  %v238 = mul i16 2, 1
  %v239 = add i16 0, %v238
  %v240 = zext i1 %v224 to i92
  br label %head229
head229:
  %i233 = phi i16 [ 0, %entry ], [ %next234, %latch231 ]
  %a235 = phi i92 [ %v240, %entry ], [ %b236, %latch231 ]
  %b236 = phi i92 [ %v240, %entry ], [ %carried237, %latch231 ]
  %v241 = icmp slt i16 %i233, %v239
  br i1 %v241, label %body230, label %done232
body230:
  %v242 = icmp slt i1 %v219, 0
  %v243 = zext i1 %v242 to i64
  %v244 = load i64, ptr %hash
  %v245 = call i64 @llvm.fshl(i64 %v244, i64 %v244, i64 7)
  %v246 = add i64 %v245, %v243
  store i64 %v246, ptr %hash
  %v250 = icmp ult i92 %a235, -1
  br i1 %v250, label %arm247, label %arm248
arm247:
  %v251 = mul i64 %v217, -592137305557002737
  %v252 = load i1, ptr %slot222, align 16
  %v253 = zext i1 %v252 to i64
  %v254 = load i64, ptr %hash
  %v255 = call i64 @llvm.fshl(i64 %v254, i64 %v254, i64 7)
  %v256 = add i64 %v255, %v253
  store i64 %v256, ptr %hash
  br i1 0, label %done232, label %stay257
stay257:
  %v258 = call ptr @julia.get_pgcstack()
  %v259 = call ptr addrspace(10) @julia.gc_alloc_obj(ptr %v258, i64 64, ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10)))
  %v260 = addrspacecast ptr addrspace(10) %v259 to ptr addrspace(11)
  call void @llvm.memset(ptr addrspace(11) %v260, i8 %v212, i64 64, i1 false)
  %v261 = addrspacecast ptr addrspace(11) %v260 to ptr
  br label %join249
arm248:
  %v262 = zext i1 %v224 to i64
  %v263 = insertelement <2 x i64> splat (i64 0), i64 %v262, i32 1
  %v264 = and <2 x i64> %v263, splat (i64 63)
  %v265 = ashr <2 x i64> %v263, %v264
  %v266 = bitcast <2 x i64> %v265 to i128
  %v267 = trunc i128 %v266 to i64
  %v268 = lshr i128 %v266, 64
  %v269 = trunc i128 %v268 to i64
  %v270 = mul i64 %v267, 3
  %v271 = add i64 %v269, %v270
  %v272 = load i64, ptr %hash
  %v273 = call i64 @llvm.fshl(i64 %v272, i64 %v272, i64 7)
  %v274 = add i64 %v273, %v271
  store i64 %v274, ptr %hash
  br label %join249
join249:
  %v275 = phi i64 [ %v217, %stay257 ], [ -196247243726199993, %arm248 ]
  %v276 = phi ptr [ %v261, %stay257 ], [ %slot218, %arm248 ]
  %v277 = load i64, ptr %hash
  %v278 = call i64 @llvm.fshl(i64 %v277, i64 %v277, i64 7)
  %v279 = add i64 %v278, %v275
  store i64 %v279, ptr %hash
  %v280 = call i92 @llvm.fshr(i92 2417851639229258349412352, i92 %a235, i92 802409018600399907033067473)
  %v281 = trunc i92 %v280 to i64
  %v282 = lshr i92 %v280, 64
  %v283 = trunc i92 %v282 to i64
  %v284 = mul i64 %v281, 3
  %v285 = add i64 %v283, %v284
  %v286 = load i64, ptr %hash
  %v287 = call i64 @llvm.fshl(i64 %v286, i64 %v286, i64 7)
  %v288 = add i64 %v287, %v285
  store i64 %v288, ptr %hash
  br label %latch231
latch231:
  %v289 = icmp sge i32 %size, %group
  %carried237 = select i1 %v289, i92 %a235, i92 %a235
  %next234 = add i16 %i233, 1
  br label %head229
done232:
  %v290 = trunc i92 %a235 to i64
  %v291 = lshr i92 %a235, 64
  %v292 = trunc i92 %v291 to i64
  %v293 = mul i64 %v290, 3
  %v294 = add i64 %v292, %v293
  %v295 = load i64, ptr %hash
  %v296 = call i64 @llvm.fshl(i64 %v295, i64 %v295, i64 7)
  %v297 = add i64 %v296, %v294
  store i64 %v297, ptr %hash
  %v301 = icmp ule i92 %v240, %v240
  br i1 %v301, label %arm298, label %arm299
arm298:
  store i32 2, ptr %slot307
  %v308 = and i32 %size, 7
  switch i32 %v308, label %node302 [ i32 1, label %node303 i32 2, label %node304 i32 3, label %node305 ]
node302:
  %v310 = load i32, ptr %slot307
  %v311 = sub i32 %v310, 1
  store i32 %v311, ptr %slot307
  %v312 = icmp eq i32 %v310, 0
  br i1 %v312, label %done306, label %on309
on309:
  %v313 = sext i8 %v212 to i92
  %v314 = icmp slt i92 %b236, %v313
  br i1 %v314, label %node303, label %node302
node303:
  %v316 = load i32, ptr %slot307
  %v317 = sub i32 %v316, 1
  store i32 %v317, ptr %slot307
  %v318 = icmp eq i32 %v316, 0
  br i1 %v318, label %done306, label %on315
on315:
  %v319 = add i64 %v217, 1
  %v320 = icmp ugt i64 %v319, 1
  %v321 = select i1 %v320, i64 %v217, i64 1
  %v322 = srem i64 %v217, %v321
  %v323 = load i64, ptr %hash
  %v324 = call i64 @llvm.fshl(i64 %v323, i64 %v323, i64 7)
  %v325 = add i64 %v324, %v322
  store i64 %v325, ptr %hash
  %v326 = trunc i92 %v240 to i1
  %v327 = icmp ne i1 %v224, %v326
  %v328 = select i1 %v327, i92 %b236, i92 %a235
  %v333 = and i8 %v212, 7
  switch i8 %v333, label %arm329 [ i8 3, label %arm330 i8 4, label %arm331 ]
arm329:
  %v334 = sub i64 %v322, %v322
  %v335 = load i64, ptr %hash
  %v336 = call i64 @llvm.fshl(i64 %v335, i64 %v335, i64 7)
  %v337 = add i64 %v336, %v334
  store i64 %v337, ptr %hash
  %v338 = ashr i32 %item, 8
  %v339 = zext i32 %v338 to i64
  %v340 = load i64, ptr %hash
  %v341 = call i64 @llvm.fshl(i64 %v340, i64 %v340, i64 7)
  %v342 = add i64 %v341, %v339
  store i64 %v342, ptr %hash
  br label %join332
arm330:
  %v343 = add i1 %v219, 0
  %v344 = zext i1 %v343 to i64
  %v345 = load i64, ptr %hash
  %v346 = call i64 @llvm.fshl(i64 %v345, i64 %v345, i64 7)
  %v347 = add i64 %v346, %v344
  store i64 %v347, ptr %hash
  br label %join332
arm331:
  %v348 = and i64 %v322, 15
  %v349 = getelementptr inbounds i32, ptr addrspace(1) %mine, i64 %v348
  %v350 = atomicrmw sub ptr addrspace(1) %v349, i32 %size acquire
  %v351 = zext i32 %v350 to i64
  %v352 = load i64, ptr %hash
  %v353 = call i64 @llvm.fshl(i64 %v352, i64 %v352, i64 7)
  %v354 = add i64 %v353, %v351
  store i64 %v354, ptr %hash
  %v355 = addrspacecast ptr addrspace(1) %mine to ptr
  br label %join332
join332:
  %v356 = phi i92 [ %b236, %arm329 ], [ %v328, %arm330 ], [ %b236, %arm331 ]
  %v357 = phi ptr [ %slot218, %arm329 ], [ %slot218, %arm330 ], [ %v355, %arm331 ]
  %v358 = trunc i92 %v356 to i64
  %v359 = lshr i92 %v356, 64
  %v360 = trunc i92 %v359 to i64
  %v361 = mul i64 %v358, 3
  %v362 = add i64 %v360, %v361
  %v363 = load i64, ptr %hash
  %v364 = call i64 @llvm.fshl(i64 %v363, i64 %v363, i64 7)
  %v365 = add i64 %v364, %v362
  store i64 %v365, ptr %hash
  %v366 = icmp eq i32 %size, %item
  br i1 %v366, label %node303, label %node303
node304:
  %v368 = load i32, ptr %slot307
  %v369 = sub i32 %v368, 1
  store i32 %v369, ptr %slot307
  %v370 = icmp eq i32 %v368, 0
  br i1 %v370, label %done306, label %on367
on367:
  %v371 = getelementptr inbounds i64, ptr addrspace(3) %shared, i32 2
  %v372 = load <3 x i32>, ptr addrspace(3) %v371, align 8
  %v373 = bitcast <3 x i32> %v372 to i96
  %v374 = trunc i96 %v373 to i64
  %v375 = lshr i96 %v373, 64
  %v376 = trunc i96 %v375 to i64
  %v377 = mul i64 %v374, 3
  %v378 = add i64 %v376, %v377
  %v379 = load i64, ptr %hash
  %v380 = call i64 @llvm.fshl(i64 %v379, i64 %v379, i64 7)
  %v381 = add i64 %v380, %v378
  store i64 %v381, ptr %hash
  %v382 = trunc i32 %size to i1
  %v383 = call i1 @llvm.cttz(i1 %v382, i1 false)
  %v384 = zext i1 %v383 to i64
  %v385 = load i64, ptr %hash
  %v386 = call i64 @llvm.fshl(i64 %v385, i64 %v385, i64 7)
  %v387 = add i64 %v386, %v384
  store i64 %v387, ptr %hash
  %v388 = icmp sle i32 %item, 2147483647
  br i1 %v388, label %node304, label %node303
node305:
  %v390 = load i32, ptr %slot307
  %v391 = sub i32 %v390, 1
  store i32 %v391, ptr %slot307
  %v392 = icmp eq i32 %v390, 0
  br i1 %v392, label %done306, label %on389
on389:
  %v393 = urem i64 %v217, 33
  %v394 = getelementptr inbounds i8, ptr %slot218, i64 20
  call void @llvm.memset(ptr %v394, i8 %v212, i64 %v393, i1 false)
  %v395 = urem i64 %v217, 9
  %v396 = getelementptr inbounds i32, ptr addrspace(3) %shared, i64 %v395
  %v397 = urem i32 %size, 9
  %v398 = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %v397
  call void @llvm.memcpy(ptr addrspace(3) %v396, ptr addrspace(1) %v398, i64 26, i1 false)
  %v404 = and i8 %v212, 7
  switch i8 %v404, label %arm399 [ i8 1, label %arm400 i8 2, label %arm401 i8 3, label %arm402 ]
arm399:
  %v405 = or i92 %a235, %b236
  %v406 = trunc i92 %v405 to i64
  %v407 = lshr i92 %v405, 64
  %v408 = trunc i92 %v407 to i64
  %v409 = mul i64 %v406, 3
  %v410 = add i64 %v408, %v409
  %v411 = load i64, ptr %hash
  %v412 = call i64 @llvm.fshl(i64 %v411, i64 %v411, i64 7)
  %v413 = add i64 %v412, %v410
  store i64 %v413, ptr %hash
  %v414 = sext i32 %item to i64
  %v415 = call { i64, i92 } @helper137(ptr %slot218, i92 %v240, i64 %v414, i32 %group)
  %v416 = extractvalue { i64, i92 } %v415, 0
  %v417 = load i64, ptr %hash
  %v418 = call i64 @llvm.fshl(i64 %v417, i64 %v417, i64 7)
  %v419 = add i64 %v418, %v416
  store i64 %v419, ptr %hash
  %v420 = extractvalue { i64, i92 } %v415, 1
  %v421 = trunc i92 %v420 to i64
  %v422 = lshr i92 %v420, 64
  %v423 = trunc i92 %v422 to i64
  %v424 = mul i64 %v421, 3
  %v425 = add i64 %v423, %v424
  %v426 = load i64, ptr %hash
  %v427 = call i64 @llvm.fshl(i64 %v426, i64 %v426, i64 7)
  %v428 = add i64 %v427, %v425
  store i64 %v428, ptr %hash
  %v429 = urem i64 %v416, 33
  %v430 = getelementptr inbounds i8, ptr %slot218, i64 %v429
  %v431 = trunc i32 %group to i8
  call void @llvm.memset(ptr %v430, i8 %v431, i64 10, i1 false)
  br label %join403
arm400:
  %v432 = trunc i92 %v240 to i64
  %v433 = call i64 @llvm.umax(i64 %v217, i64 %v432)
  %v434 = load i64, ptr %hash
  %v435 = call i64 @llvm.fshl(i64 %v434, i64 %v434, i64 7)
  %v436 = add i64 %v435, %v433
  store i64 %v436, ptr %hash
  %v437 = addrspacecast ptr addrspace(1) %mine to ptr
  br label %join403
arm401:
  %v438 = icmp slt i92 %v240, %b236
  %v439 = select i1 %v438, i92 %v240, i92 %b236
  %v440 = trunc i92 %v439 to i64
  %v441 = lshr i92 %v439, 64
  %v442 = trunc i92 %v441 to i64
  %v443 = mul i64 %v440, 3
  %v444 = add i64 %v442, %v443
  %v445 = load i64, ptr %hash
  %v446 = call i64 @llvm.fshl(i64 %v445, i64 %v445, i64 7)
  %v447 = add i64 %v446, %v444
  store i64 %v447, ptr %hash
  store i64 %v217, ptr %slot223, align 16
  %v448 = addrspacecast ptr addrspace(3) %shared to ptr
  br label %join403
arm402:
  %v449 = addrspacecast ptr addrspace(1) %mine to ptr
  br label %join403
join403:
  %v450 = phi i92 [ %v240, %arm399 ], [ %v240, %arm400 ], [ %b236, %arm401 ], [ 1, %arm402 ]
  %v451 = phi ptr [ %slot218, %arm399 ], [ %v437, %arm400 ], [ %v448, %arm401 ], [ %v449, %arm402 ]
  %v452 = trunc i92 %v450 to i64
  %v453 = lshr i92 %v450, 64
  %v454 = trunc i92 %v453 to i64
  %v455 = mul i64 %v452, 3
  %v456 = add i64 %v454, %v455
  %v457 = load i64, ptr %hash
  %v458 = call i64 @llvm.fshl(i64 %v457, i64 %v457, i64 7)
  %v459 = add i64 %v458, %v456
  store i64 %v459, ptr %hash
  %v460 = urem i64 %v217, 7
  %v461 = getelementptr inbounds i64, ptr %v451, i64 %v460
  %v462 = load i96, ptr %v461, align 8
  %v463 = trunc i96 %v462 to i64
  %v464 = lshr i96 %v462, 64
  %v465 = trunc i96 %v464 to i64
  %v466 = mul i64 %v463, 3
  %v467 = add i64 %v465, %v466
  %v468 = load i64, ptr %hash
  %v469 = call i64 @llvm.fshl(i64 %v468, i64 %v468, i64 7)
  %v470 = add i64 %v469, %v467
  store i64 %v470, ptr %hash
  %v471 = sext i96 %v462 to i128
  %v472 = and i128 %v471, 7
  switch i128 %v472, label %node304 [ i128 3, label %node303 i128 4, label %node304 ]
done306:
  %v473 = call ptr @julia.get_pgcstack()
  %v474 = call ptr addrspace(10) @julia.gc_alloc_obj(ptr %v473, i64 64, ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10)))
  %v475 = addrspacecast ptr addrspace(10) %v474 to ptr addrspace(11)
  call void @llvm.memcpy(ptr addrspace(11) %v475, ptr addrspace(3) %shared, i64 64, i1 false)
  %v476 = sub i92 %a235, %v240
  store i1 %v219, ptr %slot222, align 16
  %v477 = trunc i92 %v240 to i32
  %v478 = insertelement <4 x i32> splat (i32 262143), i32 %v477, i32 3
  br label %join300
arm299:
  %v479 = trunc i92 %a235 to i32
  %v480 = insertelement <4 x i32> splat (i32 -2147483648), i32 %v479, i32 3
  br label %join300
join300:
  %v481 = phi <4 x i32> [ %v478, %done306 ], [ %v480, %arm299 ]
  br label %exit
exit:
  %v482 = load i1, ptr %slot220, align 16
  %v483 = zext i1 %v482 to i64
  %v484 = load i64, ptr %hash
  %v485 = call i64 @llvm.fshl(i64 %v484, i64 %v484, i64 7)
  %v486 = add i64 %v485, %v483
  store i64 %v486, ptr %hash
  %v487 = load i32, ptr %slot221, align 16
  %v488 = zext i32 %v487 to i64
  %v489 = load i64, ptr %hash
  %v490 = call i64 @llvm.fshl(i64 %v489, i64 %v489, i64 7)
  %v491 = add i64 %v490, %v488
  store i64 %v491, ptr %hash
  %v492 = load i1, ptr %slot222, align 16
  %v493 = zext i1 %v492 to i64
  %v494 = load i64, ptr %hash
  %v495 = call i64 @llvm.fshl(i64 %v494, i64 %v494, i64 7)
  %v496 = add i64 %v495, %v493
  store i64 %v496, ptr %hash
  %v497 = load i64, ptr %slot223, align 16
  %v498 = load i64, ptr %hash
  %v499 = call i64 @llvm.fshl(i64 %v498, i64 %v498, i64 7)
  %v500 = add i64 %v499, %v497
  store i64 %v500, ptr %hash
  %v501 = and i64 %v217, 7
  %v502 = getelementptr inbounds i64, ptr addrspace(3) %shared, i64 %v501
  %v503 = load i64, ptr addrspace(3) %v502, align 8
  %v504 = load i64, ptr %hash
  %v505 = call i64 @llvm.fshl(i64 %v504, i64 %v504, i64 7)
  %v506 = add i64 %v505, %v503
  store i64 %v506, ptr %hash
  %v507 = getelementptr inbounds i64, ptr %slot218, i32 0
  %v508 = load i64, ptr %v507, align 8
  %v509 = load i64, ptr %hash
  %v510 = call i64 @llvm.fshl(i64 %v509, i64 %v509, i64 7)
  %v511 = add i64 %v510, %v508
  store i64 %v511, ptr %hash
  %v512 = load i64, ptr %hash
  %v513 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 8
  store i64 %v512, ptr addrspace(1) %v513, align 8
  %v514 = load i1, ptr %slot220, align 16
  %v515 = zext i1 %v514 to i64
  %v516 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 9
  store i64 %v515, ptr addrspace(1) %v516, align 8
  %v517 = load i32, ptr %slot221, align 16
  %v518 = zext i32 %v517 to i64
  %v519 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 10
  store i64 %v518, ptr addrspace(1) %v519, align 8
  %v520 = load i1, ptr %slot222, align 16
  %v521 = zext i1 %v520 to i64
  %v522 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 11
  store i64 %v521, ptr addrspace(1) %v522, align 8
  %v523 = load i64, ptr %slot223, align 16
  %v524 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 12
  store i64 %v523, ptr addrspace(1) %v524, align 8
  ret void
}

declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))
declare ptr @julia.get_pgcstack()
