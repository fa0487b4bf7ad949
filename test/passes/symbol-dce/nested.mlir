// A `nested` symbol goes only where all modules that can use it are seen.
// RUN: kopt %s --symbol-dce | FileCheck %s --implicit-check-not=@unused
// RUN: kopt %s -p 'builtin.module(builtin.module(symbol-dce))' | FileCheck %s --check-prefix=INNER

module attributes {a.entry = @inner::@used} {
  func.func nested @unused_outside()
  module @inner {
    // INNER: func.func nested @unused_inside
    func.func nested @unused_inside()
    // CHECK: func.func nested @used
    func.func nested @used()
  }
}
