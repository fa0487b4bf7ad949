func.func @jump_table(%p: !mem.ptr<global>, %case: i32) attributes {gpu.kernel} {
  cf.switch %case : i32, [default: ^done, 0: ^add, 1: ^and, 2: ^or]
^add:
  %0 = atomic.rmw add %p, %case relaxed device : !mem.ptr<global>, i32
  cf.br ^done
^and:
  %1 = atomic.rmw and %p, %case relaxed device : !mem.ptr<global>, i32
  cf.br ^done
^or:
  %2 = atomic.rmw or %p, %case relaxed device : !mem.ptr<global>, i32
  cf.br ^done
^done:
  return
}
