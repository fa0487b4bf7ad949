target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@constants = internal addrspace(1) constant [8 x i64] [i64 3966116245478934277, i64 -5882277952083603881, i64 -7209099827263064142, i64 -67749753150994570, i64 -8117868336289408236, i64 -5986103193599264330, i64 2170560561308548298, i64 3702243751033922949], align 8
@tile = internal addrspace(3) global [1024 x i8] undef, align 8
@kept = internal addrspace(1) global [48 x [64 x i8]] zeroinitializer, align 8
define internal i64 @even(i64 %x) {
  %y = xor i64 %x, 559
  ret i64 %y
}
define internal i64 @odd(i64 %x) {
  %y = mul i64 %x, 941
  ret i64 %y
}

define ptx_kernel void @prepare(ptr addrspace(1) %out) {
entry:
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v1 = mul nuw i32 %group, %size
  %id = add nuw i32 %v1, %item
  %v2 = getelementptr [64 x i8], ptr addrspace(1) @kept, i32 %id
  %v3 = trunc i32 %id to i8
  call void @llvm.memset(ptr addrspace(1) %v2, i8 %v3, i64 64, i1 false)
  %v4 = trunc i32 %id to i1
  %v5 = select i1 %v4, ptr @odd, ptr @even
  %v6 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 15
  %v7 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 14
  %v8 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 13
  store ptr addrspace(1) %v2, ptr addrspace(1) %v6, align 8
  store ptr addrspace(1) @constants, ptr addrspace(1) %v7, align 8
  store ptr %v5, ptr addrspace(1) %v8, align 8
  ret void
}

