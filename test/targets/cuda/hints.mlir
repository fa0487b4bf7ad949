// What speed depends on reaches LLVM.
// RUN: kopt %s --target=cuda --emit=llvm | FileCheck %s

// CHECK:      define ptx_kernel void @hints(ptr addrspace(1) noalias {{.*}}align 256
// CHECK:      call range(i32 0, 64) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
// CHECK:      load float, {{.*}} !tbaa {{.*}} !invariant.load
// CHECK:      fmul contract float
// CHECK:      br i1 {{.*}} !llvm.loop
// CHECK:      "nvvm.reqntid"="64,1,1"
// CHECK-DAG:  !{!"float", !{{[0-9]+}}, i64 0}
// CHECK-DAG:  !{!"llvm.loop.unroll.disable"}

!global = !mem.ptr<global>

func.func @hints(%out: !global {mem.noalias, mem.align = 256}, %in: !global, %n: i64)
    attributes {gpu.kernel, launch.block_size = array<i32: 64, 1, 1>} {
  %id = gpu.thread_id x upper_bound 64
  %start = arith.index_cast %id : index to i64
  %step = arith.constant 256 : i64
  cf.br ^loop(%start : i64)
^loop(%at: i64):
  %from = mem.offset inbounds %in, %at : !global
  %to = mem.offset inbounds %out, %at : !global
  %x = mem.load %from align 4 flags<invariant> {alias_type = #mem.alias_type<"float", parent = "C">} : !global -> f32
  %square = arith.mulf %x, %x fastmath<contract> : f32
  mem.store %square, %to align 4 : f32, !global
  %next = arith.addi %at, %step overflow<nsw> : i64
  %again = arith.cmpi slt, %next, %n : i64
  cf.cond_br %again, ^loop(%next : i64), ^done {target.unroll = 1}
^done:
  return
}
