// Each iteration of a mapped loop runs once, whether the launch has more units than it or fewer.
// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/mapped-loops.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=host --check-passes | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}

// Each kernel is launched twice.
// CHECK: tiles: i32[3, 5] = {{\[+(2[], []+){15}$}}
// CHECK: linear: i32[3, 5] = {{\[+(4[], []+){15}$}}
// CHECK: lanes: i32[3, 5] = {{\[+(2[], []+){15}$}}
// CHECK: parallel: i32[3, 5] = {{\[+(2[], []+){15}$}}

gpu.module @kernels {
  func.func @count(%m: memref<3x5xi32>, %i: index, %j: index) {
    %one = arith.constant 1 : i32
    %old = memref.load %m[%i, %j] : memref<3x5xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %m[%i, %j] : memref<3x5xi32>
    return
  }

  gpu.func @tiles(%m: memref<3x5xi32>) kernel {
    scf.forall (%i) in (3) {
      scf.forall (%j) in (5) {
        func.call @count(%m, %i, %j) : (memref<3x5xi32>, index, index) -> ()
      } {mapping = [#gpu.thread<y>]}
    } {mapping = [#gpu.block<x>]}
    gpu.return
  }

  // The second loop gives each element to another work-item, so it races unless a barrier comes between.
  gpu.func @linear(%m: memref<3x5xi32>) kernel {
    scf.forall (%i, %j) in (3, 5) {
      func.call @count(%m, %i, %j) : (memref<3x5xi32>, index, index) -> ()
    } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
    scf.forall (%i, %j) in (3, 5) {
      func.call @count(%m, %i, %j) : (memref<3x5xi32>, index, index) -> ()
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    gpu.return
  }

  gpu.func @lanes(%m: memref<3x5xi32>) kernel {
    scf.forall (%i, %j) in (3, 5) {
      func.call @count(%m, %i, %j) : (memref<3x5xi32>, index, index) -> ()
    } {mapping = [#gpu.warp<linear_dim_0>, #gpu.lane<linear_dim_0>]}
    gpu.return
  }

  gpu.func @parallel(%m: memref<3x5xi32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c5) step (%c1, %c1) {
      func.call @count(%m, %i, %j) : (memref<3x5xi32>, index, index) -> ()
    } {mapping = [#gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>,
                  #gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    gpu.return
  }
}
