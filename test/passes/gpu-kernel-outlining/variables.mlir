// RUN: kopt %s -p 'builtin.module(gpu-kernel-outlining{share-variables=true})' --verify-diagnostics

// expected-note @+1 {{the variable is defined here}}
memref.global "private" @cell : memref<index> = dense<1>

func.func @set(%x: index) {
  %cell = memref.get_global @cell : memref<index>
  memref.store %x, %cell[] : memref<index>
  return
}

func.func @through_a_call(%one: index) {
  // expected-error @+1 {{reaches a variable of the host}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%x, %y, %z) in (%sx = %one, %sy = %one, %sz = %one) {
    func.call @set(%x) : (index) -> ()
    gpu.terminator
  }
  return
}
