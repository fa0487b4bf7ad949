// RUN: kopt %s --symbol-dce | FileCheck %s --implicit-check-not=@dead

// CHECK: func.func private @live
// CHECK: func.func @public
// CHECK: module @inner
func.func private @live()
func.func private @dead_cycle() {
  call @dead_cycle() : () -> ()
  return
}
func.func @public() {
  call @live() : () -> ()
  return
}
module @inner {
  func.func private @dead_inside()
}
