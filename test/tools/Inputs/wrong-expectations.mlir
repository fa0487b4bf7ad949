// expected-error @+1 {{never said}}
func.func private @fine()

// -----

func.func @unannounced() -> i32 {
  return %nothing : i32
}

// -----

func.func @announced() -> i32 {
  // expected-error-re @below {{use of {{[a-z]+}} SSA value}}
  return %nothing : i32
}
