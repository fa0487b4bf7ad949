// Only a value that is in many sums gets copies.

// RUN: kopt %s --target=cuda --emit=llvm | FileCheck %s
// CHECK-LABEL: define {{.*}} @many
// CHECK-LABEL: define {{.*}} @few
// CHECK-NOT:     asm

// RUN: kopt --version > %t
// RUN: kopt %s --target=cuda --emit=llvm >> %t
// RUN: FileCheck %s --check-prefix=COPIES < %t
// COPIES: {{LLVM 2[3-9]|asm "mov.b32}}

func.func @many(%p: !mem.ptr<global>, %x: i32) attributes {gpu.kernel} {
  %v0 = mem.load %p align 4 : !mem.ptr<global> -> i32
  %m0 = arith.muli %v0, %v0 : i32   %v1 = arith.addi %m0, %x : i32
  %m1 = arith.muli %v1, %v1 : i32   %v2 = arith.addi %m1, %x : i32
  %m2 = arith.muli %v2, %v2 : i32   %v3 = arith.addi %m2, %x : i32
  %m3 = arith.muli %v3, %v3 : i32   %v4 = arith.addi %m3, %x : i32
  %m4 = arith.muli %v4, %v4 : i32   %v5 = arith.addi %m4, %x : i32
  %m5 = arith.muli %v5, %v5 : i32   %v6 = arith.addi %m5, %x : i32
  %m6 = arith.muli %v6, %v6 : i32   %v7 = arith.addi %m6, %x : i32
  %m7 = arith.muli %v7, %v7 : i32   %v8 = arith.addi %m7, %x : i32
  %m8 = arith.muli %v8, %v8 : i32   %v9 = arith.addi %m8, %x : i32
  %m9 = arith.muli %v9, %v9 : i32   %v10 = arith.addi %m9, %x : i32
  %m10 = arith.muli %v10, %v10 : i32   %v11 = arith.addi %m10, %x : i32
  %m11 = arith.muli %v11, %v11 : i32   %v12 = arith.addi %m11, %x : i32
  %m12 = arith.muli %v12, %v12 : i32   %v13 = arith.addi %m12, %x : i32
  %m13 = arith.muli %v13, %v13 : i32   %v14 = arith.addi %m13, %x : i32
  %m14 = arith.muli %v14, %v14 : i32   %v15 = arith.addi %m14, %x : i32
  %m15 = arith.muli %v15, %v15 : i32   %v16 = arith.addi %m15, %x : i32
  %m16 = arith.muli %v16, %v16 : i32   %v17 = arith.addi %m16, %x : i32
  %m17 = arith.muli %v17, %v17 : i32   %v18 = arith.addi %m17, %x : i32
  %m18 = arith.muli %v18, %v18 : i32   %v19 = arith.addi %m18, %x : i32
  %m19 = arith.muli %v19, %v19 : i32   %v20 = arith.addi %m19, %x : i32
  %m20 = arith.muli %v20, %v20 : i32   %v21 = arith.addi %m20, %x : i32
  %m21 = arith.muli %v21, %v21 : i32   %v22 = arith.addi %m21, %x : i32
  %m22 = arith.muli %v22, %v22 : i32   %v23 = arith.addi %m22, %x : i32
  %m23 = arith.muli %v23, %v23 : i32   %v24 = arith.addi %m23, %x : i32
  %m24 = arith.muli %v24, %v24 : i32   %v25 = arith.addi %m24, %x : i32
  %m25 = arith.muli %v25, %v25 : i32   %v26 = arith.addi %m25, %x : i32
  %m26 = arith.muli %v26, %v26 : i32   %v27 = arith.addi %m26, %x : i32
  %m27 = arith.muli %v27, %v27 : i32   %v28 = arith.addi %m27, %x : i32
  %m28 = arith.muli %v28, %v28 : i32   %v29 = arith.addi %m28, %x : i32
  %m29 = arith.muli %v29, %v29 : i32   %v30 = arith.addi %m29, %x : i32
  %m30 = arith.muli %v30, %v30 : i32   %v31 = arith.addi %m30, %x : i32
  %m31 = arith.muli %v31, %v31 : i32   %v32 = arith.addi %m31, %x : i32
  %m32 = arith.muli %v32, %v32 : i32   %v33 = arith.addi %m32, %x : i32
  %m33 = arith.muli %v33, %v33 : i32   %v34 = arith.addi %m33, %x : i32
  %m34 = arith.muli %v34, %v34 : i32   %v35 = arith.addi %m34, %x : i32
  %m35 = arith.muli %v35, %v35 : i32   %v36 = arith.addi %m35, %x : i32
  %m36 = arith.muli %v36, %v36 : i32   %v37 = arith.addi %m36, %x : i32
  %m37 = arith.muli %v37, %v37 : i32   %v38 = arith.addi %m37, %x : i32
  %m38 = arith.muli %v38, %v38 : i32   %v39 = arith.addi %m38, %x : i32
  %m39 = arith.muli %v39, %v39 : i32   %v40 = arith.addi %m39, %x : i32
  %m40 = arith.muli %v40, %v40 : i32   %v41 = arith.addi %m40, %x : i32
  %m41 = arith.muli %v41, %v41 : i32   %v42 = arith.addi %m41, %x : i32
  %m42 = arith.muli %v42, %v42 : i32   %v43 = arith.addi %m42, %x : i32
  %m43 = arith.muli %v43, %v43 : i32   %v44 = arith.addi %m43, %x : i32
  %m44 = arith.muli %v44, %v44 : i32   %v45 = arith.addi %m44, %x : i32
  %m45 = arith.muli %v45, %v45 : i32   %v46 = arith.addi %m45, %x : i32
  %m46 = arith.muli %v46, %v46 : i32   %v47 = arith.addi %m46, %x : i32
  %m47 = arith.muli %v47, %v47 : i32   %v48 = arith.addi %m47, %x : i32
  %m48 = arith.muli %v48, %v48 : i32   %v49 = arith.addi %m48, %x : i32
  mem.store %v49, %p align 4 : i32, !mem.ptr<global>
  return
}

func.func @few(%p: !mem.ptr<global>, %x: i32) attributes {gpu.kernel} {
  %v0 = mem.load %p align 4 : !mem.ptr<global> -> i32
  %m0 = arith.muli %v0, %v0 : i32   %v1 = arith.addi %m0, %x : i32
  %m1 = arith.muli %v1, %v1 : i32   %v2 = arith.addi %m1, %x : i32
  mem.store %v2, %p align 4 : i32, !mem.ptr<global>
  return
}
