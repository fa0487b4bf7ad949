module attributes {launch.formats = ["item %d\0A"], target.description = #target.description<vulkan, chip = "", features = "f64,int8,int16,storage-8,storage-16,float-controls,vector-memory,atomic-64,atomic-f32-add,subgroups,subgroup-shuffle,subgroup-ballot,subgroup-vote,eager-loads", subgroup_size = 0>} {
  mem.global @kopt.data global 8 align 256
  mem.global @kopt.array.1 constant 16 align 8 readonly = "\03\00\00\00\05\00\00\00\07\00\00\00\0B" {sym_visibility = "private"}
  func.func @scale(%arg0: !mem.ptr<generic> {launch.from = #launch.from<bytes, param = 0, at = 0>}, %arg1: i64 {launch.from = #launch.from<bytes, param = 1, at = 0>}, %arg2: i64 {launch.from = #launch.from<bytes, param = 1, at = 8>}, %arg3: !mem.ptr<global> {launch.from = #launch.from<state, param = 0, at = 0>}, %arg4: !mem.ptr<global> {launch.from = #launch.from<data, param = 0, at = 0>}) attributes {gpu.kernel, launch.params = [!mem.ptr<generic>, i128], noconvergent} {
    %0 = mem.alloca 4 align 4
    %1 = mem.address_of @kopt.array.1 : !mem.ptr<constant>
    %c72_i64 = arith.constant 72 : i64
    %c56_i64 = arith.constant 56 : i64
    %c16_i64 = arith.constant 16 : i64
    %c64_i64 = arith.constant 64 : i64
    %c8_i64 = arith.constant 8 : i64
    %c0_i64 = arith.constant 0 : i64
    %c3_i32 = arith.constant 3 : i32
    %c1_i32 = arith.constant 1 : i32
    %c4611686019501129728_i64 = arith.constant 4611686019501129728 : i64
    %c4_i64 = arith.constant 4 : i64
    %c1073741824_i32 = arith.constant 1073741824 : i32
    %2 = mem.to_int %arg0 : !mem.ptr<generic>
    %3 = mem.to_int %arg3 : !mem.ptr<global>
    %4 = mem.to_int %arg4 : !mem.ptr<global>
    %thread_id_x = gpu.thread_id  x
    %5 = arith.index_castui %thread_id_x : index to i32
    %6 = arith.extsi %5 : i32 to i64
    %7 = arith.muli %6, %c4_i64 : i64
    %8 = arith.addi %c4611686019501129728_i64, %7 : i64
    %9 = arith.trunci %8 : i64 to i32
    %10 = arith.subi %9, %c1073741824_i32 : i32
    %11 = arith.extui %10 : i32 to i64
    %12 = mem.offset inbounds %1, %11 : !mem.ptr<constant>
    %13 = mem.load %12 align 4 : !mem.ptr<constant> -> i32
    %14 = arith.trunci %arg1 : i64 to i32
    %15 = arith.muli %13, %14 : i32
    %16 = arith.addi %2, %7 : i64
    %17 = mem.from_int %16 : !mem.ptr<global>
    mem.store %15, %17 align 4 : i32, !mem.ptr<global>
    %18 = mem.from_int %4 : !mem.ptr<global>
    %19 = atomic.rmw add %18, %c1_i32 relaxed system : !mem.ptr<global>, i32
    %20 = arith.cmpi eq, %5, %c3_i32 : i32
    scf.if %20 {
      %21 = arith.addi %3, %c64_i64 : i64
      %22 = mem.from_int %21 : !mem.ptr<global>
      %23 = mem.load %22 align 8 : !mem.ptr<global> -> i64
      %24 = arith.addi %23, %c16_i64 : i64
      %25 = arith.minui %24, %c16_i64 : i64
      %26 = arith.addi %3, %c56_i64 : i64
      %27 = mem.from_int %26 : !mem.ptr<global>
      %28 = atomic.rmw add %27, %25 relaxed device : !mem.ptr<global>, i64
      %29 = arith.addi %28, %25 : i64
      %30 = arith.cmpi ule, %29, %23 : i64
      scf.if %30 {
        %31 = arith.addi %3, %c72_i64 : i64
        %32 = mem.from_int %31 : !mem.ptr<global>
        %33 = mem.load %32 align 8 : !mem.ptr<global> -> i64
        %34 = arith.addi %33, %28 : i64
        %35 = mem.from_int %34 : !mem.ptr<global>
        mem.store %c0_i64, %35 align 8 : i64, !mem.ptr<global>
        %36 = arith.addi %34, %c8_i64 : i64
        %37 = mem.from_int %36 : !mem.ptr<global>
        mem.store %6, %37 align 8 : i64, !mem.ptr<global>
      } else {
      }
    } else {
    }
    return
  }
}

