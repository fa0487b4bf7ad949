// Each cause is reported once, all in one run, and code that no kernel reaches is no error.
// RUN: not kopt %s --set-target=name=vulkan --validate-kernels 2>&1 | FileCheck %s --implicit-check-not=error:
mem.global @missing global 4 align 4 external
func.func private @_Z5blendff()

func.func @kernel(%c: i1) attributes {gpu.kernel} {
  // CHECK: error: dynamic dispatch
  %boxed = debug.unsupported "dynamic-dispatch" "dynamic dispatch"() : () -> i64
  %sum = arith.addi %boxed, %boxed : i64
  debug.unsupported "dynamic-dispatch" "an echo"(%sum) : (i64) -> ()
  // CHECK: error: the kernel uses the global 'missing', which is undefined
  %global = mem.address_of @missing : !mem.ptr<global>
  mem.store %c, %global align 1 : i1, !mem.ptr<global>
  // CHECK: error: the kernel accesses host memory: the literal address 0x7f0000000000
  %host = mem.constant 139637976727552 : !mem.ptr<generic>
  %null = mem.constant 0 : !mem.ptr<generic>
  %only_compared = mem.compare eq, %host, %null : !mem.ptr<generic>
  %read = mem.load %host align 4 : !mem.ptr<generic> -> i32
  // CHECK: error: the intrinsic 'llvm.nvvm.read.ptx.sreg.smid' is for cuda, and cannot run on vulkan
  %sm = target.intrinsic cuda "llvm.nvvm.read.ptx.sreg.smid"() : () -> i32
  call @outer() : () -> () loc("a.cu":20:3)
  return
}

// CHECK: error: the kernel calls 'blend(float, float)', which is undefined
// CHECK: a.cu:5
// CHECK: a.cu:11
// CHECK: a.cu:20
// CHECK: error: the kernel uses recursion, through 'outer'
func.func private @outer() {
  call @_Z5blendff() : () -> () loc(callsite("a.cu":5:1 at "a.cu":11:1))
  call @_Z5blendff() : () -> ()
  call @outer() : () -> ()
  call @outer() : () -> ()
  return
}

func.func private @unreached() {
  debug.unsupported "dynamic-dispatch" "never needed"() : () -> ()
  return
}
