target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@constants = internal addrspace(1) constant [8 x i64] [i64 -2792995315194754713, i64 -3394837902907958184, i64 3414308378920638379, i64 4427594649226342509, i64 9103146439113811384, i64 -4684195468871584108, i64 6086750985701901022, i64 6188515877517418520], align 8
@tile = internal addrspace(3) global [1024 x i8] undef, align 8

define internal { i64, i32 } @helper90(ptr %region, <3 x float> %arg1, i32 %arg2) {
entry:
  %hash = alloca i64
  %slot3 = alloca [64 x i8], align 16
  %slot10 = alloca i64, align 16
  %slot11 = alloca float, align 16
  %slot17 = alloca i128, align 16
  %slot18 = alloca float, align 16
  store i64 0, ptr %hash
  %v4 = urem i32 %arg2, 3
  %v5 = extractelement <3 x float> %arg1, i32 %v4
  %v6 = call float @llvm.fabs(float %v5)
  %v7 = fcmp olt float %v6, 0x4060000000000000
  %v8 = fptosi float %v5 to i8
  %v9 = select i1 %v7, i8 %v8, i8 1
  call void @llvm.memset(ptr %slot3, i8 %v9, i64 64, i1 false)
  store i64 -2960298671127379179, ptr %slot10, align 16
  store float 0x400D800000000000, ptr %slot11, align 16
  %v12 = extractelement <3 x float> %arg1, i32 2
  %v13 = call float @llvm.fabs(float %v12)
  %v14 = fcmp olt float %v13, 0x47D0000000000000
  %v15 = fptosi float %v12 to i128
  %v16 = select i1 %v14, i128 %v15, i128 1
  store i128 %v16, ptr %slot17, align 16
  store float 0x4033000000000000, ptr %slot18, align 16
  %v19 = trunc i128 %v16 to i64
  %v20 = and i64 %v19, 71777214294589695
  %v21 = shl i64 %v20, 8
  %v22 = lshr i64 %v19, 8
  %v23 = and i64 %v22, 71777214294589695
  %v24 = or i64 %v21, %v23
  %v25 = and i64 %v24, 281470681808895
  %v26 = shl i64 %v25, 16
  %v27 = lshr i64 %v24, 16
  %v28 = and i64 %v27, 281470681808895
  %v29 = or i64 %v26, %v28
  %v30 = and i64 %v29, 4294967295
  %v31 = shl i64 %v30, 32
  %v32 = lshr i64 %v29, 32
  %v33 = and i64 %v32, 4294967295
  %v34 = or i64 %v31, %v33
  %v35 = sub i32 %arg2, %arg2
  %v36 = zext i32 %v35 to i64
  %v37 = load i64, ptr %hash
  %v38 = call i64 @llvm.fshl(i64 %v37, i64 %v37, i64 7)
  %v39 = add i64 %v38, %v36
  store i64 %v39, ptr %hash
  %v40 = load float, ptr %slot11, align 16
  %v41 = sitofp i64 %v19 to float
  %v42 = fcmp ord float %v41, %v41
  %v43 = select i1 %v42, float %v41, float 0x4058C00000000000
  store float %v43, ptr %slot18, align 16
  %v44 = and i32 %v35, 15
  %v45 = getelementptr inbounds i32, ptr %slot3, i32 %v44
  %v46 = load float, ptr %v45, align 4
  %v47 = fcmp ord float %v46, %v46
  %v48 = select i1 %v47, float %v46, float 0x403D400000000000
  %v49 = bitcast float %v48 to i32
  %v50 = zext i32 %v49 to i64
  %v51 = load i64, ptr %hash
  %v52 = call i64 @llvm.fshl(i64 %v51, i64 %v51, i64 7)
  %v53 = add i64 %v52, %v50
  store i64 %v53, ptr %hash
  br label %exit
exit:
  %v54 = load i64, ptr %slot10, align 16
  %v55 = load i64, ptr %hash
  %v56 = call i64 @llvm.fshl(i64 %v55, i64 %v55, i64 7)
  %v57 = add i64 %v56, %v54
  store i64 %v57, ptr %hash
  %v58 = load float, ptr %slot11, align 16
  %v59 = bitcast float %v58 to i32
  %v60 = zext i32 %v59 to i64
  %v61 = load i64, ptr %hash
  %v62 = call i64 @llvm.fshl(i64 %v61, i64 %v61, i64 7)
  %v63 = add i64 %v62, %v60
  store i64 %v63, ptr %hash
  %v64 = load i128, ptr %slot17, align 16
  %v65 = trunc i128 %v64 to i64
  %v66 = lshr i128 %v64, 64
  %v67 = trunc i128 %v66 to i64
  %v68 = mul i64 %v65, 3
  %v69 = add i64 %v67, %v68
  %v70 = load i64, ptr %hash
  %v71 = call i64 @llvm.fshl(i64 %v70, i64 %v70, i64 7)
  %v72 = add i64 %v71, %v69
  store i64 %v72, ptr %hash
  %v73 = load float, ptr %slot18, align 16
  %v74 = bitcast float %v73 to i32
  %v75 = zext i32 %v74 to i64
  %v76 = load i64, ptr %hash
  %v77 = call i64 @llvm.fshl(i64 %v76, i64 %v76, i64 7)
  %v78 = add i64 %v77, %v75
  store i64 %v78, ptr %hash
  %v79 = getelementptr inbounds i64, ptr %region, i64 5
  %v80 = load i64, ptr %v79, align 8
  %v81 = load i64, ptr %hash
  %v82 = call i64 @llvm.fshl(i64 %v81, i64 %v81, i64 7)
  %v83 = add i64 %v82, %v80
  store i64 %v83, ptr %hash
  %v84 = and i32 %arg2, 7
  %v85 = getelementptr inbounds i64, ptr %slot3, i32 %v84
  %v86 = load i64, ptr %v85, align 8
  %v87 = load i64, ptr %hash
  %v88 = call i64 @llvm.fshl(i64 %v87, i64 %v87, i64 7)
  %v89 = add i64 %v88, %v86
  store i64 %v89, ptr %hash
  %v91 = load i64, ptr %hash
  %v92 = insertvalue { i64, i32 } poison, i64 %v91, 0
  %v93 = insertvalue { i64, i32 } %v92, i32 %arg2, 1
  ret { i64, i32 } %v93
}

