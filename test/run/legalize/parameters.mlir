// Parameters that are widened or split get the right bytes, and a vector of odd lanes takes whole bytes for each.
// RUN: kopt-run %s --launch=%S/Inputs/parameters.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/parameters.toml --device=host | FileCheck %s
// RUN: %if opencl %{ kopt-run %s --launch=%S/Inputs/parameters.toml --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ kopt-run %s --launch=%S/Inputs/parameters.toml --device=vulkan | FileCheck %s %}

// 5 * 2^64 / 7 in two words; the lanes 1 and 2 of 24 bits; 2^40 + 2^32 + 1 as a bf16, which is just past a tie.
// CHECK: out{{.*}}[13176245766935394011, 0, 33554433, 21377]
func.func @parameters(%out: !mem.ptr<global>, %flag: i1, %wide: i128, %pair: vector<2xi32>, %tie: i64) attributes {gpu.kernel} {
  %seven = arith.constant 7 : i128
  %quotient = arith.divui %wide, %seven : i128
  %picked = arith.select %flag, %quotient, %wide : i128
  mem.store %picked, %out align 8 : i128, !mem.ptr<global>
  %sixteen = arith.constant 16 : i64
  %third = mem.offset %out, %sixteen : !mem.ptr<global>
  %odd = arith.trunci %pair : vector<2xi32> to vector<2xi24>
  mem.store %odd, %third align 8 : vector<2xi24>, !mem.ptr<global>
  %eight = arith.constant 8 : i64
  %fourth = mem.offset %third, %eight : !mem.ptr<global>
  %rounded = arith.sitofp %tie : i64 to bf16
  mem.store %rounded, %fourth align 8 : bf16, !mem.ptr<global>
  return
}