define ptx_kernel void @random(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out, ptr addrspace(1) %counters, ptr byval([8 x i64]) align 8 %table) {
entry:
  %hash = alloca i64
  %slot38 = alloca [64 x i8], align 16
  %slot39 = alloca i32, align 16
  %slot41 = alloca i64, align 16
  %slot42 = alloca i64, align 16
  %slot43 = alloca i32, align 16
  store i64 0, ptr %hash
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v9 = mul nuw i32 %group, %size
  %id = add nuw i32 %v9, %item
  %mine = getelementptr inbounds [16 x i64], ptr addrspace(1) %out, i32 %id
  %shared = getelementptr inbounds [64 x i8], ptr addrspace(3) @tile, i32 %item
  call void @llvm.memcpy(ptr addrspace(3) %shared, ptr addrspace(1) %in, i64 64, i1 false)
  %v10 = getelementptr inbounds i64, ptr addrspace(1) %in, i64 0
  %v11 = load i64, ptr addrspace(1) %v10, align 8
  %v12 = zext i32 %id to i64
  %v13 = mul i64 %v12, 5269002342101668853
  %v14 = xor i64 %v11, %v13
  %v15 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 15
  %v16 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 14
  %v17 = getelementptr [16 x i64], ptr addrspace(1) %out, i32 %id, i32 13
  %v18 = load ptr addrspace(1), ptr addrspace(1) %v15, align 8
  %v19 = load ptr addrspace(1), ptr addrspace(1) %v16, align 8
  %v20 = load ptr, ptr addrspace(1) %v17, align 8
  store i64 0, ptr addrspace(1) %v15, align 8
  store i64 0, ptr addrspace(1) %v16, align 8
  store i64 0, ptr addrspace(1) %v17, align 8
  %v21 = getelementptr [64 x i8], ptr addrspace(1) @kept, i32 %id
  %v22 = icmp eq ptr addrspace(1) %v18, %v21
  %v23 = zext i1 %v22 to i64
  %v24 = load i64, ptr %hash
  %v25 = call i64 @llvm.fshl(i64 %v24, i64 %v24, i64 7)
  %v26 = add i64 %v25, %v23
  store i64 %v26, ptr %hash
  %v27 = icmp eq ptr addrspace(1) %v19, @constants
  %v28 = zext i1 %v27 to i64
  %v29 = load i64, ptr %hash
  %v30 = call i64 @llvm.fshl(i64 %v29, i64 %v29, i64 7)
  %v31 = add i64 %v30, %v28
  store i64 %v31, ptr %hash
  %v32 = icmp eq ptr %v20, @odd
  %v33 = zext i1 %v32 to i64
  %v34 = load i64, ptr %hash
  %v35 = call i64 @llvm.fshl(i64 %v34, i64 %v34, i64 7)
  %v36 = add i64 %v35, %v33
  store i64 %v36, ptr %hash
  %v37 = call i64 %v20(i64 %v14)
  call void @llvm.memcpy(ptr %slot38, ptr addrspace(1) %in, i64 64, i1 false)
  store i32 -1958620771, ptr %slot39, align 16
  %v40 = sext i32 %group to i64
  store i64 %v40, ptr %slot41, align 16
  store i64 %v40, ptr %slot42, align 16
  store i32 %size, ptr %slot43, align 16
  %v44 = uitofp i64 %v40 to float
  %v45 = call float @llvm.fabs(float %v44)
  %v46 = fcmp oge float %v45, 0x3E10000000000000
  %v47 = fcmp ole float %v45, 0x43B0000000000000
  %v48 = and i1 %v46, %v47
  %v49 = select i1 %v48, float %v44, float 0x4045000000000000
  %v50 = call float @llvm.maxnum(float %v49, float %v49)
  %v51 = call float @llvm.fabs(float %v50)
  %v52 = fcmp oge float %v51, 0x3E10000000000000
  %v53 = fcmp ole float %v51, 0x43B0000000000000
  %v54 = and i1 %v52, %v53
  %v55 = select i1 %v54, float %v50, float 0x402D800000000000
  %v56 = bitcast float %v55 to i32
  %v57 = zext i32 %v56 to i64
  %v58 = load i64, ptr %hash
  %v59 = call i64 @llvm.fshl(i64 %v58, i64 %v58, i64 7)
  %v60 = add i64 %v59, %v57
  store i64 %v60, ptr %hash
  %v61 = urem i32 %size, 5
  %v62 = getelementptr inbounds i64, ptr addrspace(3) %shared, i32 %v61
  %v63 = urem i64 %v40, 5
  %v64 = getelementptr inbounds i64, ptr %slot38, i64 %v63
  call void @llvm.memmove(ptr addrspace(3) %v62, ptr %v64, i64 18, i1 false)
  %v65 = sitofp i1 %v27 to double
  %v66 = call double @llvm.fabs(double %v65)
  %v67 = fcmp oge double %v66, 0x3E10000000000000
  %v68 = fcmp ole double %v66, 0x43B0000000000000
  %v69 = and i1 %v67, %v68
  %v70 = select i1 %v69, double %v65, double 0x401A800000000000
  %v71 = call double @llvm.copysign(double %v70, double %v70)
  %v72 = call double @llvm.fabs(double %v71)
  %v73 = fcmp oge double %v72, 0x3E10000000000000
  %v74 = fcmp ole double %v72, 0x43B0000000000000
  %v75 = and i1 %v73, %v74
  %v76 = select i1 %v75, double %v71, double 0xBFE8000000000000
  %v77 = bitcast double %v76 to i64
  %v78 = load i64, ptr %hash
  %v79 = call i64 @llvm.fshl(i64 %v78, i64 %v78, i64 7)
  %v80 = add i64 %v79, %v77
  store i64 %v80, ptr %hash
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v81 = add i32 %item, 7
  %v82 = urem i32 %v81, %size
  %v83 = sub i32 %v82, %item
  %v84 = getelementptr [16 x i64], ptr addrspace(1) %mine, i32 %v83
  %v85 = and i64 %v40, 7
  %v86 = getelementptr inbounds i64, ptr addrspace(1) %v84, i64 %v85
  %v87 = load double, ptr addrspace(1) %v86, align 8
  %v88 = call double @llvm.fabs(double %v87)
  %v89 = fcmp oge double %v88, 0x3E10000000000000
  %v90 = fcmp ole double %v88, 0x43B0000000000000
  %v91 = and i1 %v89, %v90
  %v92 = select i1 %v91, double %v87, double 0x4016800000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v93 = bitcast double %v92 to i64
  %v94 = load i64, ptr %hash
  %v95 = call i64 @llvm.fshl(i64 %v94, i64 %v94, i64 7)
  %v96 = add i64 %v95, %v93
  store i64 %v96, ptr %hash
  %v97 = and i64 %v40, 63
  %v98 = lshr i64 %v37, %v97
  %v99 = urem i32 %size, 29
  %v100 = getelementptr inbounds i16, ptr addrspace(1) %v21, i32 %v99
  store double 0x4047000000000000, ptr addrspace(1) %v100, align 2
  store i64 %v14, ptr %slot41, align 16
  %v101 = and i32 %group, 16711935
  %v102 = shl i32 %v101, 8
  %v103 = lshr i32 %group, 8
  %v104 = and i32 %v103, 16711935
  %v105 = or i32 %v102, %v104
  %v106 = and i32 %v105, 65535
  %v107 = shl i32 %v106, 16
  %v108 = lshr i32 %v105, 16
  %v109 = and i32 %v108, 65535
  %v110 = or i32 %v107, %v109
  %v111 = zext i32 %v110 to i64
  %v112 = load i64, ptr %hash
  %v113 = call i64 @llvm.fshl(i64 %v112, i64 %v112, i64 7)
  %v114 = add i64 %v113, %v111
  store i64 %v114, ptr %hash
  %v124 = trunc i64 %v14 to i16
  %v125 = mul i16 2, 1
  %v126 = add i16 %v124, %v125
  %v127 = sitofp i16 %v124 to double
  %v128 = call double @llvm.fabs(double %v127)
  %v129 = fcmp oge double %v128, 0x3E10000000000000
  %v130 = fcmp ole double %v128, 0x43B0000000000000
  %v131 = and i1 %v129, %v130
  %v132 = select i1 %v131, double %v127, double 0xC054C00000000000
  %v133 = insertelement <2 x double> splat (double 0x4016C00000000000), double %v132, i32 1
  br label %head115
head115:
  %i119 = phi i16 [ %v124, %entry ], [ %next120, %latch117 ]
  %a121 = phi <2 x double> [ %v133, %entry ], [ %b122, %latch117 ]
  %b122 = phi <2 x double> [ %v133, %entry ], [ %carried123, %latch117 ]
  %v134 = icmp ne i16 %i119, %v126
  br i1 %v134, label %body116, label %done118
body116:
  %v135 = call double @llvm.minimum(double %v70, double %v76)
  %v136 = call double @llvm.fabs(double %v135)
  %v137 = fcmp oge double %v136, 0x3E10000000000000
  %v138 = fcmp ole double %v136, 0x43B0000000000000
  %v139 = and i1 %v137, %v138
  %v140 = select i1 %v139, double %v135, double 0xC047000000000000
  %v141 = bitcast double %v140 to i64
  %v142 = load i64, ptr %hash
  %v143 = call i64 @llvm.fshl(i64 %v142, i64 %v142, i64 7)
  %v144 = add i64 %v143, %v141
  store i64 %v144, ptr %hash
  %v145 = fsub float %v55, %v55
  %v146 = call float @llvm.fabs(float %v145)
  %v147 = fcmp oge float %v146, 0x3E10000000000000
  %v148 = fcmp ole float %v146, 0x43B0000000000000
  %v149 = and i1 %v147, %v148
  %v150 = select i1 %v149, float %v145, float 0x3FF3000000000000
  %v151 = bitcast float %v150 to i32
  %v152 = zext i32 %v151 to i64
  %v153 = load i64, ptr %hash
  %v154 = call i64 @llvm.fshl(i64 %v153, i64 %v153, i64 7)
  %v155 = add i64 %v154, %v152
  store i64 %v155, ptr %hash
  %v156 = fpext float %v49 to double
  %v157 = call double @llvm.fabs(double %v156)
  %v158 = fcmp oge double %v157, 0x3E10000000000000
  %v159 = fcmp ole double %v157, 0x43B0000000000000
  %v160 = and i1 %v158, %v159
  %v161 = select i1 %v160, double %v156, double 0x402E000000000000
  %v162 = fdiv double %v70, %v161
  %v163 = call double @llvm.fabs(double %v162)
  %v164 = fcmp oge double %v163, 0x3E10000000000000
  %v165 = fcmp ole double %v163, 0x43B0000000000000
  %v166 = and i1 %v164, %v165
  %v167 = select i1 %v166, double %v162, double 0x4031400000000000
  %v168 = bitcast double %v167 to i64
  %v169 = load i64, ptr %hash
  %v170 = call i64 @llvm.fshl(i64 %v169, i64 %v169, i64 7)
  %v171 = add i64 %v170, %v168
  store i64 %v171, ptr %hash
  br label %latch117
latch117:
  %carried123 = select i1 %v32, <2 x double> %a121, <2 x double> %b122
  %next120 = add i16 %i119, 1
  br label %head115
done118:
  %v172 = bitcast <2 x double> %a121 to i128
  %v173 = trunc i128 %v172 to i64
  %v174 = lshr i128 %v172, 64
  %v175 = trunc i128 %v174 to i64
  %v176 = mul i64 %v173, 3
  %v177 = add i64 %v175, %v176
  %v178 = load i64, ptr %hash
  %v179 = call i64 @llvm.fshl(i64 %v178, i64 %v178, i64 7)
  %v180 = add i64 %v179, %v177
  store i64 %v180, ptr %hash
  %v181 = trunc i64 %v40 to i32
  %v182 = call i32 @llvm.abs(i32 %size, i1 false)
  %v183 = zext i32 %v182 to i64
  %v184 = load i64, ptr %hash
  %v185 = call i64 @llvm.fshl(i64 %v184, i64 %v184, i64 7)
  %v186 = add i64 %v185, %v183
  store i64 %v186, ptr %hash
  %v187 = call ptr @julia.get_pgcstack()
  %v188 = call ptr addrspace(10) @julia.gc_alloc_obj(ptr %v187, i64 64, ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10)))
  %v189 = addrspacecast ptr addrspace(10) %v188 to ptr addrspace(11)
  call void @llvm.memcpy(ptr addrspace(11) %v189, ptr addrspace(1) %v18, i64 64, i1 false)
  %v190 = urem i64 %v98, 29
  %v191 = getelementptr inbounds i16, ptr addrspace(1) %mine, i64 %v190
  store i64 -7227860743894134479, ptr addrspace(1) %v191, align 2
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v192 = add i32 %item, 11
  %v193 = urem i32 %v192, %size
  %v194 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v193
  %v195 = and i32 %v182, 7
  %v196 = getelementptr inbounds i64, ptr addrspace(3) %v194, i32 %v195
  %v197 = load double, ptr addrspace(3) %v196, align 8
  %v198 = call double @llvm.fabs(double %v197)
  %v199 = fcmp oge double %v198, 0x3E10000000000000
  %v200 = fcmp ole double %v198, 0x43B0000000000000
  %v201 = and i1 %v199, %v200
  %v202 = select i1 %v201, double %v197, double 0xC018800000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v203 = urem i64 %v98, 33
  %v204 = urem i64 %v98, 5
  %v205 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 %v204
  %v206 = urem i32 %v182, 5
  %v207 = getelementptr inbounds i64, ptr %slot38, i32 %v206
  call void @llvm.memmove(ptr addrspace(1) %v205, ptr %v207, i64 %v203, i1 false)
  %v208 = and i16 %i119, %i119
  %v209 = xor i16 %v208, -1
  %v210 = add i16 %v208, -1
  %v211 = and i16 %v209, %v210
  %v212 = call i16 @llvm.ctpop(i16 %v211)
  %v213 = zext i16 %v212 to i64
  %v214 = load i64, ptr %hash
  %v215 = call i64 @llvm.fshl(i64 %v214, i64 %v214, i64 7)
  %v216 = add i64 %v215, %v213
  store i64 %v216, ptr %hash
  %v222 = sext i64 %v98 to i128
  %v223 = and i128 %v222, 7
  switch i128 %v223, label %arm217 [ i128 2, label %arm218 i128 3, label %arm219 i128 4, label %arm220 ]
