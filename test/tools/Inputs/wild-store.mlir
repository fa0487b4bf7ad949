func.func @k(%address: i64) attributes {gpu.kernel} {
  %ptr = mem.from_int %address : !mem.ptr<global>
  mem.store %address, %ptr align 8 : i64, !mem.ptr<global>
  return
}
