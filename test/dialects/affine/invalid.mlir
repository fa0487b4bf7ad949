// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @operand_count(%i: index) {
  // expected-error @+1 {{expects an operand in parentheses for each dimension}}
  %0 = affine.apply affine_map<(i, j) -> (i + j)>(%i)
  return
}

// -----

func.func @loaded_subscript(%m: memref<8xindex>) {
  affine.for %i = 0 to 8 {
  %j = affine.load %m[%i] : memref<8xindex>
  // expected-error @+1 {{operand cannot be used as a dimension id}}
  %k = affine.load %m[%j] : memref<8xindex>
  }
  return
}

// -----

func.func @varying_symbol(%m: memref<8xindex>) {
  affine.for %i = 0 to 8 {
  // expected-error @+1 {{operand cannot be used as a symbol}}
  %k = affine.load %m[symbol(%i)] : memref<8xindex>
  }
  return
}

// -----

func.func @rank(%m: memref<8x8xf32>) {
  // expected-error @+1 {{expects one subscript for each dimension of the memref}}
  %0 = affine.load %m[0] : memref<8x8xf32>
  return
}

// -----

func.func @basis(%i: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (4, -8) : index, index
  return
}