arm217:
  %v224 = addrspacecast ptr addrspace(11) %v189 to ptr
  br label %join221
arm218:
  %v225 = urem i32 %v182, 33
  %v226 = getelementptr inbounds i8, ptr %slot38, i32 %v225
  %v227 = urem i64 %v98, 33
  %v228 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %v227
  call void @llvm.memcpy(ptr %v226, ptr addrspace(1) %v228, i64 14, i1 false)
  %v229 = load i32, ptr %slot39, align 16
  %v230 = load i64, ptr %slot42, align 16
  %v231 = load i64, ptr %hash
  %v232 = call i64 @llvm.fshl(i64 %v231, i64 %v231, i64 7)
  %v233 = add i64 %v232, %v230
  store i64 %v233, ptr %hash
  %v234 = sitofp i32 %v181 to float
  %v235 = call float @llvm.fabs(float %v234)
  %v236 = fcmp oge float %v235, 0x3E10000000000000
  %v237 = fcmp ole float %v235, 0x43B0000000000000
  %v238 = and i1 %v236, %v237
  %v239 = select i1 %v238, float %v234, float 0xC04F800000000000
  %v240 = call float @llvm.ceil(float %v239)
  %v241 = call float @llvm.fabs(float %v240)
  %v242 = fcmp oge float %v241, 0x3E10000000000000
  %v243 = fcmp ole float %v241, 0x43B0000000000000
  %v244 = and i1 %v242, %v243
  %v245 = select i1 %v244, float %v240, float 0x404E000000000000
  %v246 = bitcast float %v245 to i32
  %v247 = zext i32 %v246 to i64
  %v248 = load i64, ptr %hash
  %v249 = call i64 @llvm.fshl(i64 %v248, i64 %v248, i64 7)
  %v250 = add i64 %v249, %v247
  store i64 %v250, ptr %hash
  %v251 = addrspacecast ptr addrspace(3) %shared to ptr
  br label %join221
