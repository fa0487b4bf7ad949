!strided = memref<?xf32, strided<[?], offset: ?>>

mem.global @total global 4 align 4 exported

func.func @saxpy(%a: f32, %x: !strided, %y: !strided) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %y, %c0 : !strided
  %i = gpu.global_id x
  %inside = arith.cmpi ult, %i, %n : index
  scf.if %inside {
    %xi = memref.load %x[%i] : !strided
    %yi = memref.load %y[%i] : !strided
    %sum = math.fma %a, %xi, %yi : f32
    memref.store %sum, %y[%i] : !strided
  }
  return
}

func.func @numbers(%flag: i1, %byte: i8, %long: i64, %half: f16, %out: memref<4xf64>) attributes {gpu.kernel} {
  %0 = arith.uitofp %flag : i1 to f64
  %1 = arith.sitofp %byte : i8 to f64
  %2 = arith.sitofp %long : i64 to f64
  %3 = arith.extf %half : f16 to f64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  memref.store %0, %out[%c0] : memref<4xf64>
  memref.store %1, %out[%c1] : memref<4xf64>
  memref.store %2, %out[%c2] : memref<4xf64>
  memref.store %3, %out[%c3] : memref<4xf64>
  return
}

func.func @count(%amount: i32) attributes {gpu.kernel} {
  %total = mem.address_of @total : !mem.ptr<global>
  %old = atomic.rmw add %total, %amount relaxed device : !mem.ptr<global>, i32
  return
}

func.func @speak(%n: i32) attributes {gpu.kernel} {
  gpu.printf "n = %d\n", %n : i32
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %n, %zero : i32
  cf.assert %positive, "n must be positive" loc("speak.py":7:3)
  return
}

func.func @race(%out: memref<index>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  memref.store %i, %out[] : memref<index> loc("race.py":3:5)
  return
}

func.func @slow(%n: index, %out: memref<i64>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seed = memref.load %out[] : memref<i64>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%x = %seed) -> i64 {
    %square = arith.muli %x, %x : i64
    %step = arith.index_cast %i : index to i64
    %next = arith.xori %square, %step : i64
    scf.yield %next : i64
  }
  memref.store %last, %out[] : memref<i64>
  return
}
