// RUN: kopt %s --split-input-file --verify-diagnostics

llvm.func @gives_nothing() -> i32 {
  // expected-error @+1 {{must give the function's result type, 'i32'}}
  llvm.return
}

// -----

llvm.func @callee(i32)
llvm.func @caller(%x: i64) {
  // expected-error @+1 {{does not match the type of 'callee', which is '!llvm.func<void (i32)>'}}
  llvm.call @callee(%x) : (i64) -> ()
  llvm.return
}

// -----

llvm.func @beyond(%pair: !llvm.struct<(i32, f32)>) {
  // expected-error @+1 {{has a position out of bounds of '!llvm.struct<(i32, f32)>'}}
  %x = llvm.extractvalue %pair[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @unknown_field(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{has an index that leads to no part of its element type; that of a struct must be constant}}
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @no_symbol() {
  // expected-error @+1 {{must reference a global defined by 'llvm.mlir.global' or 'llvm.func'}}
  %p = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @narrows(%x: i32) {
  // expected-error @+1 {{cannot convert 'i32' to 'i8'}}
  %y = llvm.zext %x : i32 to i8
  llvm.return
}

// -----

llvm.func @first(!llvm.struct<"s", (i32)>)
// expected-error @+1 {{'s' was used before with a different body}}
llvm.func @second(!llvm.struct<"s", (i64)>)

// -----

// expected-error @+1 {{there is no type '!llvm.vec'}}
llvm.func @no_such_type(!llvm.vec<4 x i32>)

// -----

// expected-error @+1 {{'count' is given twice}}
#twice = #llvm.loop_unroll<count = 2 : i32, count = 4 : i32>

// -----

// expected-error @+1 {{'count' is missing}}
#missing = #llvm.loop_interleave<>

// -----

// expected-error @+1 {{expected true or false}}
#number = #llvm.loop_unroll<disable = 1>

// -----

// expected-error @+1 {{the key i32 is repeated}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----

// expected-error @+1 {{must be a '#dlti.dl_spec'}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @+1 {{expects each flag to be a '#llvm.mlir.module_flag'}}
llvm.module_flags [4 : i32]

// -----

// expected-error @+1 {{can give a type of a back end only zeros}}
llvm.mlir.global @image(0 : i64) : !llvm.target<"spirv.Image">

// -----

func.func @same_length(%v: vector<2xf32>) {
  // expected-error @+1 {{types that the intrinsic does not take}}
  %w = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

// expected-error @+1 {{does not combine with that of a module within, whose 'dlti.endianness' differs}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  module {
    module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
  }
}

// -----

// A module within may lay out a type in its own way.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, "dlti.endianness" = "little">} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32, "dlti.endianness" = "little">} {}
}

// -----

// expected-error @+1 {{expected one of [SampleProfile, InstrProf, CSInstrProf]}}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = "Guess">>]
