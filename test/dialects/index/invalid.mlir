// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @cast_without_index(%x: i32) {
  // expected-error @+1 {{between index and an integer}}
  %y = index.casts %x : i32 to i64
  return
}