define internal { i64, i32 } @helper151(ptr %region, i128 %arg94) alwaysinline {
entry:
  %hash = alloca i64
  %slot95 = alloca [64 x i8], align 16
  %slot99 = alloca float, align 16
  store i64 0, ptr %hash
  call void @llvm.memcpy(ptr %slot95, ptr %region, i64 64, i1 false)
  %v96 = sitofp i128 %arg94 to float
  %v97 = fcmp ord float %v96, %v96
  %v98 = select i1 %v97, float %v96, float 0xC00F000000000000
  store float %v98, ptr %slot99, align 16
  %v100 = getelementptr inbounds i8, ptr addrspace(1) @constants, i64 17
  %v101 = load <4 x float>, ptr addrspace(1) %v100, align 1
  %v102 = fcmp ord <4 x float> %v101, %v101
  %v103 = select <4 x i1> %v102, <4 x float> %v101, <4 x float> splat (float 0x4008000000000000)
  %v104 = bitcast <4 x float> %v103 to i128
  %v105 = trunc i128 %v104 to i64
  %v106 = lshr i128 %v104, 64
  %v107 = trunc i128 %v106 to i64
  %v108 = mul i64 %v105, 3
  %v109 = add i64 %v107, %v108
  %v110 = load i64, ptr %hash
  %v111 = call i64 @llvm.fshl(i64 %v110, i64 %v110, i64 7)
  %v112 = add i64 %v111, %v109
  store i64 %v112, ptr %hash
  %v113 = xor i128 %arg94, %arg94
  %v114 = trunc i128 %v113 to i64
  %v115 = lshr i128 %v113, 64
  %v116 = trunc i128 %v115 to i64
  %v117 = mul i64 %v114, 3
  %v118 = add i64 %v116, %v117
  %v119 = load i64, ptr %hash
  %v120 = call i64 @llvm.fshl(i64 %v119, i64 %v119, i64 7)
  %v121 = add i64 %v120, %v118
  store i64 %v121, ptr %hash
  %v122 = call i32 @llvm.fptoui.sat(float %v98)
  %v123 = add i32 %v122, %v122
  %v124 = zext i32 %v123 to i64
  %v125 = load i64, ptr %hash
  %v126 = call i64 @llvm.fshl(i64 %v125, i64 %v125, i64 7)
  %v127 = add i64 %v126, %v124
  store i64 %v127, ptr %hash
  %v128 = trunc i128 %arg94 to i64
  %v129 = trunc i128 %v113 to i64
  %v130 = add i64 %v129, 1
  %v131 = icmp ugt i64 %v130, 1
  %v132 = select i1 %v131, i64 %v129, i64 1
  %v133 = sdiv i64 %v128, %v132
  %v134 = call i128 @llvm.fshl(i128 %arg94, i128 %arg94, i128 %v113)
  br label %exit
exit:
  %v135 = load float, ptr %slot99, align 16
  %v136 = bitcast float %v135 to i32
  %v137 = zext i32 %v136 to i64
  %v138 = load i64, ptr %hash
  %v139 = call i64 @llvm.fshl(i64 %v138, i64 %v138, i64 7)
  %v140 = add i64 %v139, %v137
  store i64 %v140, ptr %hash
  %v141 = getelementptr inbounds i64, ptr %region, i64 5
  %v142 = load i64, ptr %v141, align 8
  %v143 = load i64, ptr %hash
  %v144 = call i64 @llvm.fshl(i64 %v143, i64 %v143, i64 7)
  %v145 = add i64 %v144, %v142
  store i64 %v145, ptr %hash
  %v146 = getelementptr inbounds i64, ptr %slot95, i32 7
  %v147 = load i64, ptr %v146, align 8
  %v148 = load i64, ptr %hash
  %v149 = call i64 @llvm.fshl(i64 %v148, i64 %v148, i64 7)
  %v150 = add i64 %v149, %v147
  store i64 %v150, ptr %hash
  %v152 = load i64, ptr %hash
  %v153 = insertvalue { i64, i32 } poison, i64 %v152, 0
  %v154 = insertvalue { i64, i32 } %v153, i32 6, 1
  ret { i64, i32 } %v154
}

