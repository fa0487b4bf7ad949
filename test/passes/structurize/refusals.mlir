// RUN: kopt %s --verify-diagnostics --structurize

func.func @throws(%bad: i1) {
  cf.cond_br %bad, ^fail, ^done
^fail:
  // expected-error@+1 {{cannot be structurized}}
  debug.throw "trap" ""
^done:
  return
}
