target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@constants = internal addrspace(1) constant [8 x i64] [i64 -3028659472631016384, i64 8581122291362812553, i64 -8447246192829896696, i64 1549523969249709239, i64 9018564706214278555, i64 4572830760508032539, i64 8940971199010176857, i64 -8853045461492078483], align 8
@tile = internal addrspace(3) global [1024 x i8] undef, align 8

define internal { i64, float } @helper54(ptr %region, <3 x float> %arg1, float %arg2, i32 %arg3) {
entry:
  %hash = alloca i64
  %slot4 = alloca [64 x i8], align 16
  %slot5 = alloca double, align 16
  %slot6 = alloca i32, align 16
  store i64 0, ptr %hash
  call void @llvm.memcpy(ptr %slot4, ptr %region, i64 64, i1 false)
  store double 0x4000000000000000, ptr %slot5, align 16
  store i32 %arg3, ptr %slot6, align 16
  %v7 = call ptr @julia.get_pgcstack()
  %v8 = call ptr addrspace(10) @julia.gc_alloc_obj(ptr %v7, i64 64, ptr addrspace(10) addrspacecast (ptr inttoptr (i64 256 to ptr) to ptr addrspace(10)))
  %v9 = addrspacecast ptr addrspace(10) %v8 to ptr addrspace(11)
  call void @llvm.memset(ptr addrspace(11) %v9, i8 -64, i64 64, i1 false)
  %v10 = sext i32 %arg3 to i64
  %v11 = getelementptr inbounds i32, ptr %region, i64 14
  store i64 %v10, ptr %v11, align 4
  %v16 = call float @llvm.fabs(float %arg2)
  %v17 = fcmp olt float %v16, 0x47D0000000000000
  %v18 = fptosi float %arg2 to i128
  %v19 = select i1 %v17, i128 %v18, i128 1
  %v20 = and i128 %v19, 7
  switch i128 %v20, label %arm12 [ i128 2, label %arm13 i128 3, label %arm14 ]
arm12:
  %v21 = extractelement <3 x float> %arg1, i32 2
  %v22 = bitcast float %v21 to i32
  %v23 = call { i32, i1 } @llvm.smul.with.overflow(i32 %v22, i32 %arg3)
  %v24 = extractvalue { i32, i1 } %v23, 1
  %v25 = zext i1 %v24 to i64
  %v26 = load i64, ptr %hash
  %v27 = call i64 @llvm.fshl(i64 %v26, i64 %v26, i64 7)
  %v28 = add i64 %v27, %v25
  store i64 %v28, ptr %hash
  %v29 = extractvalue { i32, i1 } %v23, 0
  %v30 = addrspacecast ptr addrspace(11) %v9 to ptr
  br label %join15
arm13:
  %v31 = addrspacecast ptr addrspace(11) %v9 to ptr
  br label %join15
arm14:
  %v32 = addrspacecast ptr addrspace(11) %v9 to ptr
  br label %join15
join15:
  %v33 = phi i64 [ -9223372036854775808, %arm12 ], [ %v10, %arm13 ], [ %v10, %arm14 ]
  br label %exit
exit:
  %v34 = load double, ptr %slot5, align 16
  %v35 = bitcast double %v34 to i64
  %v36 = load i64, ptr %hash
  %v37 = call i64 @llvm.fshl(i64 %v36, i64 %v36, i64 7)
  %v38 = add i64 %v37, %v35
  store i64 %v38, ptr %hash
  %v39 = load i32, ptr %slot6, align 16
  %v40 = zext i32 %v39 to i64
  %v41 = load i64, ptr %hash
  %v42 = call i64 @llvm.fshl(i64 %v41, i64 %v41, i64 7)
  %v43 = add i64 %v42, %v40
  store i64 %v43, ptr %hash
  %v44 = getelementptr inbounds i64, ptr %region, i32 2
  %v45 = load i64, ptr %v44, align 8
  %v46 = load i64, ptr %hash
  %v47 = call i64 @llvm.fshl(i64 %v46, i64 %v46, i64 7)
  %v48 = add i64 %v47, %v45
  store i64 %v48, ptr %hash
  %v49 = getelementptr inbounds i64, ptr %slot4, i64 6
  %v50 = load i64, ptr %v49, align 8
  %v51 = load i64, ptr %hash
  %v52 = call i64 @llvm.fshl(i64 %v51, i64 %v51, i64 7)
  %v53 = add i64 %v52, %v50
  store i64 %v53, ptr %hash
  %v55 = uitofp i32 %arg3 to float
  %v56 = fcmp ord float %v55, %v55
  %v57 = select i1 %v56, float %v55, float 0x7FF0000000000000
  %v58 = load i64, ptr %hash
  %v59 = insertvalue { i64, float } poison, i64 %v58, 0
  %v60 = insertvalue { i64, float } %v59, float %v57, 1
  ret { i64, float } %v60
}