define ptx_kernel void @prepare(ptr addrspace(1) %out) {
entry:
  ret void
}

define ptx_kernel void @random(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out, ptr addrspace(1) %counters, ptr byval([8 x i64]) align 8 %table) {
entry:
  %hash = alloca i64
  %slot162 = alloca [64 x i8], align 16
  %slot163 = alloca i64, align 16
  %slot348 = alloca i32, align 16
  %slot349 = alloca i32, align 16
  store i64 0, ptr %hash
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v155 = mul nuw i32 %group, %size
  %id = add nuw i32 %v155, %item
  %mine = getelementptr inbounds [16 x i64], ptr addrspace(1) %out, i32 %id
  %shared = getelementptr inbounds [64 x i8], ptr addrspace(3) @tile, i32 %item
  %v156 = trunc i32 %group to i8
  call void @llvm.memset(ptr addrspace(3) %shared, i8 %v156, i64 64, i1 false)
  %v157 = getelementptr inbounds i64, ptr addrspace(1) %in, i64 1
  %v158 = load i64, ptr addrspace(1) %v157, align 8
  %v159 = zext i32 %id to i64
  %v160 = mul i64 %v159, -3024292195506488679
  %v161 = xor i64 %v158, %v160
  call void @llvm.memcpy(ptr %slot162, ptr addrspace(1) %in, i64 64, i1 false)
  store i64 -131072, ptr %slot163, align 16
  %v164 = load i64, ptr %slot163, align 16
  %v165 = load i64, ptr %hash
  %v166 = call i64 @llvm.fshl(i64 %v165, i64 %v165, i64 7)
  %v167 = add i64 %v166, %v164
  store i64 %v167, ptr %hash
  %v168 = sitofp i64 %v161 to float
  %v169 = fcmp ord float %v168, %v168
  %v170 = select i1 %v169, float %v168, float 0x404D800000000000
  %v171 = bitcast float %v170 to i32
  %v172 = and i32 %v171, -2145386497
  %v173 = bitcast i32 %v172 to float
  %v174 = bitcast float %v170 to i32
  %v175 = and i32 %v174, -2139095041
  %v176 = bitcast i32 %v175 to float
  %v177 = fdiv float %v173, %v176
  %v178 = fcmp ord float %v177, %v177
  %v179 = select i1 %v178, float %v177, float 0xBFD0000000000000
  %v180 = bitcast float %v179 to i32
  %v181 = zext i32 %v180 to i64
  %v182 = load i64, ptr %hash
  %v183 = call i64 @llvm.fshl(i64 %v182, i64 %v182, i64 7)
  %v184 = add i64 %v183, %v181
  store i64 %v184, ptr %hash
  %v185 = and i32 %size, 63
  %v186 = getelementptr inbounds i8, ptr addrspace(3) %shared, i32 %v185
  %v187 = load i8, ptr addrspace(3) %v186
  %v188 = cmpxchg ptr addrspace(3) %v186, i8 %v156, i8 %v156 release monotonic
  %v189 = extractvalue { i8, i1 } %v188, 1
  %v190 = zext i1 %v189 to i64
  %v191 = load i64, ptr %hash
  %v192 = call i64 @llvm.fshl(i64 %v191, i64 %v191, i64 7)
  %v193 = add i64 %v192, %v190
  store i64 %v193, ptr %hash
  %v194 = extractvalue { i8, i1 } %v188, 0
  %v195 = load i64, ptr %slot163, align 16
  %v196 = load i64, ptr %hash
  %v197 = call i64 @llvm.fshl(i64 %v196, i64 %v196, i64 7)
  %v198 = add i64 %v197, %v195
  store i64 %v198, ptr %hash
  %v199 = load i64, ptr %slot163, align 16
  %v200 = call ptr @julia.get_pgcstack()
  %v201 = call ptr addrspace(10) @julia.gc_alloc_obj(ptr %v200, i64 64, ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10)))
  %v202 = addrspacecast ptr addrspace(10) %v201 to ptr addrspace(11)
  call void @llvm.memcpy(ptr addrspace(11) %v202, ptr addrspace(1) %mine, i64 64, i1 false)
  %v203 = zext i32 %size to i128
  %v204 = add i128 %v203, 1
  %v205 = icmp ugt i128 %v204, 1
  %v206 = select i1 %v205, i128 %v203, i128 1
  %v207 = sdiv i128 %v203, %v206
  %v208 = trunc i128 %v207 to i64
  %v209 = lshr i128 %v207, 64
  %v210 = trunc i128 %v209 to i64
  %v211 = mul i64 %v208, 3
  %v212 = add i64 %v210, %v211
  %v213 = load i64, ptr %hash
  %v214 = call i64 @llvm.fshl(i64 %v213, i64 %v213, i64 7)
  %v215 = add i64 %v214, %v212
  store i64 %v215, ptr %hash
  %v216 = call i32 @llvm.umax(i32 %item, i32 %group)
  %v217 = sub i32 %v216, %group
  %v227 = mul i16 0, 1
  %v228 = add i16 0, %v227
  br label %head218