arm219:
  %v252 = trunc i64 %v98 to i32
  %v253 = zext i1 %v22 to i32
  %v254 = and i32 %v253, 31
  %v255 = ashr i32 %v252, %v254
  %v256 = sext i1 %v22 to i32
  %v257 = and i32 %v256, 31
  %v258 = ashr i32 %v256, %v257
  %v259 = zext i32 %v258 to i64
  %v260 = load i64, ptr %hash
  %v261 = call i64 @llvm.fshl(i64 %v260, i64 %v260, i64 7)
  %v262 = add i64 %v261, %v259
  store i64 %v262, ptr %hash
  %v263 = addrspacecast ptr addrspace(11) %v189 to ptr
  br label %join221
arm220:
  %v264 = addrspacecast ptr addrspace(11) %v189 to ptr
  br label %join221
join221:
  %v265 = phi i64 [ -6, %arm217 ], [ 4610191806367289308, %arm218 ], [ %v37, %arm219 ], [ %v40, %arm220 ]
  %v266 = phi ptr [ %v224, %arm217 ], [ %v251, %arm218 ], [ %v263, %arm219 ], [ %v264, %arm220 ]
  %v267 = load i64, ptr %hash
  %v268 = call i64 @llvm.fshl(i64 %v267, i64 %v267, i64 7)
  %v269 = add i64 %v268, %v265
  store i64 %v269, ptr %hash
  %v270 = zext i16 %v124 to i64
  %v271 = insertelement <4 x i64> splat (i64 3), i64 %v270, i32 3
  %v272 = call float @llvm.fabs(float %v49)
  %v273 = fcmp olt float %v272, 0x43E0000000000000
  %v274 = fptosi float %v49 to i64
  %v275 = select i1 %v273, i64 %v274, i64 1
  %v276 = insertelement <4 x i64> splat (i64 0), i64 %v275, i32 1
  %v277 = and <4 x i64> %v276, splat (i64 63)
  %v278 = lshr <4 x i64> %v276, %v277
  %v279 = add i64 %v265, %v40
  %v280 = load i64, ptr %hash
  %v281 = call i64 @llvm.fshl(i64 %v280, i64 %v280, i64 7)
  %v282 = add i64 %v281, %v279
  store i64 %v282, ptr %hash
  %v283 = extractelement <4 x i64> %v278, i32 2
  %v284 = trunc i64 %v283 to i16
  %v285 = icmp ult i16 %v284, %v212
  %v286 = sub i16 %v284, %v212
  %v287 = select i1 %v285, i16 0, i16 %v286
  %v288 = zext i16 %v287 to i64
  %v289 = load i64, ptr %hash
  %v290 = call i64 @llvm.fshl(i64 %v289, i64 %v289, i64 7)
  %v291 = add i64 %v290, %v288
  store i64 %v291, ptr %hash
  %v292 = call float @llvm.ceil(float %v55)
  %v293 = call float @llvm.fabs(float %v292)
  %v294 = fcmp oge float %v293, 0x3E10000000000000
  %v295 = fcmp ole float %v293, 0x43B0000000000000
  %v296 = and i1 %v294, %v295
  %v297 = select i1 %v296, float %v292, float 0x3FC8000000000000
  br label %exit
