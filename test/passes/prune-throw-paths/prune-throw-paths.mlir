// RUN: kopt %s --prune-throw-paths | FileCheck %s
// RUN: kopt %s --prune-throw-paths --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC

!ref = !mem.ptr<generic>

func.func private @make_error(%index: !ref) -> !ref {
  %size = arith.constant 8 : i64
  %error = mem.new %size
  mem.copy %index to %error, %size align 8 : !ref to !ref
  return %error : !ref
}

// CHECK-LABEL: func.func private @throw_bounds
// CHECK-NEXT:    debug.throw "bounds"
func.func private @throw_bounds(%index: !ref) {
  %error = func.call @make_error(%index) : (!ref) -> !ref
  debug.throw "bounds" "" loc("library":1:1)
}

// CHECK-LABEL: func.func @shared_helper_names_its_caller
// CHECK:       ^bb1:
// CHECK-NEXT:    debug.throw "bounds"
// LOC: debug.throw "bounds" "" loc(callsite("library":1:1 at "user":7:1))
func.func @shared_helper_names_its_caller(%bad: i1, %i: i64) {
  %slot = mem.alloca 8 align 8
  cf.cond_br %bad, ^fail, ^done
^fail:
  mem.store %i, %slot align 8 : i64, !mem.ptr<private>
  %index = mem.cast %slot : !mem.ptr<private> to !ref
  func.call @throw_bounds(%index) : (!ref) -> () loc("user":7:1)
  ub.unreachable
^done:
  return
}

// CHECK-LABEL: func.func @host_code_before_a_throw_goes
// CHECK-NEXT:    gpu.printf
// CHECK-NEXT:    debug.throw "domain"
// CHECK-NEXT:  }
func.func @host_code_before_a_throw_goes() {
  gpu.printf "about to fail"
  %fits = debug.unsupported "host-runtime" "a subtype test"() : () -> i1
  cf.cond_br %fits, ^meant, ^check
^check:
  debug.throw "method" "" loc(callsite("constructor":1:1 at "user":2:1))
^meant:
  debug.throw "domain" "" loc("user":2:1)
}

// CHECK-LABEL: func.func @host_code_on_a_way_out_stays
// CHECK-NEXT:    debug.unsupported
func.func @host_code_on_a_way_out_stays() {
  %fits = debug.unsupported "host-runtime" "a subtype test"() : () -> i1
  cf.cond_br %fits, ^done, ^fail
^fail:
  debug.throw "type" ""
^done:
  return
}

// CHECK-LABEL: func.func @what_is_seen_stays
// CHECK-COUNT-2: mem.store
// CHECK:         mem.load
// CHECK:         debug.throw "first"
// CHECK:         debug.throw "second"
func.func @what_is_seen_stays(%out: !mem.ptr<global>, %flag: i1) {
  %slot = mem.alloca 1 align 1
  mem.store %flag, %slot align 1 : i1, !mem.ptr<private>
  mem.store %flag, %out align 1 : i1, !mem.ptr<global>
  %which = mem.load %slot align 1 : !mem.ptr<private> -> i1
  cf.cond_br %which, ^first, ^second
^first:
  debug.throw "first" ""
^second:
  debug.throw "second" ""
}