head218:
  %i222 = phi i16 [ 0, %entry ], [ %next223, %latch220 ]
  %a224 = phi i128 [ %v203, %entry ], [ %b225, %latch220 ]
  %b225 = phi i128 [ %v207, %entry ], [ %carried226, %latch220 ]
  %v229 = icmp ne i16 %i222, %v228
  br i1 %v229, label %body219, label %done221
body219:
  %v230 = load i64, ptr %slot163, align 16
  %v231 = load i64, ptr %hash
  %v232 = call i64 @llvm.fshl(i64 %v231, i64 %v231, i64 7)
  %v233 = add i64 %v232, %v230
  store i64 %v233, ptr %hash
  br label %latch220
latch220:
  %v234 = icmp sle i32 %v217, 3
  %carried226 = select i1 %v234, i128 %a224, i128 %v203
  %next223 = add i16 %i222, 1
  br label %head218
done221:
  %v235 = trunc i128 %a224 to i64
  %v236 = lshr i128 %a224, 64
  %v237 = trunc i128 %v236 to i64
  %v238 = mul i64 %v235, 3
  %v239 = add i64 %v237, %v238
  %v240 = load i64, ptr %hash
  %v241 = call i64 @llvm.fshl(i64 %v240, i64 %v240, i64 7)
  %v242 = add i64 %v241, %v239
  store i64 %v242, ptr %hash
  %v243 = zext i64 %v161 to i128
  %v244 = and i128 %v243, %b225
  %v245 = trunc i128 %v244 to i64
  %v246 = lshr i128 %v244, 64
  %v247 = trunc i128 %v246 to i64
  %v248 = mul i64 %v245, 3
  %v249 = add i64 %v247, %v248
  %v250 = load i64, ptr %hash
  %v251 = call i64 @llvm.fshl(i64 %v250, i64 %v250, i64 7)
  %v252 = add i64 %v251, %v249
  store i64 %v252, ptr %hash
  store i64 %v195, ptr %slot163, align 16
  %v262 = mul i32 3, 1
  %v263 = add i32 0, %v262
  br label %head253
