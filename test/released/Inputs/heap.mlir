func.func @box(%cell: !mem.ptr<global>, %value: i32) attributes {gpu.kernel} {
  %size = arith.constant 16 : i64
  %box = mem.new %size
  mem.store %value, %box align 4 : i32, !mem.ptr<generic>
  mem.store %box, %cell align 8 : !mem.ptr<generic>, !mem.ptr<global>
  return
}

func.func @unbox(%out: !mem.ptr<global>, %cell: !mem.ptr<global>) attributes {gpu.kernel} {
  %box = mem.load %cell align 8 : !mem.ptr<global> -> !mem.ptr<generic>
  %value = mem.load %box align 4 : !mem.ptr<generic> -> i32
  mem.store %value, %out align 4 : i32, !mem.ptr<global>
  return
}
