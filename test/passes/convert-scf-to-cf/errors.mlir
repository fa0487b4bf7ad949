// RUN: kopt %s --convert-scf-to-cf --verify-diagnostics

func.func @parent_has_one_block(%c: i1) {
  memref.alloca_scope {
    // expected-error @+1 {{cannot become branches inside 'memref.alloca_scope'}}
    scf.if %c {
    }
  }
  return
}
