// RUN: kopt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{use of undeclared SSA value name '%x'}}
"t.op"(%x) : (i32) -> ()

// -----

%x = "t.op"() : () -> i32
// expected-error @+1 {{use of undeclared SSA value name '%x'}}
func.func @isolated() -> i32 { return %x : i32 }

// -----

// expected-note @+1 {{prior use here}}
%x = "t.op"() : () -> i32
// expected-error @+1 {{expects different type than prior uses: 'i64' vs 'i32'}}
"t.op"(%x) : (i64) -> ()

// -----

// expected-note @+1 {{previously used here}}
"t.op"(%x) : (i64) -> ()
// expected-error @+1 {{definition of SSA value '%x#0' has type 'i32'}}
%x = "t.op"() : () -> i32

// -----

// expected-note @+1 {{previously defined here}}
%x = "t.op"() : () -> i32
// expected-error @+1 {{redefinition of SSA value '%x'}}
%x = "t.op"() : () -> i32

// -----

%x = "t.op"() : () -> i32
// expected-error @+1 {{reference to invalid result number}}
"t.op"(%x#1) : (i32) -> ()

// -----

// expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
%x:2 = "t.op"() : () -> i32

// -----

// expected-error @+1 {{reference to an undefined block}}
func.func @f() { cf.br ^nowhere }

// -----

// expected-error @+1 {{redefinition of block '^a'}}
"t.op"() ({ ^a: ^a: }) : () -> ()

// -----

// expected-error @+1 {{custom op 'arith.add' is unknown}}
%x = arith.add %a, %b : i32

// -----

// expected-error @+1 {{expected one of: eq, ne}}
%x = arith.cmpi less, %a, %b : i32

// -----

// expected-error @+1 {{attribute 'predicate' must be a valid}}
%x = "arith.cmpi"(%a, %a) <{predicate = 77}> : (i32, i32) -> i1

// -----

// expected-error @+1 {{has no property 'predicat'}}
%x = "arith.cmpi"(%a, %a) <{predicat = 1}> : (i32, i32) -> i1

// -----

// expected-error @+1 {{does not match the sizes in 'operandSegmentSizes'}}
%m = "memref.alloc"() <{operandSegmentSizes = array<i32: 1, 0>}> : () -> memref<?xf32>

// -----

// expected-error @+1 {{integer bitwidth is limited}}
func.func private @f(i16777216)

// -----

// expected-error @+1 {{invalid vector element type}}
func.func private @f(vector<2xmemref<f32>>)

// -----

// expected-error @+1 {{the layout's rank differs}}
func.func private @f(memref<2xf32, strided<[1, 1]>>)

// -----

// expected-error @+1 {{integer constant out of range}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range}}
"t.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a'}}
"t.op"() {a, b, a} : () -> ()

// -----

// expected-error @+1 {{does not match type}}
"t.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{hex data size is invalid}}
"t.op"() {a = dense<"0x0102"> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{a sparse index is not contained}}
"t.op"() {a = sparse<[[3]], [1]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{non-affine expression}}
#map = affine_map<(i, j) -> (i * j)>

// -----

// expected-error @+1 {{undefined symbol alias id 'later'}}
"t.op"() {a = #later} : () -> ()
#later = 1

// -----

// expected-error @+1 {{the location alias '#nowhere' was never defined}}
"t.op"() : () -> () loc(#nowhere)

// -----

// expected-error @+1 {{unbalanced bracket}}
"t.op"() {a = #t.a<(]>} : () -> ()

// -----

// expected-error @+1 {{unknown escape in string literal}}
"t.op"() {a = "\q"} : () -> ()

// -----

// expected-error @+1 {{invalid dialect namespace '0'}}
"t.op"() {a = #0<name>} : () -> ()

// -----

// expected-error @+1 {{expected an unsigned 64-bit integer}}
"t.op"() {a = distinct[-1]<>} : () -> ()

// -----

func.func @block_of_a_terminator_is_missing() {
  scf.forall (%i) in (2) {
    // expected-error @+1 {{expects one block, without arguments}}
    "scf.forall.in_parallel"() ({}) : () -> ()
  }
  return
}
