
func.func @kernel_NUMBER(%out: !mem.ptr<global>, %at: i64) attributes {gpu.kernel} {
  %number = arith.constant NUMBER : i32
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  %dynamic = mem.dynamic_workgroup
  %own = mem.offset %tile, %at : !mem.ptr<workgroup>
  mem.store %number, %own align 4 : i32, !mem.ptr<workgroup>
  mem.store %number, %dynamic align 4 : i32, !mem.ptr<workgroup>
  gpu.barrier
  %first = mem.load %tile align 4 : !mem.ptr<workgroup> -> i32
  mem.store %first, %out align 4 : i32, !mem.ptr<global>
  return
}

func.func @counting_NUMBER(%out: !mem.ptr<global>) attributes {gpu.kernel} {
  %number = arith.constant NUMBER : i32
  %count = mem.address_of @count : !mem.ptr<global>
  %old = atomic.rmw add %count, %number relaxed device : !mem.ptr<global>, i32
  mem.store %old, %out align 4 : i32, !mem.ptr<global>
  return
}
