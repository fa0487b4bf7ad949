func.func @endless(%flag: !mem.ptr<global>) attributes {gpu.kernel} {
  %zero = arith.constant 0 : i32
  cf.br ^wait
^wait:
  %seen = atomic.load %flag relaxed device : !mem.ptr<global> -> i32
  %unset = arith.cmpi eq, %seen, %zero : i32
  cf.cond_br %unset, ^wait, ^done
^done:
  return
}
