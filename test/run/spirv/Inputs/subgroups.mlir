// Each eight work-items exchange values once more than the eight before.
func.func @some_subgroups(%out: memref<24xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1 : i32
  %width = arith.constant 8 : i32
  %id = gpu.thread_id x
  %own = arith.index_cast %id : index to i32
  %rounds = arith.divui %id, %c8 : index
  %sum = scf.for %round = %c0 to %rounds step %c1 iter_args(%x = %own) -> i32 {
    %theirs, %valid = gpu.shuffle xor %x, %one, %width : i32
    %next = arith.addi %x, %theirs : i32
    scf.yield %next : i32
  }
  memref.store %sum, %out[%id] : memref<24xi32>
  return
}

// The usual last step of a reduction: the first subgroup works while the others wait at a barrier.
memref.global "private" @total : memref<1xi32, #gpu.address_space<workgroup>> = uninitialized
func.func @first_subgroup(%out: memref<24xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %total = memref.get_global @total : memref<1xi32, #gpu.address_space<workgroup>>
  %id = gpu.thread_id x
  %own = arith.index_cast %id : index to i32
  %is_first = arith.cmpi ult, %id, %c8 : index
  scf.if %is_first {
    %sum = gpu.subgroup_reduce add %own : (i32) -> i32
    %leads = arith.cmpi eq, %id, %c0 : index
    scf.if %leads {
      memref.store %sum, %total[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
    }
  }
  gpu.barrier
  %all = memref.load %total[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
  %result = arith.addi %all, %own : i32
  memref.store %result, %out[%id] : memref<24xi32>
  return
}
