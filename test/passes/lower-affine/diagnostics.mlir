// RUN: kopt %s --lower-affine --split-input-file --verify-diagnostics

func.func @by_zero(%i: index) -> index {
  // expected-error @+1 {{positive}}
  %0 = affine.apply affine_map<(i) -> (i floordiv 0)>(%i)
  return %0 : index
}
