// RUN: kopt-run %s --launch=%S/Inputs/one.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/one.toml --device=interp -p 'builtin.module(lower-printf)' | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/one.toml --device=host | FileCheck %s
// CHECK: [long enough to pad] [lon] [long ] -7 ff 100%

mem.global @text constant 19 align 1 readonly = "long enough to pad"

func.func @k() attributes {gpu.kernel} {
  %text = mem.address_of @text : !mem.ptr<constant>
  %five = arith.constant 5 : i32
  %small = arith.constant -7 : i16
  %byte = arith.constant -1 : i8
  gpu.printf "[%s] [%.3s] [%.*s] %d %hhx 100%%\n", %text, %text, %five, %text, %small, %byte
    : !mem.ptr<constant>, !mem.ptr<constant>, i32, !mem.ptr<constant>, i16, i8
  return
}