exit:
  %v298 = load i32, ptr %slot39, align 16
  %v299 = zext i32 %v298 to i64
  %v300 = load i64, ptr %hash
  %v301 = call i64 @llvm.fshl(i64 %v300, i64 %v300, i64 7)
  %v302 = add i64 %v301, %v299
  store i64 %v302, ptr %hash
  %v303 = load i64, ptr %slot41, align 16
  %v304 = load i64, ptr %hash
  %v305 = call i64 @llvm.fshl(i64 %v304, i64 %v304, i64 7)
  %v306 = add i64 %v305, %v303
  store i64 %v306, ptr %hash
  %v307 = load i64, ptr %slot42, align 16
  %v308 = load i64, ptr %hash
  %v309 = call i64 @llvm.fshl(i64 %v308, i64 %v308, i64 7)
  %v310 = add i64 %v309, %v307
  store i64 %v310, ptr %hash
  %v311 = load i32, ptr %slot43, align 16
  %v312 = zext i32 %v311 to i64
  %v313 = load i64, ptr %hash
  %v314 = call i64 @llvm.fshl(i64 %v313, i64 %v313, i64 7)
  %v315 = add i64 %v314, %v312
  store i64 %v315, ptr %hash
  %v316 = and i64 %v40, 7
  %v317 = getelementptr inbounds i64, ptr addrspace(3) %shared, i64 %v316
  %v318 = load i64, ptr addrspace(3) %v317, align 8
  %v319 = load i64, ptr %hash
  %v320 = call i64 @llvm.fshl(i64 %v319, i64 %v319, i64 7)
  %v321 = add i64 %v320, %v318
  store i64 %v321, ptr %hash
  %v322 = getelementptr inbounds i64, ptr %slot38, i32 7
  %v323 = load i64, ptr %v322, align 8
  %v324 = load i64, ptr %hash
  %v325 = call i64 @llvm.fshl(i64 %v324, i64 %v324, i64 7)
  %v326 = add i64 %v325, %v323
  store i64 %v326, ptr %hash
  %v327 = load i64, ptr %hash
  %v328 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 8
  store i64 %v327, ptr addrspace(1) %v328, align 8
  %v329 = load i32, ptr %slot39, align 16
  %v330 = zext i32 %v329 to i64
  %v331 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 9
  store i64 %v330, ptr addrspace(1) %v331, align 8
  %v332 = load i64, ptr %slot41, align 16
  %v333 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 10
  store i64 %v332, ptr addrspace(1) %v333, align 8
  %v334 = load i64, ptr %slot42, align 16
  %v335 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 11
  store i64 %v334, ptr addrspace(1) %v335, align 8
  %v336 = load i32, ptr %slot43, align 16
  %v337 = zext i32 %v336 to i64
  %v338 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 12
  store i64 %v337, ptr addrspace(1) %v338, align 8
  ret void
}

declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))
declare ptr @julia.get_pgcstack()
