module attributes {launch.formats = ["item %d\0A"], target.description = #target.description<host, chip = "x86-64", features = "f64,int8,int16,storage-8,storage-16,recursion,signed-remainder,division-64,extended-arithmetic,bit-counts,integer-intrinsics,float-intrinsics,nan-min-max,exact-division,float-controls,denormals-f16,denormals-f32,denormals-f64,memory-intrinsics,vector-memory,atomic-64,atomic-sub-word,atomic-orderings,subgroups,subgroups-in-order,subgroup-shuffle,subgroup-shuffle-relative,subgroup-ballot,subgroup-vote", subgroup_size = 32>} {
  mem.global @table global 16 align 4 readonly = "\03\00\00\00\05\00\00\00\07\00\00\00\0B" {sym_visibility = "private"}
  mem.global @calls global 4 align 4 {sym_visibility = "private"}
  func.func @scale(%arg0: !mem.ptr<generic> {launch.distinct_buffers = array<i64: 0>, launch.from = #launch.from<bytes, param = 0, at = 0>, mem.align = 256 : i64}, %arg1: i64 {launch.from = #launch.from<bytes, param = 1, at = 0>}, %arg2: i64 {launch.from = #launch.from<bytes, param = 1, at = 8>}, %arg3: !mem.ptr<global> {launch.from = #launch.from<state, param = 0, at = 0>}) attributes {gpu.kernel, launch.assumptions = "{\22launches\22:[{\22grid\22:[1,1,1],\22block\22:[4,1,1],\22shared_bytes\22:0,\22args\22:[{\22bytes\22:[0,0,0,0,0,0,0,0],\22buffers\22:[{\22offset\22:0,\22buffer\22:0,\22size\22:16}],\22shape\22:[]},{\22bytes\22:[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],\22buffers\22:[],\22shape\22:[]}]}],\22buffer_alignment\22:256,\22distinct_buffers\22:true}", launch.block_size = array<i32: 4, 1, 1>, launch.grid_size = array<i32: 1, 1, 1>, launch.params = [!mem.ptr<generic>, i128], noconvergent} {
    %thread_id_z = gpu.thread_id  z
    %block_dim_y = gpu.block_dim  y
    %thread_id_y = gpu.thread_id  y
    %0 = arith.muli %thread_id_z, %block_dim_y : index
    %1 = arith.addi %0, %thread_id_y : index
    %block_dim_x = gpu.block_dim  x
    %thread_id_x = gpu.thread_id  x
    %2 = arith.muli %1, %block_dim_x : index
    %3 = arith.addi %2, %thread_id_x : index
    %c0 = arith.constant 0 : index
    %4 = arith.cmpi eq, %3, %c0 : index
    cf.cond_br %4, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    return
  ^bb2:  // pred: ^bb0
    %c72_i64 = arith.constant 72 : i64
    %c56_i64 = arith.constant 56 : i64
    %c16_i64 = arith.constant 16 : i64
    %c64_i64 = arith.constant 64 : i64
    %c8_i64 = arith.constant 8 : i64
    %c0_i64 = arith.constant 0 : i64
    %c2_i32 = arith.constant 2 : i32
    %c3_i32 = arith.constant 3 : i32
    %c1_i32 = arith.constant 1 : i32
    %5 = mem.address_of @calls : !mem.ptr<global>
    %6 = mem.address_of @table : !mem.ptr<global>
    %c4_i64 = arith.constant 4 : i64
    %7 = mem.cast %arg0 : !mem.ptr<generic> to !mem.ptr<global>
    %block_dim_x_0 = gpu.block_dim  x
    %block_dim_y_1 = gpu.block_dim  y
    %block_dim_z = gpu.block_dim  z
    %c0_2 = arith.constant 0 : index
    cf.br ^bb3(%c0_2, %c0_2, %c0_2 : index, index, index)
  ^bb3(%8: index, %9: index, %10: index):  // 2 preds: ^bb2, ^bb12
    cf.br ^bb4(%c0_2 : index)
  ^bb4(%11: index):  // 2 preds: ^bb3, ^bb11
    %12 = arith.addi %10, %11 overflow<nsw, nuw> : index
    cf.br ^bb5
  ^bb5:  // pred: ^bb4
    cf.br ^bb6
  ^bb6:  // pred: ^bb5
    %13 = arith.index_castui %11 : index to i32
    %14 = arith.extui %13 : i32 to i64
    %15 = arith.muli %14, %c4_i64 overflow<nsw, nuw> : i64
    %16 = mem.offset %6, %15 : !mem.ptr<global>
    %17 = mem.load %16 align 4 {target.independent} : !mem.ptr<global> -> i32
    %18 = arith.muli %17, %c2_i32 : i32
    %19 = mem.offset %7, %15 : !mem.ptr<global>
    mem.store %18, %19 align 4 {target.independent} : i32, !mem.ptr<global>
    %20 = atomic.rmw add %5, %c1_i32 relaxed system : !mem.ptr<global>, i32
    %21 = arith.cmpi eq, %13, %c3_i32 : i32
    cf.cond_br %21, ^bb7, ^bb9
  ^bb7:  // pred: ^bb6
    %22 = arith.extsi %13 : i32 to i64
    %23 = mem.offset inbounds %arg3, %c64_i64 : !mem.ptr<global>
    %24 = mem.load %23 align 8 {target.independent} : !mem.ptr<global> -> i64
    %25 = arith.addi %24, %c16_i64 : i64
    %26 = arith.minui %25, %c16_i64 : i64
    %27 = mem.offset inbounds %arg3, %c56_i64 : !mem.ptr<global>
    %28 = atomic.rmw add %27, %26 relaxed device : !mem.ptr<global>, i64
    %29 = arith.addi %28, %26 : i64
    %30 = arith.cmpi ule, %29, %24 : i64
    cf.cond_br %30, ^bb8, ^bb9
  ^bb8:  // pred: ^bb7
    %31 = mem.offset inbounds %arg3, %c72_i64 : !mem.ptr<global>
    %32 = mem.load %31 align 8 {target.independent} : !mem.ptr<global> -> !mem.ptr<global>
    %33 = mem.offset inbounds %32, %28 : !mem.ptr<global>
    mem.store %c0_i64, %33 align 8 {target.independent} : i64, !mem.ptr<global>
    %34 = mem.offset inbounds %33, %c8_i64 : !mem.ptr<global>
    mem.store %22, %34 align 8 {target.independent} : i64, !mem.ptr<global>
    cf.br ^bb9
  ^bb9:  // 3 preds: ^bb6, ^bb7, ^bb8
    cf.br ^bb10
  ^bb10:  // pred: ^bb9
    cf.br ^bb11
  ^bb11:  // pred: ^bb10
    %c1 = arith.constant 1 : index
    %35 = arith.addi %11, %c1 overflow<nsw, nuw> : index
    %36 = arith.cmpi ult, %35, %block_dim_x_0 : index
    cf.cond_br %36, ^bb4(%35 : index), ^bb12 {target.item_loop}
  ^bb12:  // pred: ^bb11
    %37 = arith.addi %8, %c1 : index
    %38 = arith.addi %9, %c1 : index
    %39 = arith.addi %10, %block_dim_x_0 overflow<nsw, nuw> : index
    %40 = arith.cmpi ult, %37, %block_dim_y_1 : index
    %41 = arith.select %40, %37, %c0_2 : index
    %42 = arith.select %40, %9, %38 : index
    %43 = arith.muli %block_dim_x_0, %block_dim_y_1 : index
    %44 = arith.muli %43, %block_dim_z : index
    %45 = arith.cmpi ult, %39, %44 : index
    cf.cond_br %45, ^bb3(%41, %42, %39 : index, index, index), ^bb13
  ^bb13:  // pred: ^bb12
    return
  }
}