head253:
  %i257 = phi i32 [ 0, %done221 ], [ %next258, %latch255 ]
  %a259 = phi float [ 0x3FF0000000000000, %done221 ], [ %b260, %latch255 ]
  %b260 = phi float [ 0x36A0000000000000, %done221 ], [ %carried261, %latch255 ]
  %v264 = icmp slt i32 %i257, %v263
  br i1 %v264, label %body254, label %done256
body254:
  br i1 %v189, label %arm265, label %arm266
arm265:
  %v271 = bitcast float %v173 to i32
  %v272 = icmp ne i32 %v271, %size
  br i1 %v272, label %arm268, label %arm269
arm268:
  %v273 = sext i8 %v156 to i64
  %v274 = add i64 %v164, 1
  %v275 = icmp ugt i64 %v274, 1
  %v276 = select i1 %v275, i64 %v164, i64 1
  %v277 = sdiv i64 %v273, %v276
  %v278 = select i1 %v189, i64 %v199, i64 %v277
  %v279 = load i64, ptr %hash
  %v280 = call i64 @llvm.fshl(i64 %v279, i64 %v279, i64 7)
  %v281 = add i64 %v280, %v278
  store i64 %v281, ptr %hash
  %v282 = addrspacecast ptr addrspace(11) %v202 to ptr
  br label %join270
arm269:
  %v283 = sitofp i32 %v217 to float
  %v284 = fcmp ord float %v283, %v283
  %v285 = select i1 %v284, float %v283, float 0x4034000000000000
  %v286 = insertelement <2 x float> splat (float 0x4000000000000000), float %v285, i32 1
  %v287 = fcmp ult <2 x float> %v286, %v286
  %v288 = select <2 x i1> %v287, <2 x float> %v286, <2 x float> %v286
  %v289 = bitcast <2 x float> %v288 to i64
  %v290 = load i64, ptr %hash
  %v291 = call i64 @llvm.fshl(i64 %v290, i64 %v290, i64 7)
  %v292 = add i64 %v291, %v289
  store i64 %v292, ptr %hash
  %v293 = urem i32 %v271, 7
  %v294 = getelementptr inbounds i64, ptr addrspace(3) %shared, i32 %v293
  store i128 %v243, ptr addrspace(3) %v294, align 8
  %v295 = addrspacecast ptr addrspace(3) %shared to ptr
  br label %join270
join270:
  %v296 = phi float [ %v176, %arm268 ], [ %a259, %arm269 ]
  %v297 = bitcast float %v296 to i32
  %v298 = zext i32 %v297 to i64
  %v299 = load i64, ptr %hash
  %v300 = call i64 @llvm.fshl(i64 %v299, i64 %v299, i64 7)
  %v301 = add i64 %v300, %v298
  store i64 %v301, ptr %hash
  %v302 = and i32 0, %i257
  %v303 = zext i32 %v302 to i64
  %v304 = load i64, ptr %hash
  %v305 = call i64 @llvm.fshl(i64 %v304, i64 %v304, i64 7)
  %v306 = add i64 %v305, %v303
  store i64 %v306, ptr %hash
  %v307 = addrspacecast ptr addrspace(11) %v202 to ptr
  br label %join267
