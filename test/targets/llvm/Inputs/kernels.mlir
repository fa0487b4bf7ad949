// What differs between the LLVM targets: address spaces, by-value parameters and collectives.

!global = !mem.ptr<global>
!shared = !mem.ptr<workgroup>
!param = !mem.ptr<param>

mem.global @tile workgroup 1024 align 16

func.func @collectives(%out: !global) attributes {gpu.kernel, launch.max_block_items = 128} {
  %id = gpu.thread_id x
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i64
  %wide = arith.index_cast %id : index to i64
  %item = arith.index_cast %id : index to i32
  %bytes = arith.muli %wide, %c4 : i64
  %tile = mem.address_of @tile : !shared
  %own = mem.offset %tile, %bytes : !shared
  mem.store %item, %own align 4 : i32, !shared
  gpu.barrier
  %first = mem.load %tile align 4 : !shared -> i32
  %sum = arith.addi %first, %item : i32
  %other = subgroup.shuffle xor %sum, %c1 : i32
  %less = arith.cmpi ult, %other, %item : i32
  %mask = subgroup.ballot %less
  %old = atomic.rmw or %out, %mask acq_rel device : !global, i64
  return
}

func.func @by_value(%table: !param {mem.by_value = #mem.by_value<size = 256, align = 4>}, %at: i64, %out: !global)
    attributes {gpu.kernel} {
  %field = mem.offset inbounds %table, %at : !param
  %x = mem.load %field align 4 : !param -> i32
  mem.store %x, %out align 4 : i32, !global
  return
}

func.func @store_pointer(%out: !global) attributes {gpu.kernel} {
  %dynamic = mem.dynamic_workgroup
  mem.store %dynamic, %out align 8 : !shared, !global
  return
}
