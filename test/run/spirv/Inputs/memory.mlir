!generic = !mem.ptr<generic>
!global = !mem.ptr<global>
!workgroup = !mem.ptr<workgroup>

mem.global @tile workgroup 32 align 8
mem.global @count global 4 align 4 = "\05"
mem.global @link global 8 align 8 {relocations = [#mem.relocation<at = 0, @count, addend = 0, global>]}
mem.global @squares constant 16 align 4 = "\00\00\00\00\01\00\00\00\04\00\00\00\09"

func.func private @id() -> (i32, i64) {
  %id = gpu.thread_id x
  %narrow = arith.index_cast %id : index to i32
  %wide = arith.index_cast %id : index to i64
  return %narrow, %wide : i32, i64
}

func.func private @put(%out: !global, %x: i32) {
  %id, %wide = call @id() : () -> (i32, i64)
  %four = arith.constant 4 : i64
  %at = arith.muli %wide, %four : i64
  %p = mem.offset %out, %at : !global
  mem.store %x, %p align 4 : i32, !global
  return
}

// Each work-item adds to another kind of memory, through a pointer that it reads from memory.
func.func @generic(%out: !global, %buffer: !generic) attributes {gpu.kernel} {
  %id, %wide = call @id() : () -> (i32, i64)
  %c8 = arith.constant 8 : i64
  %c16 = arith.constant 16 : i64
  %c24 = arith.constant 24 : i64
  %ten = arith.constant 10 : i32
  %list = mem.alloca 32 align 8
  %slot = mem.alloca 4 align 4
  %tile = mem.address_of @tile : !workgroup
  %dynamic = mem.dynamic_workgroup
  %p1 = mem.cast %slot : !mem.ptr<private> to !generic
  %p2 = mem.cast %tile : !workgroup to !generic
  %p3 = mem.cast %dynamic : !workgroup to !generic
  %l1 = mem.offset %list, %c8 : !mem.ptr<private>
  %l2 = mem.offset %list, %c16 : !mem.ptr<private>
  %l3 = mem.offset %list, %c24 : !mem.ptr<private>
  mem.store %buffer, %list align 8 : !generic, !mem.ptr<private>
  mem.store %p1, %l1 align 8 : !generic, !mem.ptr<private>
  mem.store %p2, %l2 align 8 : !generic, !mem.ptr<private>
  mem.store %p3, %l3 align 8 : !generic, !mem.ptr<private>
  %at = arith.muli %wide, %c8 : i64
  %entry = mem.offset %list, %at : !mem.ptr<private>
  %p = mem.load %entry align 8 : !mem.ptr<private> -> !generic
  mem.store %id, %p align 4 : i32, !generic
  %old = atomic.rmw add %p, %ten relaxed device : !generic, i32
  gpu.barrier
  %own = mem.load %p align 4 : !generic -> i32
  %static = mem.load %tile align 4 : !workgroup -> i32
  %sized = mem.load %dynamic align 4 : !workgroup -> i32
  %both = arith.muli %static, %sized : i32
  %sum = arith.addi %own, %both : i32
  call @put(%out, %sum) : (!global, i32) -> ()
  return
}

// One array takes byte stores, and atomics on 64-bit integers, 32-bit integers and floats.
func.func @punning(%out: !global) attributes {gpu.kernel} {
  %id, %wide = call @id() : () -> (i32, i64)
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %c8 = arith.constant 8 : i64
  %c12 = arith.constant 12 : i64
  %half = arith.constant 0.5 : f32
  %tile = mem.address_of @tile : !workgroup
  %at = arith.muli %wide, %c8 : i64
  %own = mem.offset %tile, %at : !workgroup
  mem.store %c0, %own align 8 : i64, !workgroup
  gpu.barrier
  %long = mem.offset %tile, %c8 : !workgroup
  %a = atomic.rmw add %long, %c1 relaxed workgroup : !workgroup, i64
  gpu.barrier
  %byte = arith.trunci %id : i32 to i8
  %mine = mem.offset %tile, %wide : !workgroup
  mem.store %byte, %mine align 1 : i8, !workgroup
  %float = mem.offset %tile, %c4 : !workgroup
  %b = atomic.rmw addf %float, %half relaxed workgroup : !workgroup, f32
  %int = mem.offset %tile, %c12 : !workgroup
  %c = atomic.rmw maxs %int, %id relaxed workgroup : !workgroup, i32
  gpu.barrier
  %from = arith.muli %wide, %c4 : i64
  %word = mem.offset %tile, %from : !workgroup
  %x = mem.load %word align 4 : !workgroup -> i32
  call @put(%out, %x) : (!global, i32) -> ()
  return
}

// A global keeps its value between launches, and is reached through another.
func.func @lasting(%out: !global) attributes {gpu.kernel} {
  %id, %wide = call @id() : () -> (i32, i64)
  %c4 = arith.constant 4 : i64
  %link = mem.address_of @link : !global
  %count = mem.load %link align 8 : !global -> !global
  %squares = mem.address_of @squares : !mem.ptr<constant>
  %at = arith.muli %wide, %c4 : i64
  %entry = mem.offset %squares, %at : !mem.ptr<constant>
  %square = mem.load %entry align 4 : !mem.ptr<constant> -> i32
  %old = atomic.rmw add %count, %square relaxed device : !global, i32
  gpu.barrier
  %total = mem.load %count align 4 : !global -> i32
  call @put(%out, %total) : (!global, i32) -> ()
  return
}

func.func private @pick(%out: !global, %list: !mem.ptr<param>, %step: i16) {
  %id, %wide = call @id() : () -> (i32, i64)
  %stride = arith.extui %step : i16 to i64
  %at = arith.muli %wide, %stride : i64
  %p = mem.offset %list, %at : !mem.ptr<param>
  %x = mem.load %p align 4 : !mem.ptr<param> -> i32
  call @put(%out, %x) : (!global, i32) -> ()
  return
}

func.func @pushed(%out: !global, %step: i16,
    %list: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 16, align = 4>}) attributes {gpu.kernel} {
  call @pick(%out, %list, %step) : (!global, !mem.ptr<param>, i16) -> ()
  return
}

// These arguments take more than the 128 bytes of push constants.
func.func @in_buffer(%out: !global, %step: i16,
    %list: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 128, align = 8>}) attributes {gpu.kernel} {
  call @pick(%out, %list, %step) : (!global, !mem.ptr<param>, i16) -> ()
  return
}
