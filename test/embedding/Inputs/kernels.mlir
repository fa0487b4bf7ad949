// The kernels that the tests of the runtime launch.

!ptr = !mem.ptr<global>
!local = !mem.ptr<workgroup>
!ref = !mem.ptr<generic>

mem.global @gain constant 4 align 4 exported = "\02"
mem.global @calls global 4 align 4 exported
mem.global @_ZN6filter6unusedE global 8 align 8 exported = "\07"

func.func private @word(%base: !ptr) -> !ptr {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i64
  %four = arith.constant 4 : i64
  %at = arith.muli %i, %four : i64
  %word = mem.offset %base, %at : !ptr
  return %word : !ptr
}

func.func @add(%x: !ptr, %amount: i32) attributes {gpu.kernel} {
  %word = call @word(%x) : (!ptr) -> !ptr
  %old = mem.load %word align 4 : !ptr -> i32
  %new = arith.addi %old, %amount : i32
  mem.store %new, %word align 4 : i32, !ptr
  return
}

// The same, with the address and the amount at the two ends of a struct that is too large for Vulkan to push.
func.func @add_struct(%args: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 200, align = 8>}) attributes {gpu.kernel} {
  %x = mem.load %args align 8 : !mem.ptr<param> -> !ptr
  %last = arith.constant 196 : i64
  %field = mem.offset %args, %last : !mem.ptr<param>
  %amount = mem.load %field align 4 : !mem.ptr<param> -> i32
  %word = call @word(%x) : (!ptr) -> !ptr
  %old = mem.load %word align 4 : !ptr -> i32
  %new = arith.addi %old, %amount : i32
  mem.store %new, %word align 4 : i32, !ptr
  return
}

func.func @gather(%out: memref<?x?xi32>, %in: memref<?x?xi32, strided<[?, ?], offset: ?>>) attributes {gpu.kernel} {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %value = memref.load %in[%y, %x] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  memref.store %value, %out[%y, %x] : memref<?x?xi32>
  return
}

func.func @below(%limit: i32) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %i = arith.index_cast %id : index to i32
  %ok = arith.cmpi slt, %i, %limit : i32
  debug.assert %ok, "bounds" "past the limit" loc("below.jl":7:3)
  return
}

func.func @say(%number: i32) attributes {gpu.kernel} {
  gpu.printf "say %d\n", %number : i32
  return
}

func.func @shout(%number: i32) attributes {gpu.kernel} {
  gpu.printf "SHOUT %d\n", %number : i32
  return
}

func.func @amplify(%x: !ptr) attributes {gpu.kernel} {
  %gain = mem.address_of @gain : !mem.ptr<constant>
  %calls = mem.address_of @calls : !ptr
  %word = call @word(%x) : (!ptr) -> !ptr
  %factor = mem.load %gain align 4 : !mem.ptr<constant> -> i32
  %old = mem.load %word align 4 : !ptr -> i32
  %new = arith.muli %old, %factor : i32
  mem.store %new, %word align 4 : i32, !ptr
  %one = arith.constant 1 : i32
  %before = atomic.rmw add %calls, %one relaxed device : !ptr, i32
  return
}

// Each of four work-items gets ten times its opposite's number plus that number, through two arrays.
func.func @reverse(%x: !ptr, %ones: !local, %tens: !local) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %i = arith.index_cast %id : index to i64
  %four = arith.constant 4 : i64
  %last = arith.constant 12 : i64
  %ten = arith.constant 10 : i32
  %mine = arith.muli %i, %four : i64
  %theirs = arith.subi %last, %mine : i64
  %word = call @word(%x) : (!ptr) -> !ptr
  %value = mem.load %word align 4 : !ptr -> i32
  %tenfold = arith.muli %value, %ten : i32
  %my_one = mem.offset %ones, %mine : !local
  %my_ten = mem.offset %tens, %mine : !local
  mem.store %value, %my_one align 4 : i32, !local
  mem.store %tenfold, %my_ten align 4 : i32, !local
  gpu.barrier
  %their_one = mem.offset %ones, %theirs : !local
  %their_ten = mem.offset %tens, %theirs : !local
  %a = mem.load %their_one align 4 : !local -> i32
  %b = mem.load %their_ten align 4 : !local -> i32
  %sum = arith.addi %a, %b : i32
  mem.store %sum, %word align 4 : i32, !ptr
  return
}

// Leaves the address of a new object that holds `value` in `cell`.
func.func @box(%cell: !ptr, %value: i32) attributes {gpu.kernel} {
  %size = arith.constant 16 : i64
  %box = mem.new %size
  mem.store %value, %box align 4 : i32, !ref
  mem.store %box, %cell align 8 : !ref, !ptr
  return
}

func.func @unbox(%out: !ptr, %cell: !ptr) attributes {gpu.kernel} {
  %box = mem.load %cell align 8 : !ptr -> !ref
  %value = mem.load %box align 4 : !ref -> i32
  mem.store %value, %out align 4 : i32, !ptr
  return
}

func.func @multiply(%product: memref<f32>, %a: f32, %b: f32) attributes {gpu.kernel} {
  %c = arith.mulf %a, %b : f32
  memref.store %c, %product[] : memref<f32>
  return
}
