// Lanes end up where upstream's definitions put them.
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=host --check-passes | FileCheck %s

// CHECK: [6, 5, 17, 4, 262147, 3, 2, 9]

func.func @test(%out: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = gpu.thread_id x
  %c1 = gpu.block_dim x
  %zero = arith.index_cast %c0 : index to i32
  %zeros = vector.broadcast %zero : i32 to vector<2x3xi32>
  %numbers = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %m = arith.addi %numbers, %zeros : vector<2x3xi32>

  %dynamic = vector.extract %m[%c1, 2] : i32 from vector<2x3xi32>
  %turned = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %transposed = vector.extract %turned[1, 1] : i32 from vector<3x2xi32>

  %row = vector.extract %m[%c1] : vector<3xi32> from vector<2x3xi32>
  %two = arith.constant 2 : i32
  %reduced = vector.reduction <add>, %row, %two : vector<3xi32> into i32

  %rows = vector.shuffle %m, %m [3, 0] : vector<2x3xi32>, vector<2x3xi32>
  %shuffled = vector.extract %rows[0, 0] : i32 from vector<2x3xi32>

  %flat = vector.shape_cast %m : vector<2x3xi32> to vector<6xi32>
  %short = arith.trunci %flat : vector<6xi32> to vector<6xi16>
  %pairs = vector.bitcast %short : vector<6xi16> to vector<3xi32>
  %joined = vector.extract %pairs[1] : i32 from vector<3xi32>

  %column = vector.shape_cast %flat : vector<6xi32> to vector<6x1xi32>
  %wide = vector.broadcast %column : vector<6x1xi32> to vector<2x6x2xi32>
  %stretched = vector.extract %wide[1, 2, 1] : i32 from vector<2x6x2xi32>

  %nine = arith.constant 9 : i32
  %changed = vector.insert %nine, %m[%c1, %c1] : i32 into vector<2x3xi32>
  %lanes:6 = vector.to_elements %changed : vector<2x3xi32>

  %results = vector.from_elements %dynamic, %transposed, %reduced, %shuffled, %joined, %stretched, %lanes#1, %lanes#4 : vector<8xi32>
  vector.store %results, %out[%c0] : memref<8xi32>, vector<8xi32>
  return
}