arm266:
  %v308 = call float @llvm.fabs(float %v176)
  %v309 = fcmp olt float %v308, 0x41E0000000000000
  %v310 = fptosi float %v176 to i32
  %v311 = select i1 %v309, i32 %v310, i32 1
  %v312 = addrspacecast ptr addrspace(1) %mine to ptr
  br label %join267
join267:
  %v313 = phi i32 [ %i257, %join270 ], [ %v311, %arm266 ]
  %v314 = zext i32 %v313 to i64
  %v315 = load i64, ptr %hash
  %v316 = call i64 @llvm.fshl(i64 %v315, i64 %v315, i64 7)
  %v317 = add i64 %v316, %v314
  store i64 %v317, ptr %hash
  %v318 = icmp ne i8 %v156, 0
  %v319 = zext i1 %v318 to i8
  %v320 = sub i8 %v156, %v319
  %v321 = zext i8 %v320 to i64
  %v322 = load i64, ptr %hash
  %v323 = call i64 @llvm.fshl(i64 %v322, i64 %v322, i64 7)
  %v324 = add i64 %v323, %v321
  store i64 %v324, ptr %hash
  br label %latch255
latch255:
  %v325 = icmp eq i64 %v161, 0
  %carried261 = select i1 %v325, float %a259, float %v179
  %next258 = add i32 %i257, 1
  br label %head253
done256:
  %v326 = bitcast float %a259 to i32
  %v327 = zext i32 %v326 to i64
  %v328 = load i64, ptr %hash
  %v329 = call i64 @llvm.fshl(i64 %v328, i64 %v328, i64 7)
  %v330 = add i64 %v329, %v327
  store i64 %v330, ptr %hash
  %v331 = load i64, ptr %slot163, align 16
  %v332 = load i64, ptr %hash
  %v333 = call i64 @llvm.fshl(i64 %v332, i64 %v332, i64 7)
  %v334 = add i64 %v333, %v331
  store i64 %v334, ptr %hash
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v335 = add i32 %item, 8
  %v336 = urem i32 %v335, %size
  %v337 = sub i32 %v336, %item
  %v338 = getelementptr [16 x i64], ptr addrspace(1) %mine, i32 %v337
  %v339 = and i32 %i257, 15
  %v340 = getelementptr inbounds i32, ptr addrspace(1) %v338, i32 %v339
  %v341 = load float, ptr addrspace(1) %v340, align 4
  %v342 = fcmp ord float %v341, %v341
  %v343 = select i1 %v342, float %v341, float 0x4000000000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v344 = zext i16 %i222 to i32
  store i32 0, ptr %slot348
  store i32 0, ptr %slot349
  br label %head345
head345:
  %v350 = load i32, ptr %slot348
  %v351 = load i32, ptr %slot349
  %v352 = icmp slt i32 %v350, 16
  br i1 %v352, label %body346, label %done347
body346:
  %v353 = mul i32 %v350, 1
  %v354 = lshr i32 %v344, %v353
  %v355 = and i32 %v354, 1
  %v356 = shl i32 %v351, 1
  %v357 = or i32 %v356, %v355
  store i32 %v357, ptr %slot349
  %v358 = add nsw i32 %v350, 1
  store i32 %v358, ptr %slot348
  br label %head345
