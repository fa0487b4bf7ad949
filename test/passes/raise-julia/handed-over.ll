; Objects that were handed over, and references that only the host passes.
;
; RUN: split-file %s %t
; RUN: kopt-run %t/module.ll --launch=%t/known.toml --device=interp | FileCheck %s
; RUN: kopt-run %t/module.ll --launch=%t/known.toml --device=host | FileCheck %s
; CHECK: out: i64[9] = [1, 0, 0, 0, 1, 0, 0, 0, 42]
; CHECK: hash: i64[1] = [777]

; RUN: sed 's/140000000002000/140000000009000/' %t/known.toml > %t/unknown.toml
; RUN: not kopt-run %t/module.ll --launch=%t/unknown.toml --device=host 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: host-memory: the kernel asks for the type of an object that only the host knows

; RUN: sed 's/@answer = private constant/@answer = private global/' %t/module.ll > %t/wrong.ll
; RUN: not kopt %t/wrong.ll --raise-julia 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: error: 'jl_global#1' points at 'answer', which is no image of an object

;--- module.ll
target triple = "nvptx64-nvidia-cuda"

@jl_nothing = weak constant ptr getelementptr (i8, ptr @nothing, i64 16), !julia.constgv !{}
@"jl_global#1" = internal global ptr getelementptr (i8, ptr @answer, i64 16), !julia.constgv !{}
@julia.objects = weak externally_initialized global [1 x ptr] [ptr getelementptr (i8, ptr @mode, i64 16)], !julia.constgv !{}

@nothing = private constant { i64, ptr } { i64 140000000001000, ptr getelementptr (i8, ptr @"+Core.Nothing#1", i64 16) }
@"+Core.Nothing#1" = private constant { [5 x i64], ptr, ptr }
  { [5 x i64] [i64 140000000003000, i64 32, i64 0, i64 0, i64 0], ptr null, ptr getelementptr (i8, ptr @nothing, i64 16) }
@mode = private constant { [5 x i64], [5 x i8] } { [5 x i64] [i64 140000000002000, i64 112, i64 0, i64 0, i64 777], [5 x i8] c"mode\00" }
@answer = private constant [3 x i64] [i64 0, i64 256, i64 42]

declare ptr addrspace(10) @julia.typeof(ptr addrspace(10))

; Writes whether the object that `passed` holds is `nothing`, and whether it is a symbol.
define ptx_kernel void @classify(ptr addrspace(1) %out, i64 %row, ptr byval(ptr addrspace(10)) %passed) {
  %object = load ptr addrspace(10), ptr %passed
  %plain = addrspacecast ptr addrspace(10) %object to ptr
  %nothing = load ptr, ptr @jl_nothing
  %is_nothing = icmp eq ptr %plain, %nothing
  %type = call ptr addrspace(10) @julia.typeof(ptr addrspace(10) %object)
  %is_symbol = icmp eq ptr addrspace(10) %type, inttoptr (i64 112 to ptr addrspace(10))
  %first = getelementptr [3 x i64], ptr addrspace(1) %out, i64 %row, i64 0
  %second = getelementptr [3 x i64], ptr addrspace(1) %out, i64 %row, i64 1
  %a = zext i1 %is_nothing to i64
  %b = zext i1 %is_symbol to i64
  store i64 %a, ptr addrspace(1) %first
  store i64 %b, ptr addrspace(1) %second
  ret void
}

define ptx_kernel void @read(ptr addrspace(1) %out, ptr addrspace(1) %hash, ptr byval(ptr addrspace(10)) %passed) {
  %box = load ptr, ptr @"jl_global#1"
  %answer = load i64, ptr %box
  %last = getelementptr i64, ptr addrspace(1) %out, i64 8
  store i64 %answer, ptr addrspace(1) %last
  %symbol = load ptr addrspace(10), ptr %passed
  %inside = addrspacecast ptr addrspace(10) %symbol to ptr addrspace(11)
  %field = getelementptr inbounds i64, ptr addrspace(11) %inside, i64 2
  %id = load i64, ptr addrspace(11) %field, !tbaa !1
  store i64 %id, ptr addrspace(1) %hash
  ret void
}

!0 = !{!"jtbaa"}
!1 = !{!2, !2, i64 0}
!2 = !{!"jtbaa_const", !0, i64 0}

;--- known.toml
buffers.out = { type = "i64", shape = [9] }
buffers.hash = { type = "i64", shape = [1] }
launch = [
  { kernel = "classify", grid = [1], block = [1], args = [{ buffer = "out" }, { i64 = 0 }, { struct = [{ i64 = 140000000001000 }] }] },
  { kernel = "classify", grid = [1], block = [1], args = [{ buffer = "out" }, { i64 = 1 }, { struct = [{ i64 = 140000000002000 }] }] },
  { kernel = "read", grid = [1], block = [1], args = [{ buffer = "out" }, { buffer = "hash" }, { struct = [{ i64 = 140000000002000 }] }] },
]
