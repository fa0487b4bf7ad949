// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @alignment() {
  // expected-error @+1 {{alignment that is a power of two}}
  %slot = mem.alloca 8 align 3
  return
}

// -----
// expected-error @+1 {{more initial bytes than its size}}
mem.global @short global 1 align 1 = "ab"

// -----
mem.global @tile workgroup 8 align 8
func.func @space() {
  // expected-error @+1 {{the space of its symbol, workgroup}}
  %p = mem.address_of @tile : !mem.ptr<global>
  return
}