done347:
  %v359 = trunc i32 %v351 to i16
  %v360 = zext i16 %v359 to i64
  %v361 = load i64, ptr %hash
  %v362 = call i64 @llvm.fshl(i64 %v361, i64 %v361, i64 7)
  %v363 = add i64 %v362, %v360
  store i64 %v363, ptr %hash
  %v364 = zext i1 %v189 to i128
  %v365 = bitcast float %v173 to i32
  %v366 = zext i32 %v365 to i128
  %v367 = icmp sle i128 %v244, %v243
  %v368 = sext i1 %v367 to i128
  %v369 = trunc i128 %v368 to i64
  %v370 = lshr i128 %v368, 64
  %v371 = trunc i128 %v370 to i64
  %v372 = mul i64 %v369, 3
  %v373 = add i64 %v371, %v372
  %v374 = load i64, ptr %hash
  %v375 = call i64 @llvm.fshl(i64 %v374, i64 %v374, i64 7)
  %v376 = add i64 %v375, %v373
  store i64 %v376, ptr %hash
  %v377 = frem float %v343, %b260
  %v378 = fcmp ord float %v377, %v377
  %v379 = select i1 %v378, float %v377, float 0x4022000000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v380 = add i32 %item, 12
  %v381 = urem i32 %v380, %size
  %v382 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v381
  %v383 = and i32 %i257, 15
  %v384 = getelementptr inbounds i32, ptr addrspace(3) %v382, i32 %v383
  %v385 = load float, ptr addrspace(3) %v384, align 4
  %v386 = fcmp ord float %v385, %v385
  %v387 = select i1 %v386, float %v385, float 0x8000000000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v388 = bitcast float %v387 to i32
  %v389 = zext i32 %v388 to i64
  %v390 = load i64, ptr %hash
  %v391 = call i64 @llvm.fshl(i64 %v390, i64 %v390, i64 7)
  %v392 = add i64 %v391, %v389
  store i64 %v392, ptr %hash
  %v396 = icmp eq i32 %group, 0
  br i1 %v396, label %arm393, label %arm394
arm393:
  %v397 = and i32 %group, %size
  %v398 = xor i32 %v397, -1
  %v399 = add i32 %v397, -1
  %v400 = and i32 %v398, %v399
  %v401 = call i32 @llvm.ctpop(i32 %v400)
  %v402 = addrspacecast ptr addrspace(1) %mine to ptr
  br label %join395
arm394:
  %v403 = icmp sgt i32 %group, %size
  %v404 = zext i1 %v403 to i32
  %v405 = icmp slt i32 %group, %size
  %v406 = zext i1 %v405 to i32
  %v407 = sub i32 %v404, %v406
  %v408 = uitofp i32 %v407 to float
  %v409 = fcmp ord float %v408, %v408
  %v410 = select i1 %v409, float %v408, float 0x8000000000000000
  %v411 = addrspacecast ptr addrspace(3) %shared to ptr
  br label %join395
join395:
  %v412 = phi float [ %b260, %arm393 ], [ %v410, %arm394 ]
  %v413 = bitcast float %v412 to i32
  %v414 = zext i32 %v413 to i64
  %v415 = load i64, ptr %hash
  %v416 = call i64 @llvm.fshl(i64 %v415, i64 %v415, i64 7)
  %v417 = add i64 %v416, %v414
  store i64 %v417, ptr %hash
  br label %exit
exit:
  %v418 = load i64, ptr %slot163, align 16
  %v419 = load i64, ptr %hash
  %v420 = call i64 @llvm.fshl(i64 %v419, i64 %v419, i64 7)
  %v421 = add i64 %v420, %v418
  store i64 %v421, ptr %hash
  %v422 = and i32 %size, 7
  %v423 = getelementptr inbounds i64, ptr addrspace(3) %shared, i32 %v422
  %v424 = load i64, ptr addrspace(3) %v423, align 8
  %v425 = load i64, ptr %hash
  %v426 = call i64 @llvm.fshl(i64 %v425, i64 %v425, i64 7)
  %v427 = add i64 %v426, %v424
  store i64 %v427, ptr %hash
  %v428 = urem i64 %v161, 29
  %v429 = getelementptr inbounds i16, ptr %slot162, i64 %v428
  %v430 = load i64, ptr %v429, align 2
  %v431 = load i64, ptr %hash
  %v432 = call i64 @llvm.fshl(i64 %v431, i64 %v431, i64 7)
  %v433 = add i64 %v432, %v430
  store i64 %v433, ptr %hash
  %v434 = load i64, ptr %hash
  %v435 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 8
  store i64 %v434, ptr addrspace(1) %v435, align 8
  %v436 = load i64, ptr %slot163, align 16
  %v437 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 9
  store i64 %v436, ptr addrspace(1) %v437, align 8
  ret void
}

declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))
declare ptr @julia.get_pgcstack()
