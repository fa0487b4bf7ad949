// REQUIRES: neovim
// RUN: env XDG_STATE_HOME=%t.state XDG_CACHE_HOME=%t.cache nvim --headless -n -i NONE -u %S/Inputs/neovim-init.lua %s \
// RUN:   -S %S/Inputs/neovim-session.lua < /dev/null | FileCheck %s

func.func @twice(%x: i32) -> i32 {
  %sum = arith.adi %x, %x {note = "é"} : i32
  return %sum : i32
}

// -----

func.func private @twice_as_well()
func.func @caller() {
  call @twic() : () -> ()
  return
}

// CHECK:      error: 6 arith.adi
// CHECK-NEXT: error: 14 call
// CHECK-NEXT: errors: 2
// CHECK-NEXT: error: 14 call
// CHECK-NEXT: errors: 1
// CHECK-NEXT: definition: 6:3
// CHECK-NEXT: references: 6:3 7:10
// CHECK-NEXT: symbols: 5:11 12:19 13:11
// CHECK-NEXT: hover: {{.*}}%sum : i32 {{.*}}arith.addi
// CHECK-NEXT: renamed: %total = arith.addi %x, %x {note = "é"} : i32 return %total : i32
// CHECK-NEXT: completed: call @twice_as_well() : () -> ()
// CHECK-NEXT: errors: 0
// CHECK-NEXT: done
