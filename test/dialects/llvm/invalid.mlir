// RUN: kopt %s --split-input-file --verify-diagnostics

llvm.func @gives_nothing() -> i32 {
  // expected-error @+1 {{must give the function's result type, 'i32'}}
  llvm.return
}

// -----

llvm.func @callee(i32)
llvm.func @caller(%x: i64) {
  // expected-error @+1 {{does not match the type of 'callee', which is '!llvm.func<void (i32)>'}}
  llvm.call @callee(%x) : (i64) -> ()
  llvm.return
}

// -----

llvm.func @beyond(%pair: !llvm.struct<(i32, f32)>) {
  // expected-error @+1 {{has a position out of bounds of '!llvm.struct<(i32, f32)>'}}
  %x = llvm.extractvalue %pair[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @unknown_field(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{has an index that leads to no part of its element type; that of a struct must be constant}}
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @no_symbol() {
  // expected-error @+1 {{must reference a global defined by 'llvm.mlir.global' or 'llvm.func'}}
  %p = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @narrows(%x: i32) {
  // expected-error @+1 {{cannot convert 'i32' to 'i8'}}
  %y = llvm.zext %x : i32 to i8
  llvm.return
}
