// RUN: kopt %s --expand-vector-ops --split-input-file --verify-diagnostics


func.func @too_many_products(%m: vector<64x64xf32>) {
  // expected-error @+1 {{has 262144 products, and the limit is 65536}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %m, %m, %m : vector<64x64xf32>, vector<64x64xf32> into vector<64x64xf32>
  return
}

// -----

func.func @scalable(%n: index) attributes {gpu.kernel} {
  // expected-error @+1 {{vectors of a fixed size of at most 4096 lanes}}
  %0 = vector.create_mask %n : vector<[4]xi1>
  return
}