define ptx_kernel void @random(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %counters, ptr byval([8 x i64]) align 8 %table) {
entry:
  %hash = alloca i64
  %slot67 = alloca [64 x i8], align 16
  %slot69 = alloca <3 x double>, align 16
  %slot70 = alloca i32, align 16
  %slot71 = alloca i64, align 16
  %slot72 = alloca <3 x float>, align 16
  %slot131 = alloca i32, align 16
  store i64 0, ptr %hash
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v61 = mul nuw i32 %group, %size
  %id = add nuw i32 %v61, %item
  %mine = getelementptr inbounds [16 x i64], ptr addrspace(1) %out, i32 %id
  %shared = getelementptr inbounds [64 x i8], ptr addrspace(3) @tile, i32 %item
  call void @llvm.memcpy(ptr addrspace(3) %shared, ptr addrspace(1) %in, i64 64, i1 false)
  %v62 = getelementptr inbounds i64, ptr addrspace(1) %in, i64 6
  %v63 = load i64, ptr addrspace(1) %v62, align 8
  %v64 = zext i32 %id to i64
  %v65 = mul i64 %v64, 6679993774926711565
  %v66 = xor i64 %v63, %v65
  %v68 = trunc i32 %item to i8
  call void @llvm.memset(ptr %slot67, i8 %v68, i64 64, i1 false)
  store <3 x double> splat (double 0x4018000000000000), ptr %slot69, align 16
  store i32 %group, ptr %slot70, align 16
  store i64 %v66, ptr %slot71, align 16
  store <3 x float> splat (float 0x4047800000000000), ptr %slot72, align 16
  %v73 = sitofp i32 %size to double
  %v74 = fcmp ord double %v73, %v73
  %v75 = select i1 %v74, double %v73, double 0x0000000000000000
  %v76 = frem double %v75, 0x403D000000000000
  %v77 = fcmp ord double %v76, %v76
  %v78 = select i1 %v77, double %v76, double 0x4049000000000000
  %v79 = bitcast double %v78 to i64
  %v80 = load i64, ptr %hash
  %v81 = call i64 @llvm.fshl(i64 %v80, i64 %v80, i64 7)
  %v82 = add i64 %v81, %v79
  store i64 %v82, ptr %hash
  %v83 = and i64 %v66, 7
  %v84 = getelementptr inbounds i64, ptr %slot67, i64 %v83
  %v85 = load <2 x i32>, ptr %v84, align 8
  %v86 = sext i32 %size to i64
  %v87 = and i64 %v86, %v86
  %v88 = and i32 %size, 7
  %v89 = getelementptr inbounds i64, ptr addrspace(1) %in, i32 %v88
  %v90 = load i64, ptr addrspace(1) %v89, align 8
  %v91 = getelementptr i64, ptr addrspace(1) %counters, i32 2
  atomicrmw min ptr addrspace(1) %v91, i32 %item monotonic
  %v92 = sitofp i64 %v90 to float
  %v93 = fcmp ord float %v92, %v92
  %v94 = select i1 %v93, float %v92, float 0x3FF0000000000000
  %v95 = insertelement <3 x float> splat (float 0x4027800000000000), float %v94, i32 2
  %v96 = fptrunc double %v78 to float
  %v97 = fcmp ord float %v96, %v96
  %v98 = select i1 %v97, float %v96, float 0x0000000000000000
  %v99 = call { i64, float } @helper54(ptr %slot67, <3 x float> %v95, float %v98, i32 %item)
  %v100 = extractvalue { i64, float } %v99, 0
  %v101 = extractvalue { i64, float } %v99, 1
  %v102 = bitcast float %v101 to i32
  %v103 = zext i32 %v102 to i64
  %v104 = load i64, ptr %hash
  %v105 = call i64 @llvm.fshl(i64 %v104, i64 %v104, i64 7)
  %v106 = add i64 %v105, %v103
  store i64 %v106, ptr %hash
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v107 = add i32 %item, 0
  %v108 = urem i32 %v107, %size
  %v109 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v108
  %v110 = and i64 %v100, 15
  %v111 = getelementptr inbounds i32, ptr addrspace(3) %v109, i64 %v110
  %v112 = load float, ptr addrspace(3) %v111, align 4
  %v113 = fcmp ord float %v112, %v112
  %v114 = select i1 %v113, float %v112, float 0xC018000000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v124 = mul i32 2, 1
  %v125 = add i32 0, %v124
  br label %head115
head115:
  %i119 = phi i32 [ 0, %entry ], [ %next120, %latch117 ]
  %a121 = phi i32 [ %group, %entry ], [ %b122, %latch117 ]
  %b122 = phi i32 [ 8, %entry ], [ %carried123, %latch117 ]
  %v126 = icmp ult i32 %i119, %v125
  br i1 %v126, label %body116, label %done118
body116:
  store i32 2, ptr %slot131
  %v132 = and i32 %b122, 7
  switch i32 %v132, label %node127 [ i32 2, label %node128 i32 3, label %node129 ]
node127:
  %v134 = load i32, ptr %slot131
  %v135 = sub i32 %v134, 1
  store i32 %v135, ptr %slot131
  %v136 = icmp eq i32 %v134, 0
  br i1 %v136, label %done130, label %on133
on133:
  %v137 = call { i64, float } @helper54(ptr %slot67, <3 x float> splat (float 0x3FF0000000000000), float %v101, i32 -8)
  %v138 = extractvalue { i64, float } %v137, 0
  %v139 = extractvalue { i64, float } %v137, 1
  %v140 = bitcast float %v139 to i32
  %v141 = zext i32 %v140 to i64
  %v142 = load i64, ptr %hash
  %v143 = call i64 @llvm.fshl(i64 %v142, i64 %v142, i64 7)
  %v144 = add i64 %v143, %v141
  store i64 %v144, ptr %hash
  %v145 = sitofp i8 %v68 to double
  %v146 = fcmp ord double %v145, %v145
  %v147 = select i1 %v146, double %v145, double 0x0000000000000000
  %v148 = fmul double %v147, %v147
  %v149 = fcmp ord double %v148, %v148
  %v150 = select i1 %v149, double %v148, double 0xC049800000000000
  %v151 = zext i32 %i119 to i64
  %v152 = sext i32 %b122 to i64
  %v153 = mul nsw i64 %v151, %v152
  %v154 = lshr i64 %v153, 39
  %v155 = trunc i64 %v154 to i32
  %v156 = zext i32 %v155 to i64
  %v157 = load i64, ptr %hash
  %v158 = call i64 @llvm.fshl(i64 %v157, i64 %v157, i64 7)
  %v159 = add i64 %v158, %v156
  store i64 %v159, ptr %hash
  %v160 = fptrunc double %v75 to float
  %v161 = fcmp ord float %v160, %v160
  %v162 = select i1 %v161, float %v160, float 0x4000000000000000
  %v163 = insertelement <3 x float> splat (float 0x4000000000000000), float %v162, i32 1
  store <3 x float> %v163, ptr %slot72, align 16
  %v164 = and i32 %v155, 1
  %v165 = extractelement <2 x i32> %v85, i32 %v164
  %v166 = trunc i32 %v165 to i1
  br i1 %v166, label %node129, label %node129
node128:
  %v168 = load i32, ptr %slot131
  %v169 = sub i32 %v168, 1
  store i32 %v169, ptr %slot131
  %v170 = icmp eq i32 %v168, 0
  br i1 %v170, label %done130, label %on167
on167:
  %v171 = addrspacecast ptr addrspace(1) %mine to ptr
  %v172 = call { i64, float } @helper54(ptr %v171, <3 x float> %v95, float 0x8000000000000000, i32 -2147483648)
  %v173 = extractvalue { i64, float } %v172, 0
  %v174 = load i64, ptr %hash
  %v175 = call i64 @llvm.fshl(i64 %v174, i64 %v174, i64 7)
  %v176 = add i64 %v175, %v173
  store i64 %v176, ptr %hash
  %v177 = extractvalue { i64, float } %v172, 1
  %v178 = trunc i32 %i119 to i3
  %v179 = and i3 %v178, -1
  switch i3 %v179, label %node127 [ i3 3, label %node128 i3 -4, label %node128 ]
node129:
  %v181 = load i32, ptr %slot131
  %v182 = sub i32 %v181, 1
  store i32 %v182, ptr %slot131
  %v183 = icmp eq i32 %v181, 0
  br i1 %v183, label %done130, label %on180
on180:
  %v184 = and i32 %b122, 1
  %v185 = extractelement <2 x i32> %v85, i32 %v184
  %v186 = sext i32 %v185 to i64
  store i64 %v186, ptr %slot71, align 16
  %v187 = trunc i32 %size to i1
  br i1 %v187, label %node129, label %node127
done130:
  %v188 = fmul float %v98, %v114
  %v189 = fcmp ord float %v188, %v188
  %v190 = select i1 %v189, float %v188, float 0x7FF0000000000000
  %v191 = bitcast float %v190 to i32
  %v192 = zext i32 %v191 to i64
  %v193 = load i64, ptr %hash
  %v194 = call i64 @llvm.fshl(i64 %v193, i64 %v193, i64 7)
  %v195 = add i64 %v194, %v192
  store i64 %v195, ptr %hash
  %v196 = load i64, ptr %slot71, align 16
  %v197 = load i64, ptr %hash
  %v198 = call i64 @llvm.fshl(i64 %v197, i64 %v197, i64 7)
  %v199 = add i64 %v198, %v196
  store i64 %v199, ptr %hash
  br label %latch117
latch117:
  %v200 = trunc i64 %v66 to i32
  %carried123 = select i1 0, i32 %a121, i32 %v200
  %next120 = add i32 %i119, 1
  br label %head115
done118:
  %v201 = zext i32 %a121 to i64
  %v202 = load i64, ptr %hash
  %v203 = call i64 @llvm.fshl(i64 %v202, i64 %v202, i64 7)
  %v204 = add i64 %v203, %v201
  store i64 %v204, ptr %hash
  %v205 = and i64 %v100, 15
  %v206 = getelementptr inbounds i32, ptr %slot67, i64 %v205
  store float %v114, ptr %v206, align 4
  %v207 = load <3 x double>, ptr %slot69, align 16
  %v208 = call float @llvm.fabs(float %v98)
  %v209 = fcmp ord float %v208, %v208
  %v210 = select i1 %v209, float %v208, float 0x4000000000000000
  %v211 = uitofp i64 %v90 to float
  %v212 = fcmp ord float %v211, %v211
  %v213 = select i1 %v212, float %v211, float 0x4000000000000000
  %v214 = insertelement <4 x float> splat (float 0xC055400000000000), float %v213, i32 1
  %v215 = getelementptr inbounds i8, ptr addrspace(1) %mine, i32 32
  store <4 x float> %v214, ptr addrspace(1) %v215, align 1
  %v216 = and i32 %b122, 1
  %v217 = extractelement <2 x i32> %v85, i32 1
  %v218 = sitofp i32 %v217 to float
  %v219 = fcmp ord float %v218, %v218
  %v220 = select i1 %v219, float %v218, float 0x8000000000000000
  %v221 = and i32 %b122, 15
  %v222 = getelementptr inbounds i32, ptr addrspace(3) %shared, i32 %v221
  store float %v220, ptr addrspace(3) %v222, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v223 = add i32 %item, 0
  %v224 = urem i32 %v223, %size
  %v225 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v224
  %v226 = getelementptr inbounds i64, ptr addrspace(3) %v225, i32 4
  %v227 = load i64, ptr addrspace(3) %v226, align 8
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v228 = load i64, ptr %hash
  %v229 = call i64 @llvm.fshl(i64 %v228, i64 %v228, i64 7)
  %v230 = add i64 %v229, %v227
  store i64 %v230, ptr %hash
  %v231 = fmul float 0xC02F400000000000, %v101
  %v232 = fcmp ord float %v231, %v231
  %v233 = select i1 %v232, float %v231, float 0x4057C00000000000
  %v234 = bitcast float %v233 to i32
  %v235 = zext i32 %v234 to i64
  %v236 = load i64, ptr %hash
  %v237 = call i64 @llvm.fshl(i64 %v236, i64 %v236, i64 7)
  %v238 = add i64 %v237, %v235
  store i64 %v238, ptr %hash
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v239 = add i32 %item, 1
  %v240 = urem i32 %v239, %size
  %v241 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v240
  %v242 = and i64 %v227, 7
  %v243 = getelementptr inbounds i64, ptr addrspace(3) %v241, i64 %v242
  %v244 = load double, ptr addrspace(3) %v243, align 8
  %v245 = fcmp ord double %v244, %v244
  %v246 = select i1 %v245, double %v244, double 0x4002000000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v247 = bitcast double %v246 to i64
  %v248 = load i64, ptr %hash
  %v249 = call i64 @llvm.fshl(i64 %v248, i64 %v248, i64 7)
  %v250 = add i64 %v249, %v247
  store i64 %v250, ptr %hash
  %v251 = fptrunc double %v78 to float
  %v252 = fcmp ord float %v251, %v251
  %v253 = select i1 %v252, float %v251, float 0x4044800000000000
  %v254 = fdiv float %v210, %v253
  %v255 = fcmp ord float %v254, %v254
  %v256 = select i1 %v255, float %v254, float 0x4037400000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v257 = add i32 %item, 0
  %v258 = urem i32 %v257, %size
  %v259 = getelementptr [64 x i8], ptr addrspace(3) @tile, i32 %v258
  %v260 = and i32 %b122, 7
  %v261 = getelementptr inbounds i64, ptr addrspace(3) %v259, i32 %v260
  %v262 = load double, ptr addrspace(3) %v261, align 8
  %v263 = fcmp ord double %v262, %v262
  %v264 = select i1 %v263, double %v262, double 0x401D800000000000
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v265 = bitcast double %v264 to i64
  %v266 = load i64, ptr %hash
  %v267 = call i64 @llvm.fshl(i64 %v266, i64 %v266, i64 7)
  %v268 = add i64 %v267, %v265
  store i64 %v268, ptr %hash
  %v269 = load <3 x double>, ptr %slot69, align 16
  %v270 = load i32, ptr %slot70, align 16
  %v271 = zext i32 %v270 to i64
  %v272 = load i64, ptr %hash
  %v273 = call i64 @llvm.fshl(i64 %v272, i64 %v272, i64 7)
  %v274 = add i64 %v273, %v271
  store i64 %v274, ptr %hash
  %v275 = add i32 %b122, 1
  %v276 = icmp ugt i32 %v275, 1
  %v277 = select i1 %v276, i32 %b122, i32 1
  %v278 = sdiv i32 %i119, %v277
  br label %exit
exit:
  %v279 = load <3 x double>, ptr %slot69, align 16
  %v280 = bitcast <3 x double> %v279 to i192
  %v281 = trunc i192 %v280 to i64
  %v282 = lshr i192 %v280, 64
  %v283 = trunc i192 %v282 to i64
  %v284 = mul i64 %v281, 3
  %v285 = add i64 %v283, %v284
  %v286 = lshr i192 %v282, 64
  %v287 = trunc i192 %v286 to i64
  %v288 = mul i64 %v285, 3
  %v289 = add i64 %v287, %v288
  %v290 = load i64, ptr %hash
  %v291 = call i64 @llvm.fshl(i64 %v290, i64 %v290, i64 7)
  %v292 = add i64 %v291, %v289
  store i64 %v292, ptr %hash
  %v293 = load i32, ptr %slot70, align 16
  %v294 = zext i32 %v293 to i64
  %v295 = load i64, ptr %hash
  %v296 = call i64 @llvm.fshl(i64 %v295, i64 %v295, i64 7)
  %v297 = add i64 %v296, %v294
  store i64 %v297, ptr %hash
  %v298 = load i64, ptr %slot71, align 16
  %v299 = load i64, ptr %hash
  %v300 = call i64 @llvm.fshl(i64 %v299, i64 %v299, i64 7)
  %v301 = add i64 %v300, %v298
  store i64 %v301, ptr %hash
  %v302 = load <3 x float>, ptr %slot72, align 16
  %v303 = bitcast <3 x float> %v302 to i96
  %v304 = trunc i96 %v303 to i64
  %v305 = lshr i96 %v303, 64
  %v306 = trunc i96 %v305 to i64
  %v307 = mul i64 %v304, 3
  %v308 = add i64 %v306, %v307
  %v309 = load i64, ptr %hash
  %v310 = call i64 @llvm.fshl(i64 %v309, i64 %v309, i64 7)
  %v311 = add i64 %v310, %v308
  store i64 %v311, ptr %hash
  %v312 = urem i64 %v66, 15
  %v313 = getelementptr inbounds i32, ptr addrspace(3) %shared, i64 %v312
  %v314 = load i64, ptr addrspace(3) %v313, align 4
  %v315 = load i64, ptr %hash
  %v316 = call i64 @llvm.fshl(i64 %v315, i64 %v315, i64 7)
  %v317 = add i64 %v316, %v314
  store i64 %v317, ptr %hash
  %v318 = and i32 %size, 7
  %v319 = getelementptr inbounds i64, ptr %slot67, i32 %v318
  %v320 = load i64, ptr %v319, align 8
  %v321 = load i64, ptr %hash
  %v322 = call i64 @llvm.fshl(i64 %v321, i64 %v321, i64 7)
  %v323 = add i64 %v322, %v320
  store i64 %v323, ptr %hash
  %v324 = load i64, ptr %hash
  %v325 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 8
  store i64 %v324, ptr addrspace(1) %v325, align 8
  %v326 = load <3 x double>, ptr %slot69, align 16
  %v327 = bitcast <3 x double> %v326 to i192
  %v328 = trunc i192 %v327 to i64
  %v329 = lshr i192 %v327, 64
  %v330 = trunc i192 %v329 to i64
  %v331 = mul i64 %v328, 3
  %v332 = add i64 %v330, %v331
  %v333 = lshr i192 %v329, 64
  %v334 = trunc i192 %v333 to i64
  %v335 = mul i64 %v332, 3
  %v336 = add i64 %v334, %v335
  %v337 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 9
  store i64 %v336, ptr addrspace(1) %v337, align 8
  %v338 = load i32, ptr %slot70, align 16
  %v339 = zext i32 %v338 to i64
  %v340 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 10
  store i64 %v339, ptr addrspace(1) %v340, align 8
  %v341 = load i64, ptr %slot71, align 16
  %v342 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 11
  store i64 %v341, ptr addrspace(1) %v342, align 8
  %v343 = load <3 x float>, ptr %slot72, align 16
  %v344 = bitcast <3 x float> %v343 to i96
  %v345 = trunc i96 %v344 to i64
  %v346 = lshr i96 %v344, 64
  %v347 = trunc i96 %v346 to i64
  %v348 = mul i64 %v345, 3
  %v349 = add i64 %v347, %v348
  %v350 = getelementptr inbounds i64, ptr addrspace(1) %mine, i64 12
  store i64 %v349, ptr addrspace(1) %v350, align 8
  ret void
}

declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))
declare ptr @julia.get_pgcstack()
